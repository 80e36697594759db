#include "expectation/cumulants.hpp"

#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "placements/distribution/distribution_plan.hpp"

namespace safesquares {
namespace {

/// Entry r is the cumulant of the count times W^r, where W counts the placements. That is a whole number.
std::vector<Integer> scaled_cumulants(const Distribution& rows, const Integer& placements,
                                      std::size_t highest, const Context& context) {
  // These become the moments of W times the count.
  std::vector<Integer> moments(highest + 1);
  for (const DistributionRow& row : rows) {
    context.throw_if_stopped();
    Integer term = row.placements;
    for (std::size_t order = 1; order <= highest; ++order) moments[order] += term *= row.safe;
  }
  Integer scale = 1;
  std::vector<Integer> cumulants(highest + 1);
  for (std::size_t order = 1; order <= highest; ++order, scale *= placements) {
    cumulants[order] = moments[order] *= scale;
    Integer ways = 1;
    for (std::size_t lower = 1; lower < order; ++lower) {
      context.throw_if_stopped();
      cumulants[order] -= ways * cumulants[lower] * moments[order - lower];
      ways = ways * (order - lower) / lower;
    }
  }
  return cumulants;
}

}  // namespace

Plan<std::vector<Value>> plan_cumulants(const Problem& problem, CumulantOf of, const std::vector<int>& orders,
                                        const Context& context) {
  const Plan<Distribution> law = plan_distribution(problem, context);
  const Integer unit = of == CumulantOf::count ? Integer(1) : problem.board.cell_count();
  const auto highest = static_cast<std::size_t>(std::ranges::max(orders));
  const auto order = static_cast<double>(highest);
  const auto cell_bits = static_cast<double>(bit_length(problem.board.cell_count()));
  const double bits = order * (std::min(problem.placement_bits(), 1e100) + cell_bits + std::log2(order));
  // A gcd costs about as much as fifty products.
  const double products = order * order / 4 + 50 * static_cast<double>(orders.size());
  // The plan of the distribution counts at least a fraction's time for each row.
  const double rows = std::min(approximate(problem.board.cell_count()) + 1,
                               law.cost.seconds / seconds_per::fraction_operation);
  const double power_seconds =
      seconds_per::integer_operation + (order * cell_bits + bits / order) / 64 * seconds_per::word_operation;
  const Cost cost{products * seconds_per::product(bits) + rows * order * power_seconds,
                  (order + 20) * bits / 4};
  return {law.method, law.cost + cost, [=](const Context& running) {
            const Integer placements = problem.placements();
            const std::vector<Integer> scaled =
                scaled_cumulants(law.run(running), placements, highest, running);
            std::vector<Value> values;
            for (const int wanted : orders) {
              running.throw_if_stopped();
              const auto index = static_cast<std::size_t>(wanted);
              values.emplace_back(fraction(scaled[index], power(placements * unit, index)));
            }
            return values;
          }};
}

}  // namespace safesquares
