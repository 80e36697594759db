#include "limits/cubature/hyper_limit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "limits/cubature/reach.hpp"
#include "limits/cubature/simplex_mean.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr int hyper_guard_digits = 2;

/// A number below the limit, to turn a relative tolerance into an absolute one: Jensen's inequality on the
/// whole box, or on its copies of relative size `side` at its corners, whichever gives more.
Interval limit_minorant(const cubature::Sides& sides, const Rational& d) {
  const auto k = static_cast<int>(sides.size());
  const Integer diagonals = Integer(1) << (k - 1);
  // The mean of f(s.u) is the integral of f^2, which is the density at 0 of two such sums together.
  cubature::Sides twice = sides;
  twice.insert(twice.end(), sides.begin(), sides.end());
  const Rational mean_exponent = cubature::sum_density(twice, 0) * diagonals;
  cubature::Point corner{1};
  std::ranges::copy(sides, corner.begin() + 1);
  Rational corner_exponent;
  for (const cubature::AffineForm& diagonal : cubature::diagonal_forms(k))
    corner_exponent += cubature::sum_density(sides, cubature::scaled_value(diagonal, corner));
  // Along the whole of an axis, g changes by at most `diagonals`.
  const Rational side = 2 / std::max(Rational(d * diagonals), Rational(4));
  Interval whole = exp(Interval(Rational(-d * mean_exponent), 64));
  Interval corners = pow(Interval(Rational(2 * side), 64), k) *
                     exp(Interval(Rational(-d * (corner_exponent + side * diagonals * k / 2)), 64));
  return mpfr_less_p(whole.lower(), corners.lower()) != 0 ? std::move(corners) : std::move(whole);
}

Interval integrate_chamber(const cubature::Sides& sides, const Rational& d, int digits,
                           const Context& context) {
  const std::vector<cubature::Simplex> simplices = cubature::chamber_simplices(sides, context);
  const Precision precision = precision_for_digits(std::int64_t{digits} + hyper_guard_digits) + 64;
  cubature::SimplexMeans means(sides, d, precision);
  // An equal part for each simplex, so that small ones get few points. Half is left for the interval sums.
  Interval tolerance = limit_minorant(sides, d);
  tolerance /= power(10, std::uint64_t{hyper_guard_digits} + digits) * 2 * simplices.size();

  std::vector<Rational> shares(simplices.size());
  std::vector<Interval> parts(simplices.size());
  parallel_for(context, simplices.size(), [&](std::size_t i) {
    shares[i] = cubature::chamber_share(simplices[i], sides);
    parts[i] = means.enclose(simplices[i], tolerance / Interval(shares[i], 64), context) *
               Interval(shares[i], precision);
  });

  Rational covered;
  Interval total(precision);
  for (std::size_t i = 0; i < simplices.size(); ++i) {
    covered += shares[i];
    total += parts[i];
  }
  if (covered != 1) throw InternalError("the simplices do not tile the chamber");
  return total;
}

}  // namespace

Plan<Interval> plan_hyper_bishop_limit(const std::vector<Integer>& shape, const Rational& d, int digits) {
  if (shape.size() < 2)
    throw InputError(fmt::format("k = {} is too small for a limit; use 2 or more", shape.size()));
  if (d < 0) throw InputError("the density is negative; use 0 or more");
  if (digits < 1) throw InputError(fmt::format("{} digits are too few; use 1 or more", digits));
  if (d == 0) return {"cubature", {}, [](const Context&) { return Interval(1, 64); }};
  const std::optional<cubature::Sides> sides = cubature::sides_in_reach(shape);
  constexpr double endless = std::numeric_limits<double>::infinity();
  return {"cubature", sides ? cubature::estimate_cost(*sides, d, digits) : Cost{endless, endless},
          [=](const Context& context) {
            if (!sides) throw TooLargeError("this box is out of reach for the cubature");
            return integrate_chamber(*sides, d, digits, context);
          }};
}

}  // namespace safesquares
