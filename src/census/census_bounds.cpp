// What is known of the attackers without a census: bounds for any piece, and closed counts for a few.
#include <algorithm>
#include <functional>
#include <utility>

#include "base/integers.hpp"
#include "board/flats.hpp"
#include "census/census_job.hpp"
#include "census/line_moments.hpp"
#include "census/ray_terms.hpp"
#include "census/rooks.hpp"
#include "polytopes/rays.hpp"

namespace safesquares {
namespace {

bool some_axis_wraps(const CensusJob& job) { return std::ranges::any_of(job.groups, &AxisGroup::wraps); }

/// No line has more other cells. It ends on an axis that does not wrap, or else comes round to its start.
Integer longest_line(const CensusJob& job) {
  Integer period = 1;
  for (const AxisGroup& group : job.groups) {
    if (group.wraps) period = lcm(period, group.side);
  }
  return std::max(period, job.groups.back().side) - 1;
}

/// The product of the m longest sides.
Integer largest_face(const CensusJob& job, int m) {
  Integer cells = 1;
  auto left = static_cast<std::size_t>(m);
  for (auto group = job.groups.rbegin(); left > 0; ++group) {
    const std::size_t axes = std::min(left, group->axes.size());
    cells *= power(group->side, axes);
    left -= axes;
  }
  return cells;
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

/// Bounds on the other cells that some of the moves reach together.
struct Reach {
  Integer fewest;
  Integer most;
};

Reach reach_in_flats(const CensusJob& job, const FlatOrbit& orbit) {
  // The bounds are found before any plan is admitted.
  constexpr double quick_seconds = 0.01;
  const int k = job.board.dimension();
  const int m = orbit.dimension;
  if (orbit.is_rook() && (m == k - 1 || rook_attackers_cost(job.groups, m).seconds < quick_seconds)) {
    const Integer others = rook_attackers(job.groups, m, {}) - 1;
    return {others, others};
  }
  // In a flat, m coordinates fix the last. If axes wrap, they fix its product with a coordinate of the
  // normal, modulo a multiple of the sides' gcd.
  const Integer cells = some_axis_wraps(job) && !orbit.is_rook()
                            ? largest_face(job, m + 1) / job.common_divisor() * orbit.normal.back()
                        : m == k - 1 && orbit.is_bishop() ? box_cell_count(job.board) / job.groups.back().side
                                                          : largest_face(job, m);
  return {orbit.is_rook() ? Integer(cells - 1) : Integer(), cells * count_flats(orbit, k)};
}

Reach reach_along_axes(const CensusJob& job) {
  // Inclusion and exclusion has a term for each set of riders.
  constexpr std::size_t max_united_riders = 12;
  Reach reach;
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

Integer max_attackers(const CensusJob& job, const Integer& along_axes_and_in_flats) {
  const Moves& moves = job.moves;
  Integer cells = box_cell_count(job.board);
  const int k = job.board.dimension();
  if (moves.has(PartKind::predicate)) return cells;
  Integer most = 1 + along_axes_and_in_flats;
  if (moves.has(PartKind::king)) most += power(3, static_cast<std::uint64_t>(k));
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
  if (is_line_bishop_on_cube(job) && !some_axis_wraps(job))
    return line_piece_bounds(Board::box(job.board.sides()), job.moves).value();
  Reach reach = reach_along_axes(job);
  for (const FlatOrbit& orbit : flat_orbits(job.moves, job.board.dimension())) {
    const Reach in_flats = reach_in_flats(job, orbit);
    reach = {std::max(reach.fewest, in_flats.fewest), reach.most + in_flats.most};
  }
  HistogramBounds bounds{1 + reach.fewest, max_attackers(job, reach.most)};
  const bool uniform = job.board.is_torus() || rook_dimension(job.moves, job.board.dimension());
  bounds.entries = uniform ? 1 : approximate(bounds.most - bounds.least + 1);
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
  bounds = narrowed_on_cylinder(bound_attackers(*this), board, moves);
}

UniformPlan plan_closed_count(const CensusJob& job) {
  if (const std::optional<int> m = rook_dimension(job.moves, job.board.dimension())) {
    if (job.bounds.least != job.bounds.most) {
      return Plan<Integer>{.cost = rook_attackers_cost(job.groups, *m),
                           .run = std::bind_front(rook_attackers, job.groups, *m)};
    }
  } else if (!is_line_bishop_on_cube(job) || !job.board.is_torus()) {
    return std::nullopt;
  }
  Integer count = is_line_bishop_on_cube(job) ? line_centre_attackers(job) : job.bounds.least;
  return Plan<Integer>{.run = [count](const Context& /*running*/) { return count; }};
}

}  // namespace safesquares
