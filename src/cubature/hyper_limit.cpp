#include "cubature/hyper_limit.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/parallel.hpp"
#include "cubature/reach.hpp"
#include "cubature/simplex_mean.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr int hyper_guard_digits = 2;

/// The density at 0 of a sum of `count` uniforms on [-1/2, 1/2].
Rational central_density(int count) {
  Integer sum;
  for (int j = 0; 2 * j < count; ++j) {
    sum += binomial(count, j) * power(count - 2 * j, count - 1) * (j % 2 == 0 ? 1 : -1);
  }
  return fraction(sum, factorial(count - 1) << (count - 1));
}

/// A number below the limit, to turn a relative tolerance into an absolute one: Jensen's inequality on the
/// whole cube, or on the boxes of side `side` at its corners, whichever gives more.
Interval limit_minorant(int k, const Rational& d) {
  const Integer diagonals = Integer(1) << (k - 1);
  const Rational mean_exponent = central_density(2 * k) * diagonals;
  // g is half as large at a corner as at the centre, and changes by at most `diagonals` along a unit of an
  // axis.
  const Rational corner_exponent = central_density(k) * diagonals / 2;
  const Rational side = 2 / std::max(Rational(d * diagonals), Rational(4));
  Interval whole = exp(Interval(Rational(-d * mean_exponent), 64));
  Interval corners = pow(Interval(Rational(2 * side), 64), k) *
                     exp(Interval(Rational(-d * (corner_exponent + side * diagonals * k / 2)), 64));
  return mpfr_less_p(whole.lower(), corners.lower()) != 0 ? std::move(corners) : std::move(whole);
}

Interval integrate_chamber(int k, const Rational& d, int digits, const Context& context) {
  const std::vector<cubature::Simplex> simplices = cubature::chamber_simplices(k, context);
  const Precision precision = precision_for_digits(std::int64_t{digits} + hyper_guard_digits) + 64;
  cubature::SimplexMeans means(k, d, precision);
  // An equal part for each simplex, so that small ones get few points. Half is left for the interval sums.
  Interval tolerance = limit_minorant(k, d);
  tolerance /= power(10, std::uint64_t{hyper_guard_digits} + digits) * 2 * simplices.size();

  std::vector<Rational> shares(simplices.size());
  std::vector<Interval> parts(simplices.size());
  parallel_for(context, simplices.size(), [&](std::size_t i) {
    shares[i] = cubature::chamber_share(simplices[i]);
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

Plan<Interval> plan_hyper_bishop_limit(int k, const Rational& d, int digits) {
  if (k < 2) throw InputError(fmt::format("k = {} is too small for a limit; use 2 or more", k));
  if (d < 0) throw InputError("the density is negative; use 0 or more");
  if (digits < 1) throw InputError(fmt::format("{} digits are too few; use 1 or more", digits));
  if (d == 0) return {"cubature", {}, [](const Context&) { return Interval(1, 64); }};
  return {"cubature", cubature::estimate_cost(k, d, digits), [=](const Context& context) {
            if (k > cubature::most_dimensions) {
              throw TooLargeError(fmt::format("k = {} is out of reach for cubature; use at most {}", k,
                                              cubature::most_dimensions));
            }
            return integrate_chamber(k, d, digits, context);
          }};
}

}  // namespace safesquares
