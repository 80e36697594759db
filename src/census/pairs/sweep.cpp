#include "census/pairs/sweep.hpp"

#include <cmath>
#include <cstdlib>

#include "base/integers.hpp"

namespace safesquares::pairs {
namespace {

/// Lists the moves that go on from the first `axis` coordinates of `move`, whose lengths give `index`.
void list_moves_from(const AttackTable& table, std::size_t axis, std::int64_t index,
                     std::vector<std::int32_t>& move, std::vector<std::int32_t>& moves,
                     const Context& context) {
  context.throw_if_stopped();
  const Grid& grid = table.grid();
  const auto side = static_cast<std::int32_t>(grid.sides()[axis]);
  const bool last = axis + 1 == move.size();
  for (std::int32_t e = grid.is_torus() ? 0 : 1 - side; e < side; ++e) {
    move[axis] = e;
    const std::int64_t next = index + std::abs(e) * grid.strides()[axis];
    if (!last) {
      list_moves_from(table, axis + 1, next, move, moves, context);
    } else if (table.reaches(next)) {
      moves.insert(moves.end(), move.begin(), move.end());
    }
  }
}

}  // namespace

bool fits_machine_words(const Board& board) { return bit_length(board.cell_count()) <= 30; }

std::vector<std::int32_t> list_moves(const AttackTable& table, const Context& context) {
  std::vector<std::int32_t> move(table.grid().dimension());
  std::vector<std::int32_t> moves;
  list_moves_from(table, 0, 0, move, moves, context);
  return moves;
}

double count_steps(const Job& job) {
  const int k = job.board.dimension();
  const Integer longest = job.board.sides().back() - 1;
  double count = job.moves.has(PartKind::king) ? std::pow(3, k) : 1;
  for (const Step& step : job.moves.leapers()) count += approximate(count_directions(step, k));
  for (const Step& step : job.moves.riders())
    count += approximate(count_directions(step, k) * (longest / step.back()));
  return std::min(count, count_displacements(job.board));
}

void fold_axes(std::vector<PairAxis>& axes, const Point& sides, const Point& d) {
  axes.clear();
  bool swapped = false;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    const std::int64_t extent = sides[axis] - d[axis];
    const bool folded = axis + 1 < sides.size() && (d[axis] == 0 || !swapped);
    swapped = swapped || d[axis] != 0;
    axes.push_back({folded ? (extent + 1) / 2 : extent, extent % 2 == 1 ? extent / 2 : -1, folded});
  }
}

std::size_t count_tasks(std::size_t items, double seconds) {
  constexpr double worth_a_thread = 2e-3;
  constexpr double task_seconds = 100e-6;
  if (seconds < worth_a_thread || items == 0) return 1;
  return static_cast<std::size_t>(std::min(seconds / task_seconds, static_cast<double>(items)));
}

}  // namespace safesquares::pairs
