#include "census/census_job.hpp"

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "census/formulas.hpp"
#include "census/sorted_tuples.hpp"
#include "polytopes/rays.hpp"

namespace safesquares {
namespace {

/// The most cells that all of a rider's lines through one cell can hold, that cell aside.
Integer most_on_rider_lines(const CensusJob& job, const Step& step) {
  if (step.size() == 1) {
    Integer reach;
    for (const AxisGroup& group : job.groups) {
      const Integer spacing = job.board.is_torus() ? gcd(group.side, step.front()) : step.front();
      reach += (group.side - 1) / spacing * group.axes.size();
    }
    return reach;
  }
  // The most steps fit when the longest legs lie along the longest axes.
  Integer multiples = job.groups.back().side;
  auto leg = step.rbegin();
  for (auto group = job.groups.rbegin(); leg != step.rend(); ++group) {
    for (std::size_t axis = 0; axis < group->axes.size() && leg != step.rend(); ++axis)
      multiples = std::min<Integer>(multiples, (group->side - 1) / *leg++);
  }
  if (job.board.is_torus()) {
    multiples = 1;
    for (const AxisGroup& group : job.groups) multiples = lcm(multiples, group.side);
  }
  return count_directions(step, job.board.dimension()) / 2 * multiples;
}

/// Bounds on the other cells that the riders along the axes reach together.
struct AxisReach {
  Integer fewest;
  Integer most;
};

AxisReach reach_along_axes(const CensusJob& job) {
  constexpr std::size_t most_united_riders = 12;
  AxisReach reach;
  std::vector<Integer> lengths;
  for (const Step& step : job.moves.riders()) {
    if (step.size() > 1) continue;
    const Integer& length = lengths.emplace_back(step.front());
    // Each residue has floor(side / length) cells or more.
    Integer fewest;
    for (const AxisGroup& group : job.groups) {
      if (group.side > length) fewest += (group.side / length - 1) * group.axes.size();
    }
    reach.fewest = std::max(reach.fewest, fewest);
    reach.most += most_on_rider_lines(job, step);
  }
  if (job.board.is_torus() || lengths.size() < 2 || lengths.size() > most_united_riders) return reach;
  // On each of the 2k rays, each term of inclusion and exclusion is within 1 of its share.
  const Integer middle = floor_of(polytopes::covered_share(lengths) * line_rook_reach(job.board));
  const Integer slack = Integer(2 * job.board.dimension()) << lengths.size();
  return {std::max<Integer>(reach.fewest, middle - slack), std::min<Integer>(reach.most, middle + slack)};
}

Integer most_attackers(const CensusJob& job, const Integer& along_axes) {
  const Moves& moves = job.moves;
  const Integer& cells = job.board.cell_count();
  const int k = job.board.dimension();
  if (moves.has(PartKind::predicate)) return cells;
  Integer most = moves.has(PartKind::axis_planes) ? hyper_rook_attackers(job.board) : Integer(1);
  if (moves.has(PartKind::diagonal_planes)) {
    // One plane for each choice of signs, which meets a line along the longest axis at most once.
    Integer spacing = job.groups.back().side;
    for (const AxisGroup& group : job.groups)
      spacing = job.board.is_torus() ? gcd(spacing, group.side) : spacing;
    most += (cells / spacing) << (k - 1);
  }
  if (moves.has(PartKind::king)) most += power(3, static_cast<std::uint64_t>(k));
  most += along_axes;
  for (const Step& step : moves.riders()) {
    if (step.size() > 1) most += most_on_rider_lines(job, step);
  }
  for (const Step& step : moves.leapers()) most += count_directions(step, k);
  return std::min(most, cells);
}

}  // namespace

CensusJob::CensusJob(Problem problem, const Context& context)
    : Problem(std::move(problem)), groups(axis_groups(board)), threads(context.threads()) {
  shape = bound_attackers(*this);
}

bool CensusJob::fits_words() const { return bit_length(board.cell_count() * board.dimension()) < 64; }

double CensusJob::operation_seconds() const {
  return fits_words() ? 2e-9 : 4e-8 + 2e-11 * static_cast<double>(bit_length(board.cell_count()));
}

double CensusJob::number_bytes() const {
  return fits_words() ? 8 : 48 + static_cast<double>(bit_length(board.cell_count())) / 8;
}

double CensusJob::rings() const {
  double rings = 1;
  for (const AxisGroup& group : groups) {
    rings =
        std::min(1e300, rings * SortedTuples::count(approximate((group.side + 1) / 2), group.axes.size()));
  }
  return rings;
}

HistogramShape bound_attackers(const CensusJob& job) {
  const Board& board = job.board;
  const std::optional<QueenParts> line = as_line_piece(job.moves);
  if (line && line->bishop && board.is_cube() && !board.is_torus()) {
    HistogramShape shape{line_corner_attackers(board, *line), line_centre_attackers(board, *line)};
    shape.entries = std::min(job.rings(), approximate((shape.most - shape.least) / 2 + 1));
    return shape;
  }
  const AxisReach along_axes = reach_along_axes(job);
  HistogramShape shape{1 + along_axes.fewest, most_attackers(job, along_axes.most)};
  if (job.moves.has(PartKind::axis_planes)) shape.least = std::max(shape.least, hyper_rook_attackers(board));
  shape.entries = board.is_torus() ? 1 : std::min(job.rings(), approximate(shape.most - shape.least + 1));
  return shape;
}

std::size_t half_side(const Integer& side) { return static_cast<std::size_t>(to_int64((side + 1) / 2)); }

Integer edge_distance(const Integer& coordinate, const Integer& side) {
  return std::min(coordinate - 1, side - coordinate);
}

}  // namespace safesquares
