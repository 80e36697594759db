// What is known of the attackers without a census: bounds for any piece, and closed counts for a few.
#include "census/census_job.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/line_moments.hpp"
#include "census/sorted_tuples.hpp"
#include "polytopes/rays.hpp"

namespace safesquares {
namespace {

bool some_axis_wraps(const CensusJob& job) { return std::ranges::any_of(job.groups, &AxisGroup::wraps); }

/// No line has more other cells. Wrapping only adds attackers, so a cylinder is bounded as a torus is.
Integer longest_line(const CensusJob& job) {
  if (!some_axis_wraps(job)) return job.groups.back().side - 1;
  Integer period = 1;
  for (const AxisGroup& group : job.groups) period = lcm(period, group.side);
  return period;
}

/// The most cells that all of a rider's lines through one cell can hold, that cell aside.
Integer max_on_rider_lines(const CensusJob& job, const Step& step) {
  if (step.size() == 1) {
    Integer reach;
    for (const AxisGroup& group : job.groups) {
      const Integer spacing = group.wraps ? gcd(group.side, step.front()) : step.front();
      reach += (group.side - 1) / spacing * group.axes.size();
    }
    return reach;
  }
  // The most steps fit when the longest legs lie along the longest axes.
  Integer multiples = longest_line(job);
  auto leg = some_axis_wraps(job) ? step.rend() : step.rbegin();
  for (auto group = job.groups.rbegin(); leg != step.rend(); ++group) {
    for (std::size_t axis = 0; axis < group->axes.size() && leg != step.rend(); ++axis)
      multiples = std::min<Integer>(multiples, (group->side - 1) / *leg++);
  }
  return count_directions(step, job.board.dimension()) / 2 * multiples;
}

/// Bounds on the other cells that the riders along the axes reach together.
struct AxisReach {
  Integer fewest;
  Integer most;
};

AxisReach reach_along_axes(const CensusJob& job) {
  // Inclusion and exclusion has a term for each set of riders.
  constexpr std::size_t max_united_riders = 12;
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
    reach.most += max_on_rider_lines(job, step);
  }
  if (some_axis_wraps(job) || lengths.size() < 2 || lengths.size() > max_united_riders) return reach;
  // On each of the 2k rays, each term of inclusion and exclusion is within 1 of its share.
  const Integer middle = floor_of(polytopes::covered_share(lengths) * line_rook_reach(job.board));
  const Integer slack = Integer(2 * job.board.dimension()) << lengths.size();
  return {std::max<Integer>(reach.fewest, middle - slack), std::min<Integer>(reach.most, middle + slack)};
}

Integer max_attackers(const CensusJob& job, const Integer& along_axes) {
  const Moves& moves = job.moves;
  Integer cells = box_cell_count(job.board);
  const int k = job.board.dimension();
  if (moves.has(PartKind::predicate)) return cells;
  Integer most = moves.has(PartKind::axis_planes) ? hyper_rook_attackers(job.board) : Integer(1);
  if (moves.has(PartKind::diagonal_planes)) {
    // One plane for each choice of signs, which meets a line along the longest axis at most once.
    const Integer spacing = some_axis_wraps(job) ? job.common_divisor() : job.groups.back().side;
    most += (cells / spacing) << (k - 1);
  }
  if (moves.has(PartKind::king)) most += power(3, static_cast<std::uint64_t>(k));
  most += along_axes;
  for (const Step& step : moves.riders()) {
    if (step.size() > 1) most += max_on_rider_lines(job, step);
  }
  for (const Step& step : moves.leapers()) most += count_directions(step, k);
  most += moves.steps(PartKind::oriented_step).size();
  if (moves.has(PartKind::oriented_ray))
    most += moves.steps(PartKind::oriented_ray).size() * longest_line(job);
  return std::min(most, cells);
}

/// The centre of a cube has so many attackers under a line piece, and so has every cell of a cubic torus.
Integer line_centre_attackers(const CensusJob& job) {
  const Integer& n = job.board.sides().front();
  const CentreAttackers centre =
      centre_attackers(*as_line_piece(job.moves), job.board.dimension(), n % 2 == 0);
  return centre.slope * n + centre.offset;
}

/// Bounds the attackers as though no cell were removed.
HistogramBounds bound_on_whole_board(const CensusJob& job) {
  if (is_line_bishop_on_cube(job) && !some_axis_wraps(job)) {
    const Integer most = line_centre_attackers(job);
    const Integer deficit = corner_deficit(job.board.sides().front(), job.board.dimension());
    // Every cell's deficit is even.
    return {most - deficit, most, approximate(deficit / 2 + 1)};
  }
  const AxisReach along_axes = reach_along_axes(job);
  HistogramBounds bounds{1 + along_axes.fewest, max_attackers(job, along_axes.most)};
  if (job.moves.has(PartKind::axis_planes))
    bounds.least = std::max(bounds.least, hyper_rook_attackers(job.board));
  bounds.entries = job.board.is_torus() ? 1 : approximate(bounds.most - bounds.least + 1);
  return bounds;
}

HistogramBounds bound_attackers(const CensusJob& job) {
  HistogramBounds bounds = bound_on_whole_board(job);
  if (!job.board.holes().empty()) {
    bounds.least = std::max<Integer>(1, bounds.least - job.board.holes().size());
    bounds.most = std::min(bounds.most, job.board.cell_count());
    bounds.entries = approximate(bounds.most - bounds.least + 1);
  } else if (!job.moves.features().has(Feature::oriented_moves)) {
    bounds.entries = std::min(bounds.entries, job.rings());
  }
  return bounds;
}

}  // namespace

CensusJob::CensusJob(Problem problem, const Context& context)
    : Problem(std::move(problem)), groups(axis_groups(board)), threads(context.threads()) {
  bounds = bound_attackers(*this);
}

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

double CensusJob::count_orbits(const std::function<Integer(const AxisGroup&)>& classes) const {
  double orbits = 1;
  for (const AxisGroup& group : groups)
    orbits = std::min(1e300, orbits * SortedTuples::count(approximate(classes(group)), group.axes.size()));
  return orbits;
}

Integer CensusJob::common_divisor() const {
  Integer common;
  for (const AxisGroup& group : groups) common = gcd(common, group.side);
  return common;
}

double CensusJob::rings() const {
  return count_orbits([](const AxisGroup& group) { return Integer((group.side + 1) / 2); });
}

UniformPlan plan_closed_count(const CensusJob& job) {
  Integer count;
  if (is_rook(job.moves)) {
    count =
        job.moves.has_planes() ? hyper_rook_attackers(job.board) : Integer(1 + line_rook_reach(job.board));
  } else if (is_line_bishop_on_cube(job) && job.board.is_torus()) {
    count = line_centre_attackers(job);
  } else {
    return std::nullopt;
  }
  return Plan<Integer>{.run = [count](const Context& /*running*/) { return count; }};
}

Integer line_rook_reach(const Board& board) {
  return std::accumulate(board.sides().begin(), board.sides().end(), Integer(-board.dimension()));
}

Integer hyper_rook_attackers(const Board& board) {
  if (board.is_cube()) return box_cell_count(board) - power(board.sides().front() - 1, board.sides().size());
  Integer missed = 1;
  for (const Integer& side : board.sides()) missed *= side - 1;
  return box_cell_count(board) - missed;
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
