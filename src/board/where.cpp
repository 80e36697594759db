// Removes the cells of a board that fail a condition.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/plan.hpp"
#include "base/text.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/grid.hpp"
#include "language/condition.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A hole is a vector of numbers, each with a block of its own.
Cost cost_of_holes(double holes, int k) {
  return {holes * (k + 1) * 2 * seconds_per::allocation, holes * (64 + 48.0 * k)};
}

}  // namespace

Board Board::where(std::string_view condition, const Context& context) const {
  return board_where(*this, Condition::parse(condition), context);
}

Cost cost_of_board_where(const Board& board, const Condition& condition, const Context& context) {
  const Grid grid(board);
  const auto cells = static_cast<double>(grid.size());
  const Condition::Sample sample = condition.sample_box(grid.sides(), context);
  return Cost{cells * sample.seconds_per_cell, cells / 2} +
         cost_of_holes(cells * sample.share_removed, board.dimension());
}

Board board_where(const Board& board, const Condition& condition, const Context& context) {
  const Grid grid(board);
  const std::string job = "the list of cells that meet " + in_quotes(condition.str());
  check_resource_limits(cost_of_board_where(board, condition, context), context, job);
  std::vector<bool> kept = condition.holds_on_box(grid.sides(), context);
  for (const std::int64_t hole : grid.holes()) kept[static_cast<std::size_t>(hole)] = false;
  const auto removed = std::count(kept.begin(), kept.end(), false);
  if (removed == grid.size()) {
    throw InputError(fmt::format("the condition {} keeps no cell of the board with n = {} and k = {}",
                                 in_quotes(condition.str()), board.str(), board.dimension()));
  }
  check_resource_limits(cost_of_holes(static_cast<double>(removed), board.dimension()), context, job);
  std::vector<Cell> holes;
  holes.reserve(static_cast<std::size_t>(removed));
  for (std::int64_t index = 0; index < grid.size(); ++index) {
    if (index % 4096 == 0) context.throw_if_stopped();
    if (!kept[static_cast<std::size_t>(index)]) holes.push_back(grid.cell_at(index));
  }
  return BoardAccess::make(board.sides(), board.wraps(), std::move(holes));
}

}  // namespace safesquares
