// What the searches for one kind of piece and for an army have in common.
#include <algorithm>
#include <cmath>

#include "board/model_rules.hpp"
#include "placements/search/definition.hpp"
#include "placements/search/search_plan.hpp"

namespace safesquares {

void check_search_options(const SearchOptions& options, const Model& model) {
  if (shares_cells(model.placement())) {
    throw InputError(
        "independent placement has no meaning in a search, which tries distinct cells; leave it out");
  }
  if (options.goal == SearchGoal::peaceful && !attacks_own_cell(model.own_cell())) {
    throw InputError(
        "ignoring a piece's own cell has no meaning for peaceful placements, which count no safe cells; "
        "leave it out");
  }
  if (options.goal == SearchGoal::safest && options.pieces != PieceCount::given)
    throw InputError("the safest placements need a number of pieces");
  if (options.time_limit && (std::isnan(*options.time_limit) || *options.time_limit <= 0))
    throw InputError("a time limit must be above 0 seconds");
}

std::vector<CellList> in_listed_order(std::vector<CellList> listed, const Board& board, Listing listing,
                                      std::span<const std::int64_t> alike, const Context& context) {
  if (listing == Listing::classes) {
    const ClassLeaders leaders(Grid(board), context);
    std::erase_if(listed, [&](const CellList& cells) {
      context.throw_if_stopped();
      return !leaders.is_first(cells, alike);
    });
  }
  std::size_t comparisons = 0;
  std::ranges::sort(listed, [&](const CellList& left, const CellList& right) {
    if (++comparisons % 65536 == 0) context.throw_if_stopped();
    return left < right;
  });
  return listed;
}

}  // namespace safesquares
