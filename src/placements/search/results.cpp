// What every method of searching hands back: results, interrupted searches, and lists in their order.
#include <algorithm>
#include <memory>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "placements/search/methods.hpp"

namespace safesquares {

SearchResult result_of(const SearchOutcome& outcome) {
  return {outcome.p,
          outcome.safe,
          outcome.placements.value_or(0),
          outcome.classes.value_or(0),
          outcome.proven,
          outcome.witness.value_or(std::vector<Cell>())};
}

SearchInterrupted::SearchInterrupted(SearchResult best)
    : best_(std::make_shared<SearchResult>(best)),
      outcome_(std::make_shared<SearchOutcome>(SearchOutcome{
          best.p, best.safe, best.placements, best.classes, std::move(best.witness), {}, {}, best.proven})) {}

SearchInterrupted SearchInterrupted::with_outcome(SearchOutcome outcome) {
  outcome.proven = false;
  SearchInterrupted stopped(result_of(outcome));
  stopped.outcome_ = std::make_shared<SearchOutcome>(std::move(outcome));
  return stopped;
}

ClassLeaders::ClassLeaders(const Problem& problem, const Context& context)
    : leading_counts_(problem.counts()) {
  leading_counts_.pop_back();
  const Grid grid(problem.board);
  problem.group().for_each([&](const Symmetry& symmetry) {
    context.throw_if_stopped();
    symmetries_.push_back(images_under(symmetry, grid));
  });
}

Cost ClassLeaders::cost(const Problem& problem) {
  const double images =
      approximate(problem.group().max_order()) * (approximate(box_cell_count(problem.board)) + 8);
  return {2 * images * seconds_per::random_access, 8 * images};
}

bool ClassLeaders::is_first(const CellList& cells) const {
  CellList image(cells.size());
  return std::ranges::all_of(symmetries_, [&](const CellList& images) {
    std::ranges::transform(cells, image.begin(),
                           [&](std::int64_t cell) { return images[static_cast<std::size_t>(cell)]; });
    auto kind = image.begin();
    for (const std::int64_t count : leading_counts_) {
      std::sort(kind, kind + count);
      kind += count;
    }
    std::sort(kind, image.end());
    return cells <= image;
  });
}

Cost list_cost(const Integer& placements, double pieces) {
  const double count = std::min(approximate(placements), 1e200);
  return {count * (20 + 4 * pieces) * seconds_per::allocation, count * (200 + 40 * pieces)};
}

void check_list_size(const Integer& placements, double pieces, const Context& context) {
  check_resource_limits(list_cost(placements, pieces), context,
                        "the list of " + brief(placements) + " placements");
}

Plan<std::vector<CellList>> in_listed_order(Plan<std::vector<CellList>> plan, const Problem& problem,
                                            Listing listing) {
  if (listing == Listing::classes) plan.cost = plan.cost + ClassLeaders::cost(problem);
  plan.run = [problem, listing, run = std::move(plan.run)](const Context& running) {
    std::vector<CellList> listed = run(running);
    if (listing == Listing::classes) {
      const ClassLeaders leaders(problem, running);
      std::erase_if(listed, [&](const CellList& cells) {
        running.throw_if_stopped();
        return !leaders.is_first(cells);
      });
    }
    std::uint16_t comparisons_since_poll = 0;
    std::ranges::sort(listed, [&](const CellList& left, const CellList& right) {
      if (++comparisons_since_poll == 0) running.throw_if_stopped();
      return left < right;
    });
    return listed;
  };
  return plan;
}

}  // namespace safesquares
