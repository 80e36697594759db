#include "board/attack_table.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

#include "base/integers.hpp"
#include "board/model_rules.hpp"

namespace safesquares {
namespace {

/// Whether signs can be chosen so that the ascending `lengths`, which add up to `total`, sum to `target`.
bool has_signed_sum(std::span<const std::int64_t> lengths, std::int64_t total, std::int64_t target) {
  target = std::abs(target);
  if (target >= total || (total - target) % 2 != 0) return target == total;
  const std::int64_t last = lengths.back();
  lengths = lengths.first(lengths.size() - 1);
  return has_signed_sum(lengths, total - last, target - last) ||
         has_signed_sum(lengths, total - last, target + last);
}

/// The m with lengths = m x step, or 0 when there is none.
std::int64_t multiple_of_step(std::span<const std::int64_t> lengths, const Step& step) {
  if (lengths.size() != step.size() || step.back() > lengths.back()) return 0;
  const std::int64_t factor = lengths.back() / to_int64(step.back());
  const auto matches = [&](std::int64_t length, const Integer& unit) {
    return length == factor * to_int64(unit);
  };
  return std::ranges::equal(lengths, step, matches) ? factor : 0;
}

/// Whole turns round the axes change a signed sum by any multiple of the sides' gcd.
bool wraps_into_diagonal_plane(const Point& residue, const Point& sides) {
  const std::int64_t modulus =
      std::reduce(sides.begin(), sides.end(), std::int64_t{0}, std::gcd<std::int64_t, std::int64_t>);
  Point sums{0};
  for (const std::int64_t length : residue) {
    for (std::size_t index = sums.size(); index-- > 0;) {
      sums.push_back((sums[index] + modulus - length % modulus) % modulus);
      sums[index] = (sums[index] + length) % modulus;
    }
    std::ranges::sort(sums);
    sums.erase(std::unique(sums.begin(), sums.end()), sums.end());
  }
  return sums.front() == 0;
}

/// Leaves out the steps and the predicates, which are followed instead.
bool shape_wraps_to(const Moves& moves, const Point& residue, const Point& sides) {
  const auto is_neighbour = [](std::int64_t length, std::int64_t side) {
    return length <= 1 || length == side - 1;
  };
  return (moves.king && std::ranges::equal(residue, sides, is_neighbour)) ||
         (moves.axis_planes && std::ranges::count(residue, 0) > 0) ||
         (moves.diagonal_planes && wraps_into_diagonal_plane(residue, sides));
}

void follow_round_torus(const Step& step, bool repeats, const Grid& grid, std::vector<std::uint8_t>& reached,
                        const Context& context) {
  const Point& sides = grid.sides();
  for (const std::vector<Integer>& direction : directions_of(step, static_cast<int>(sides.size()))) {
    context.throw_if_stopped();
    Point stride(sides.size());
    for (std::size_t axis = 0; axis < sides.size(); ++axis) {
      stride[axis] = static_cast<std::int64_t>(
          mpz_fdiv_ui(raw(direction[axis]), static_cast<std::uint64_t>(sides[axis])));
    }
    for (Point at = stride; grid.index_of(at) != 0;) {
      reached[static_cast<std::size_t>(grid.index_of(at))] = 1;
      if (!repeats) break;
      for (std::size_t axis = 0; axis < sides.size(); ++axis)
        at[axis] = (at[axis] + stride[axis]) % sides[axis];
    }
  }
}

std::int64_t reach_on_torus(const PredicateMoves& predicate) {
  if (predicate.reach) return *predicate.reach;
  throw InputError(
      "moves wind round a torus, so a predicate needs a reach there: the most cells that it moves along one "
      "axis; give it to Predicate in Python, or to Piece::from_predicate in C++");
}

/// Marks where a move ends under each choice of signs from `axis` on. The earlier axes lead to `index`.
void mark_both_ways(const Point& lengths, std::size_t axis, std::int64_t index, const Grid& grid,
                    std::vector<std::uint8_t>& reached) {
  if (axis == lengths.size()) {
    reached[static_cast<std::size_t>(index)] = 1;
    return;
  }
  const std::int64_t side = grid.sides()[axis];
  const std::int64_t forward = lengths[axis] % side;
  const std::int64_t backward = (side - forward) % side;
  mark_both_ways(lengths, axis + 1, index + forward * grid.strides()[axis], grid, reached);
  if (backward != forward)
    mark_both_ways(lengths, axis + 1, index + backward * grid.strides()[axis], grid, reached);
}

/// Asks once about each list of ascending lengths within the reach.
void wind_round_torus(const PredicateMoves& predicate, const Grid& grid, std::vector<std::uint8_t>& reached,
                      const Context& context) {
  const std::int64_t reach = reach_on_torus(predicate);
  for (Point lengths(grid.dimension()); lengths.front() < reach;) {
    const auto raised = std::ranges::lower_bound(lengths, reach) - 1;
    std::fill(raised, lengths.end(), *raised + 1);
    context.throw_if_stopped();
    if (!predicate.reaches(lengths)) continue;
    // The last permutation is followed by the ascending one again.
    do {
      context.throw_if_stopped();
      mark_both_ways(lengths, 0, 0, grid, reached);
    } while (std::next_permutation(lengths.begin(), lengths.end()));
  }
}

}  // namespace

bool contains_displacement(const Moves& moves, std::span<const std::int64_t> sorted) {
  const std::span<const std::int64_t> lengths(std::ranges::upper_bound(sorted, 0), sorted.end());
  return (moves.king && sorted.back() == 1) || (moves.axis_planes && sorted.front() == 0) ||
         (moves.diagonal_planes && has_signed_sum(lengths, std::reduce(lengths.begin(), lengths.end()), 0)) ||
         std::ranges::any_of(moves.riders,
                             [&](const Step& step) { return multiple_of_step(lengths, step) > 0; }) ||
         std::ranges::any_of(moves.leapers,
                             [&](const Step& step) { return multiple_of_step(lengths, step) == 1; }) ||
         std::ranges::any_of(moves.predicates, [&](const PredicateMoves& predicate) {
           return (!predicate.reach || sorted.back() <= *predicate.reach) && predicate.reaches(sorted);
         });
}

AttackTable::AttackTable(const Board& board, const Moves& moves, OwnCell own_cell, const Context& context)
    : grid_(board), reached_(static_cast<std::size_t>(grid_.size())) {
  Point displacement(grid_.dimension());
  Point sorted;
  for (std::size_t index = 1; grid_.advance(displacement); ++index) {
    if (index % 4096 == 0) context.throw_if_stopped();
    if (grid_.is_torus()) {
      reached_[index] = shape_wraps_to(moves, displacement, grid_.sides()) ? 1 : 0;
    } else {
      sorted = displacement;
      std::ranges::sort(sorted);
      reached_[index] = contains_displacement(moves, sorted) ? 1 : 0;
    }
  }
  if (grid_.is_torus()) {
    for (const Step& step : moves.riders) follow_round_torus(step, true, grid_, reached_, context);
    for (const Step& step : moves.leapers) follow_round_torus(step, false, grid_, reached_, context);
    for (const PredicateMoves& predicate : moves.predicates)
      wind_round_torus(predicate, grid_, reached_, context);
  }
  reached_[0] = attacks_own_cell(own_cell) ? 1 : 0;
}

Cost AttackTable::cost(const Board& board, const Moves& moves) {
  const double cells = approximate(board.cell_count());
  const int k = board.dimension();
  const auto steps = static_cast<double>(moves.riders.size() + moves.leapers.size());
  const double signs = moves.diagonal_planes ? std::min(cells, std::ldexp(1.0, std::min(k, 60))) : 0;
  Cost cost{cells * (8e-9 * k + 1e-8 * steps + (board.is_torus() ? 2e-8 : 1e-9) * signs), cells};
  if (!board.is_torus()) return cost;
  Integer period = 1;
  for (const Integer& side : board.sides()) period = lcm(period, side);
  const auto add_walks = [&](const Step& step, double length) {
    const double coordinates = approximate(count_directions(step, k)) * k;
    cost = cost + Cost{coordinates * (5e-8 + 6e-9 * length), coordinates * 48};
  };
  for (const Step& step : moves.riders) add_walks(step, approximate(period));
  for (const Step& step : moves.leapers) add_walks(step, 1);
  for (const PredicateMoves& predicate : moves.predicates) {
    // The predicate may accept every move within its reach.
    const double across = 2 * static_cast<double>(reach_on_torus(predicate)) + 1;
    cost = cost + Cost{1e-8 * std::pow(across, k), 0};
  }
  return cost;
}

bool AttackTable::attacks(std::span<const std::int64_t> from, std::span<const std::int64_t> to) const {
  std::int64_t displacement = 0;
  for (std::size_t axis = 0; axis < from.size(); ++axis) {
    displacement += std::abs(from[axis] - to[axis]) * grid_.strides()[axis];
  }
  return reaches(displacement);
}

std::vector<std::int64_t> AttackTable::attacked_from(std::int64_t cell) const {
  const Point from = grid_.point_at(cell);
  Point to(grid_.dimension());
  std::vector<std::int64_t> attacked;
  for (std::int64_t index = 0; index < grid_.size(); ++index, grid_.advance(to)) {
    if (attacks(from, to)) attacked.push_back(index);
  }
  return attacked;
}

}  // namespace safesquares
