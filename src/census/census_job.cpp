// The small facts about a job that the census methods share. census_bounds.cpp makes the job.
#include "census/census_job.hpp"

#include <algorithm>
#include <numeric>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/rooks.hpp"
#include "census/sorted_tuples.hpp"

namespace safesquares {

HistogramBounds CensusJob::model_bounds() const {
  const int own_cell = attacks_own_cell(model.own_cell()) ? 0 : 1;
  return {bounds.least - own_cell, bounds.most - own_cell, bounds.entries};
}

bool CensusJob::fits_words() const { return bit_length(board.cell_count() * board.dimension()) < 64; }

double CensusJob::operation_seconds() const {
  if (fits_words()) return 2 * seconds_per::word_operation;
  return 2 * seconds_per::integer_operation +
         static_cast<double>(bit_length(board.cell_count())) / 50 * seconds_per::word_operation;
}

double CensusJob::number_bytes() const {
  return fits_words() ? 8 : 48 + static_cast<double>(bit_length(board.cell_count())) / 8;
}

double CensusJob::rings() const {
  double orbits = 1;
  for (const auto& [side, wraps, axes] : groups) {
    if (!wraps)
      orbits = std::min(1e300, orbits * SortedTuples::count(approximate((side + 1) / 2), axes.size()));
  }
  return orbits;
}

Integer CensusJob::common_divisor() const {
  Integer common;
  for (const AxisGroup& group : groups) common = gcd(common, group.side);
  return common;
}

Integer line_rook_reach(const Board& board) {
  return std::accumulate(board.sides().begin(), board.sides().end(), Integer(-board.dimension()));
}

Integer hyper_rook_attackers(const Board& board) {
  return rook_attackers(axis_groups(board), board.dimension() - 1, {});
}

bool fits_board(const Displacement& step, const std::vector<Integer>& sides) {
  return std::ranges::equal(step, sides,
                            [](const Integer& leg, const Integer& side) { return abs(leg) < side; });
}

bool is_line_bishop_on_cube(const CensusJob& job) {
  const std::optional<QueenParts> parts = as_line_piece(job.moves);
  return parts && parts->bishop && job.board.is_cube();
}

std::size_t half_side(const Integer& side) { return static_cast<std::size_t>(to_int64((side + 1) / 2)); }

Integer edge_distance(const Integer& coordinate, const Integer& side) {
  return std::min(coordinate - 1, side - coordinate);
}

}  // namespace safesquares
