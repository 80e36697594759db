#include "board/army.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "board/checks.hpp"
#include "board/grid.hpp"
#include "board/piece_parts.hpp"

namespace safesquares::armies {
namespace {

/// The axes that the step's legs may take. Empty if it does not fit the board.
std::vector<std::size_t> axes_for(const Step& step, const Board& board) {
  std::vector<std::size_t> axes;
  for (std::size_t axis = 0; axis < board.sides().size(); ++axis) {
    if (board.is_torus() || board.sides()[axis] > step.front()) axes.push_back(axis);
  }
  const bool too_long = !board.is_torus() && step.back() >= std::ranges::max(board.sides());
  if (too_long || axes.size() < step.size()) axes.clear();
  return axes;
}

}  // namespace

Army::Army(Board on, std::vector<Kind> all_kinds, const Model& rules, bool blocked)
    : board(std::move(on)), kinds(std::move(all_kinds)), model(rules), blocking(blocked) {
  Integer pieces;
  for (const Kind& kind : kinds) {
    pieces += kind.count;
    moves_of(kind.piece, board.dimension());
    if (blocking) check_blocking(kind.piece, board.dimension(), board.is_torus(), model);
  }
  check_piece_count(board, pieces, model);
  to_int64(pieces);
  const Grid numbered(board);
}

std::int64_t Army::total() const {
  std::int64_t pieces = 0;
  for (const Kind& kind : kinds) pieces += kind.count;
  return pieces;
}

std::vector<std::int64_t> Army::counts() const {
  std::vector<std::int64_t> each;
  each.reserve(kinds.size());
  for (const Kind& kind : kinds) each.push_back(kind.count);
  return each;
}

Moves steps_of(const Piece& piece, int k) {
  Moves moves = PieceAccess::parts(piece).moves;
  if (k == 2 && std::exchange(moves.axis_planes, false)) moves.riders.push_back({1});
  if (k == 2 && std::exchange(moves.diagonal_planes, false)) moves.riders.push_back({1, 1});
  moves.leapers = leaps_of(moves, k);
  moves.king = false;
  return moves;
}

void check_blocking(const Piece& piece, int k, bool torus, const Model& model) {
  if (torus) throw InputError("blocking has no meaning on a torus, where a line closes on itself");
  if (shares_cells(model.placement()))
    throw InputError(
        "blocking has no meaning for independent pieces, of which none on a shared cell is first");
  if (const Moves moves = moves_of(piece, k); moves.axis_planes || moves.diagonal_planes)
    throw InputError(fmt::format("blocking has no meaning for {}, which moves in planes and not along rays",
                                 piece.name()));
}

std::vector<std::vector<Integer>> fitting_directions(const Step& step, const Board& board) {
  const std::vector<std::size_t> axes = axes_for(step, board);
  if (axes.empty()) return {};
  std::vector<std::vector<Integer>> directions = directions_of(step, static_cast<int>(axes.size()));
  for (std::vector<Integer>& direction : directions) {
    std::vector<Integer> whole(board.sides().size());
    for (std::size_t index = 0; index < axes.size(); ++index) whole[axes[index]] = direction[index];
    direction = std::move(whole);
  }
  return directions;
}

double count_fitting_directions(const Step& step, const Board& board) {
  const auto axes = static_cast<int>(axes_for(step, board).size());
  return axes == 0 ? 0 : std::min(approximate(count_directions(step, axes)), 1e50);
}

}  // namespace safesquares::armies
