#include "board/moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/piece_parts.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

bool is_multiple_of(const Step& step, const Step& unit) {
  if (step.size() != unit.size() || step.front() % unit.front() != 0) return false;
  const Integer factor = step.front() / unit.front();
  return std::ranges::equal(step, unit, [&](const Integer& x, const Integer& y) { return x == factor * y; });
}

/// May miss a long step, whose search is exponential: keeping a covered step is only slower.
bool is_plainly_balanced(const Step& step) {
  if (step.size() > 10) return false;
  std::vector<Integer> sums{0};
  for (const Integer& length : step) {
    for (std::size_t index = sums.size(); index-- > 0;) {
      sums.push_back(sums[index] - length);
      sums[index] += length;
    }
  }
  return std::ranges::find(sums, 0) != sums.end();
}

bool lies_in_planes(const Step& step, const Moves& moves, int k) {
  return (moves.axis_planes && std::ssize(step) < k) || (moves.diagonal_planes && is_plainly_balanced(step));
}

bool has_only_riders_and_planes(const Moves& moves) {
  return moves.leapers.empty() && !moves.king && moves.predicates.empty();
}

/// Appends every way to put the step's coordinates from `placed` on into free axes. Equal coordinates take
/// ascending axes, so that no displacement comes twice.
void place_step(const Step& step, std::size_t placed, std::size_t previous_axis,
                std::vector<Integer>& direction, std::vector<std::vector<Integer>>& directions) {
  if (placed == step.size()) {
    directions.push_back(direction);
    return;
  }
  const bool repeats = placed > 0 && step[placed] == step[placed - 1];
  for (std::size_t axis = repeats ? previous_axis + 1 : 0; axis < direction.size(); ++axis) {
    if (!direction[axis].is_zero()) continue;
    for (const int sign : {1, -1}) {
      direction[axis] = sign * step[placed];
      place_step(step, placed + 1, axis, direction, directions);
    }
    direction[axis] = 0;
  }
}

}  // namespace

Moves moves_of(const Piece& piece, int k) {
  const PieceAccess::Parts& parts = PieceAccess::parts(piece);
  if (std::cmp_greater(parts.longest_step, k)) {
    throw InputError(fmt::format("{0} has a step of {1} coordinates, but k is {2}; it needs k = {1} or more",
                                 in_quotes(parts.name), parts.longest_step, k));
  }
  Moves moves = parts.moves;
  if (k == 2 && std::exchange(moves.axis_planes, false)) moves.riders.push_back({1});
  if (k == 2 && std::exchange(moves.diagonal_planes, false)) moves.riders.push_back({1, 1});

  // In this order a step comes after all of which it is a multiple.
  std::vector<Step> riders = std::exchange(moves.riders, {});
  std::sort(riders.begin(), riders.end());
  const auto covered = [&](const Step& step) {
    return lies_in_planes(step, moves, k) ||
           std::ranges::any_of(moves.riders, [&](const Step& unit) { return is_multiple_of(step, unit); });
  };
  for (Step& step : riders) {
    if (!covered(step)) moves.riders.push_back(std::move(step));
  }
  std::erase_if(moves.leapers,
                [&](const Step& step) { return covered(step) || (moves.king && step.back() == 1); });
  // In two dimensions a queen has all of a king's moves.
  if (k == 2 && covered({1}) && covered({1, 1})) moves.king = false;
  return moves;
}

bool has_only_rays(const Moves& moves) {
  return !moves.axis_planes && !moves.diagonal_planes && moves.predicates.empty();
}

std::vector<Step> leaps_of(const Moves& moves, int axes) {
  std::vector<Step> leaps = moves.leapers;
  for (int ones = 1; moves.king && ones <= axes; ++ones) leaps.emplace_back(ones, 1);
  return leaps;
}

std::optional<QueenParts> as_line_piece(const Moves& moves) {
  if (!has_only_riders_and_planes(moves) || moves.axis_planes || moves.diagonal_planes ||
      moves.riders.empty()) {
    return std::nullopt;
  }
  QueenParts parts;
  for (const Step& step : moves.riders) {
    if (step.size() > 2 || step.back() != 1) return std::nullopt;
    (step.size() == 1 ? parts.rook : parts.bishop) = true;
  }
  return parts;
}

std::optional<QueenParts> as_hyper_piece(const Moves& moves) {
  if (!has_only_riders_and_planes(moves) || !moves.riders.empty() ||
      !(moves.axis_planes || moves.diagonal_planes)) {
    return std::nullopt;
  }
  return QueenParts{moves.axis_planes, moves.diagonal_planes};
}

std::optional<int> default_p_exponent(const Moves& moves, int k) {
  if (moves.axis_planes || moves.diagonal_planes) return 1;
  if (!moves.riders.empty()) return k - 1;
  return std::nullopt;
}

Integer step_gcd(const Step& step) {
  Integer divisor = 0;
  for (const Integer& coordinate : step) divisor = gcd(divisor, coordinate);
  return divisor;
}

Integer count_directions(const Step& step, int k) {
  Integer count = falling_factorial(k, step.size()) << step.size();
  std::size_t run = 0;
  for (std::size_t index = 0; index < step.size(); ++index) {
    run = index > 0 && step[index] == step[index - 1] ? run + 1 : 1;
    count /= run;
  }
  return count;
}

std::vector<std::vector<Integer>> directions_of(const Step& step, int k) {
  std::vector<std::vector<Integer>> directions;
  std::vector<Integer> direction(static_cast<std::size_t>(k));
  place_step(step, 0, 0, direction, directions);
  return directions;
}

}  // namespace safesquares
