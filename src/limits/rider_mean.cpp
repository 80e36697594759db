// The limit is the mean of exp(-d alpha) over the box, where alpha is a cell's attackers over n.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "limits/rider_limit.hpp"
#include "limits/series.hpp"
#include "polytopes/integral.hpp"

namespace safesquares {
namespace {

/// On the unit cube, at the point with so many coordinates 0 and the others 1/2. A ray along m axes that
/// starts at t walls must leave them all; it then has the length 1 if t = m, and else 1/2.
Rational diagonal_attackers(int k, int at_wall, const std::vector<polytopes::LineKind>& kinds,
                            const std::vector<Rational>& shares) {
  Rational attackers;
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    const auto m = static_cast<int>(kinds[index].step.size());
    Integer length = binomial(at_wall, m);
    for (int t = 0; t < m; ++t)
      length += (binomial(at_wall, t) * binomial(k - at_wall, m - t)) << (m - t - 1);
    attackers += shares[index] * length;
  }
  return attackers;
}

/// Where every step runs along a diagonal of a cube, alpha is linear on the chamber, which is one simplex.
/// Its values at the corners need no list of the rays.
Plan<polytopes::ExponentialSum> plan_one_simplex(const polytopes::Shape& shape,
                                                 const std::vector<polytopes::LineKind>& kinds) {
  const auto k = static_cast<int>(shape.size());
  std::vector<Rational> shares;
  Integer common = 1;
  double legs = 0;
  for (const polytopes::LineKind& kind : kinds) {
    common = lcm(common, denominator(shares.emplace_back(polytopes::covered_share(kind.multiples))));
    legs += static_cast<double>(kind.step.size());
  }
  const auto run = [=, unit = fraction(shape.front(), common)](const Context& context) {
    std::vector<Integer> nodes;
    nodes.reserve(k + 1);
    std::vector<const Integer*> listed;
    for (int at_wall = 0; at_wall <= k; ++at_wall) {
      context.throw_if_stopped();
      listed.push_back(&nodes.emplace_back(floor_of(diagonal_attackers(k, at_wall, kinds, shares) * common)));
    }
    polytopes::SimplexIntegrals integral;
    integral.add(factorial(k), listed, context);
    polytopes::ExponentialSum sum;
    integral.add_to(sum, unit, context);
    return sum;
  };
  const auto node_bits = static_cast<double>(bit_length(count_directions(kinds.back().step, k) * common));
  const double bits = k * (node_bits + static_cast<double>(bit_length(shape.front())));
  return {"closed-form",
          {k * (2 * fraction_step_seconds(bits) + 1e-11 * k * bits * (1 + node_bits / 64) +
                legs * fraction_step_seconds(node_bits)),
           2 * k * (160 + bits)},
          run};
}

}  // namespace

Plan<polytopes::ExponentialSum> plan_rider_mean(polytopes::Shape shape, const std::vector<Step>& riders,
                                                const Context& context) {
  std::ranges::sort(shape);
  const std::vector<polytopes::LineKind> kinds = polytopes::line_kinds(riders);
  if (!by_definition(context) && polytopes::runs_along_diagonals(shape, kinds))
    return plan_one_simplex(shape, kinds);
  if (polytopes::can_list_rays(shape, riders)) {
    const polytopes::Integral mean{.region = polytopes::chamber(shape),
                                   .exponent = polytopes::scaled_attackers(
                                       shape, polytopes::first_variables(shape.size(), shape.size()), kinds),
                                   .weight = polytopes::chamber_weight(shape)};
    if (const Cost cost = polytopes::integration_cost(mean); std::isfinite(cost.seconds))
      return {"polytopes", cost,
              [mean](const Context& running) { return polytopes::integrate(mean, running); }};
  }
  throw TooLargeError(fmt::format(
      "this limit is out of reach at k = {}: the rays cut the box into too many parts", shape.size()));
}

polytopes::ExponentialSum uniform_mean(const LeadingPart& part) { return {1, 0, part.uniform_attackers()}; }

}  // namespace safesquares
