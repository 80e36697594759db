#include "placements/count/attacks.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/integers.hpp"
#include "census/census_plan.hpp"

namespace safesquares {
namespace {

/// A corner of the board that holds every displacement.
Board board_within_reach(const Board& board, const Moves& moves) {
  const std::optional<Integer> reach = reach_of(moves);
  if (!reach || board.is_torus()) return board;
  std::vector<Integer> sides = board.sides();
  for (Integer& side : sides) side = std::min<Integer>(side, *reach + 1);
  return Board::box(sides);
}

}  // namespace

double estimate_displacements(const Problem& problem, const Context& context) {
  const double attackers = approximate(census_shape(problem.with_model({}), context).most);
  // A long move may start at one edge and end at the other, which is twice as far as the centre reaches.
  return problem.board.is_torus() || reach_of(problem.moves) ? attackers : 2 * attackers;
}

Attacks::Attacks(const Board& board, const Moves& moves, const Context& context)
    : table_(board_within_reach(board, moves), moves, OwnCell::ignored, context) {
  for (std::int64_t index = 1; index < table_.grid().size(); ++index) {
    if (!table_.reaches(index)) continue;
    context.throw_if_stopped();
    add_with_signs(table_.grid().point_at(index), 0);
  }
}

void Attacks::add_with_signs(Point displacement, std::size_t axis) {
  if (axis == displacement.size()) {
    displacements_.insert(displacements_.end(), displacement.begin(), displacement.end());
    return;
  }
  add_with_signs(displacement, axis + 1);
  displacement[axis] = -displacement[axis];
  if (displacement[axis] != 0) add_with_signs(displacement, axis + 1);
}

Cost Attacks::cost(const Board& board, const Moves& moves, double displacements) {
  const int k = board.dimension();
  const double signs = board.is_torus() ? std::ldexp(1.0, std::min(k, 60)) : 1;
  const double numbers = std::min(displacements, 1e100) * signs * k;
  return AttackTable::cost(board_within_reach(board, moves), moves) + Cost{5e-8 * numbers, 24 * numbers};
}

bool Attacks::between(const Point& one, const Point& other) const {
  for (std::size_t axis = 0; axis < one.size(); ++axis) {
    if (std::abs(one[axis] - other[axis]) >= table_.grid().sides()[axis]) return false;
  }
  return table_.attacks(one, other);
}

}  // namespace safesquares
