// The limits of riders, and of the planes that give every cell the same attackers, as formulas in the density
// d. Let alpha be a cell's attackers in units of N/p at density 1, and w = exp(-d alpha). The mean tends to
// the mean of w over the points x of the box (for one alpha that is the paper's Lemma 2.1).
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/lines.hpp"
#include "limits/costs.hpp"
#include "limits/limit_methods.hpp"
#include "polytopes/chamber.hpp"
#include "polytopes/integral.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using polytopes::ExponentialSum;

/// Alpha on the unit cube, at the point with so many coordinates 0 and the others 1/2. A ray along m axes
/// that starts at t walls must leave them all; it then has the length 1 if t = m, and else 1/2.
Rational diagonal_attackers(int k, int at_wall, const std::map<int, Rational>& shares) {
  Rational attackers;
  for (const auto& [m, share] : shares) {
    Integer length = binomial(at_wall, m);
    for (int t = 0; t < m; ++t)
      length += (binomial(at_wall, t) * binomial(k - at_wall, m - t)) << (m - t - 1);
    attackers += share * length;
  }
  return attackers;
}

/// Where every step runs along a diagonal of a cube, alpha is linear on the chamber, which is one simplex.
/// Its values at the corners need no list of the rays. The cube is that of the k axes that do not wrap.
Plan<ExponentialSum> plan_one_simplex(const Integer& side, int k, int all_axes,
                                      const std::vector<ParallelRiders>& riders) {
  // Rays that differ only along the axes that wrap have one length, which their m other legs decide.
  std::map<int, Rational> shares;
  for (const ParallelRiders& parallel : riders) {
    const auto ones = static_cast<int>(parallel.step.size());
    for (int m = std::max(1, ones - (all_axes - k)); m <= std::min(ones, k); ++m)
      shares[m] +=
          polytopes::covered_share(parallel.multiples) * (binomial(all_axes - k, ones - m) << (ones - m));
  }
  Integer common = 1;
  double legs = 0;
  for (const auto& [m, share] : shares) {
    common = lcm(common, denominator(share));
    legs += m;
  }
  const auto run = [=, unit = fraction(side, common)](const Context& context) {
    std::vector<Integer> nodes;
    nodes.reserve(k + 1);
    std::vector<const Integer*> listed;
    for (int at_wall = 0; at_wall <= k; ++at_wall) {
      context.throw_if_stopped();
      listed.push_back(&nodes.emplace_back(floor_of(diagonal_attackers(k, at_wall, shares) * common)));
    }
    polytopes::SimplexIntegrals integral;
    integral.add(factorial(k), listed, context);
    ExponentialSum sum;
    integral.add_to(sum, unit, context);
    return sum;
  };
  const auto node_bits =
      static_cast<double>(bit_length(count_directions(riders.back().step, all_axes) * common));
  const double bits = k * (node_bits + static_cast<double>(bit_length(side)));
  return {"closed-form",
          {k * (2 * fraction_step_seconds(bits) +
                0.01 * k * bits * (1 + node_bits / 64) * seconds_per::word_operation +
                legs * fraction_step_seconds(node_bits)),
           2 * k * (160 + bits)},
          run};
}

/// Leaves out the lines that close.
Plan<ExponentialSum> plan_rider_mean(const Family& family, const Context& context) {
  const std::map<Integer, Integer> walled = axes_by_side(family, false);
  const std::vector<ParallelRiders> riders = parallel_riders(family.moves);
  const auto is_diagonal = [](const ParallelRiders& line) { return line.step.back() == 1; };
  if (!by_definition(context) && walled.size() == 1 && !family.moves.has(PartKind::oriented_ray) &&
      std::ranges::all_of(riders, is_diagonal))
    return plan_one_simplex(walled.begin()->first, walled.begin()->second.convert_to<int>(), family.k,
                            riders);
  if (const auto chamber = polytopes::chamber_of(family.shape(), family.wraps(), {&family.moves, 1})) {
    const polytopes::Integral mean{.region = chamber->region,
                                   .exponent = polytopes::scaled_attackers(
                                       *chamber, chamber->position(), ridden_lines(family.moves, family.k)),
                                   .weight = chamber->weight};
    if (const Cost cost = polytopes::integration_cost(mean); std::isfinite(cost.seconds))
      return {"polytopes", cost,
              [mean](const Context& running) { return polytopes::integrate(mean, running); }};
  }
  throw TooLargeError(fmt::format(
      "this limit is out of reach at k = {}: the rays cut the box into too many parts", family.k));
}

/// Bounds alpha from below. The corners have the fewest attackers, and only their inward rays count.
/// Wrapping only lengthens a ray.
Rational least_rider_attackers(const Family& family) {
  Rational attackers;
  for (const ParallelRiders& riders : parallel_riders(family.moves)) {
    const Integer inward = count_directions(riders.step, family.k) >> riders.step.size();
    attackers += fraction(inward, riders.step.back() * riders.multiples.front());
  }
  return attackers * std::ranges::min(family.shape());
}

/// The exponent of a `Decimal`, and that of MPFR, must fit in 64 bits with room to spare.
constexpr std::int64_t largest_decay = 1'000'000'000'000'000'000;

}  // namespace

void check_has_decimal(const Rational& decay) {
  if (decay <= largest_decay) return;
  throw TooLargeError(
      fmt::format("the limit is about exp(-{}), too small to write as a decimal; use a smaller d or k",
                  brief(floor_of(decay))));
}

double estimate_terms(const Plan<ExponentialSum>& formula, int poles) {
  // The memory of an integral over polytopes is mostly its terms.
  constexpr double term_bytes = 2000;
  return formula.method == "polytopes" ? formula.cost.bytes / term_bytes : poles + 1;
}

Cost thinning_cost(double terms, int poles, int attacked, const Rational& d) {
  if (attacked == 0) return {};
  // A pole leaves a term for each power up to the number of attacks.
  const double made = terms * (poles > 0 ? attacked + 1.0 : 1);
  const double bits = attacked * (std::log2(attacked) + 4 + fraction_bits(d));
  return {made * std::min(fraction_step_seconds(bits), 100 * seconds_per::product(bits)),
          made * (200 + bits / 3) + 4 * bits};
}

Plan<ExponentialSum> with_attacks(Plan<ExponentialSum> formula, int poles, int attacked, const Rational& d) {
  if (attacked == 0) return formula;
  return {formula.method, formula.cost + thinning_cost(estimate_terms(formula, poles), poles, attacked, d),
          [attacked, derive = std::move(formula.run)](const Context& context) {
            return derive(context).thinned(attacked, context);
          }};
}

Plan<Value> at_density(Plan<ExponentialSum> formula, const Rational& d, int poles,
                       const LimitOptions& options, int digits) {
  const double terms = estimate_terms(formula, poles);
  formula = with_attacks(std::move(formula), poles, checked_attacked(options), d);
  const double bits = (poles + 1) * fraction_bits(d);
  // The terms are as large as d^-poles, and cancel down to the size of the limit.
  const double cancelled =
      d == 0 ? 0 : 0.3 * poles * static_cast<double>(bit_length(denominator(d) / numerator(d)));
  const Cost evaluation =
      Cost{terms * fraction_step_seconds(bits), terms * bits} +
      closed_form_rounding_cost(terms, static_cast<int>(std::min(1e9, digits + cancelled)));
  return {formula.method, formula.cost + evaluation,
          [d, derive = std::move(formula.run)](const Context& context) {
            return Value(derive(context).at(d, context));
          }};
}

Plan<ExponentialSum> plan_uniform_formula(const Family& /*family*/, const LeadingPart& part, LimitOf of,
                                          const Context& /*context*/) {
  ExponentialSum sum =
      of == LimitOf::mean ? ExponentialSum(1, 0, part.uniform_attackers()) : uniform_variance(part);
  return {"closed-form", {}, [sum](const Context&) { return sum; }};
}

Plan<ExponentialSum> plan_rider_formula(const Family& family, const LeadingPart& part, LimitOf of,
                                        const Context& context) {
  if (of == LimitOf::variance) return plan_rider_variance(family, part);
  return then(plan_rider_mean(family, context), [closed = ExponentialSum(1, 0, part.uniform_attackers())](
                                                    const ExponentialSum& open) { return closed * open; });
}

Plan<Value> plan_uniform_value(const Family& family, const LeadingPart& part, const LimitOptions& options,
                               Accuracy accuracy, const Context& context) {
  if (accuracy.rounded) check_has_decimal(family.density() * part.uniform_attackers());
  return at_density(plan_uniform_formula(family, part, options.of, context), family.density(), 0, options,
                    accuracy.digits);
}

Plan<Value> plan_rider_value(const Family& family, const LeadingPart& part, const LimitOptions& options,
                             Accuracy accuracy, const Context& context) {
  if (accuracy.rounded)
    check_has_decimal(family.density() * std::max(least_rider_attackers(family), part.uniform_attackers()));
  return at_density(plan_rider_formula(family, part, options.of, context), family.density(), family.k,
                    options, accuracy.digits);
}

}  // namespace safesquares
