#include "census/pairs/pair_plan.hpp"

#include <algorithm>
#include <array>

#include "base/integers.hpp"
#include "board/board_shape.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares {

std::span<const std::string_view> pair_methods() {
  static constexpr std::array<std::string_view, 8> names{"definition", "differing-axes", "near-pairs",
                                                         "crossings",  "trapezoids",     "cosets",
                                                         "box-sums",   "autocorrelation"};
  return names;
}

CensusPlan plan_pair_census(const Problem& problem, const Context& context) {
  const HistogramShape cells = census_shape(problem, context);
  const pairs::Job job{with_ascending_sides(problem.board), problem.moves, problem.model.own_cell(),
                       approximate(cells.most), context.threads()};

  std::vector<pairs::Method> methods;
  for (const auto plan : pairs::all_methods) {
    if (auto method = plan(job)) methods.push_back(std::move(*method));
  }
  pairs::Method method = choose(std::move(methods), pair_methods(), context);

  HistogramShape shape{cells.least, std::min(problem.board.cell_count(), 2 * cells.most)};
  shape.entries = approximate(shape.most - shape.least + 1);
  if (method.entries) shape.entries = std::min(shape.entries, *method.entries);
  return {{std::move(method.method), method.cost, std::move(method.run)}, std::move(shape)};
}

}  // namespace safesquares
