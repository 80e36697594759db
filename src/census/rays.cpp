// Visits one cell for each stretch of coordinates over which no ray changes its length. A leaper has a few
// such stretches on an axis of any length, and a rider has no more than its other axes let it use.
#include <memory>
#include <set>

#include "census/orbits.hpp"
#include "census/ray_counter.hpp"

namespace safesquares {
namespace {

/// The distances from the nearer edge at which a new stretch starts: all below `dense`, and `sparse`.
struct Stretches {
  Integer dense;
  std::set<Integer> sparse;

  double count() const { return approximate(dense) + static_cast<double>(sparse.size()); }
};

Stretches find_stretches(const CensusJob& job, const RayTerms& piece, const AxisGroup& group) {
  // The longest of the other axes limits a rider that moves along two or more.
  const bool alone_longest = &group == &job.groups.back() && group.axes.size() == 1;
  const Integer& other_side = alone_longest ? job.groups[job.groups.size() - 2].side : job.groups.back().side;
  const Integer half = (group.side + 1) / 2;
  Integer reach;
  for (const RayTerm& term : piece.terms) {
    if (!term.repeats) continue;
    reach = std::max(reach,
                     term.step.size() == 1 ? half : (other_side - 1) / term.step.front() * term.step.back());
  }
  // The far edge is nearer than `reach` only if the near one is too.
  Stretches stretches{std::min(reach + 1, half), leap_starts(piece, group.side)};
  std::erase_if(stretches.sparse, [&](const Integer& start) { return start < stretches.dense; });
  return stretches;
}

template <typename Count>
Histogram rays_histogram(const CensusJob& job, const RayTerms& piece, double seconds_each,
                         const Context& context) {
  std::vector<AxisClasses<Count>> classes;
  std::vector<std::vector<Count>> starts(job.groups.size());
  std::vector<const Count*> starts_by_axis;
  std::vector<Integer> sides;
  for (std::size_t index = 0; index < job.groups.size(); ++index) {
    const AxisGroup& group = job.groups[index];
    const Stretches stretches = find_stretches(job, piece, group);
    std::vector<Count>& own = starts[index];
    for (std::int64_t start = 0, end = to_int64(stretches.dense); start < end; ++start)
      own.push_back(static_cast<Count>(start));
    for (const Integer& start : stretches.sparse) own.push_back(static_cast<Count>(start));
    AxisClasses<Count>& added = classes.emplace_back(AxisClasses<Count>{group.axes.size(), {}});
    for (std::size_t next = 1; next < own.size(); ++next)
      added.sizes.push_back(2 * (own[next] - own[next - 1]));
    added.sizes.push_back(static_cast<Count>(group.side) - 2 * own.back());
    starts_by_axis.insert(starts_by_axis.end(), group.axes.size(), own.data());
    sides.insert(sides.end(), group.axes.size(), group.side);
  }
  const RayCounter<Count> counter(piece, sides);
  return Orbits<Count>(std::move(classes))
      .census(context, seconds_each, [&](std::size_t, const Tuple& tuple) {
        return counter.attackers(
            [&](std::size_t axis) -> const Count& { return starts_by_axis[axis][tuple[axis]]; });
      });
}

template <typename Count>
AttackerMap rays_map(const RayTerms& piece, const Board& board) {
  return [counter = std::make_shared<const RayCounter<Count>>(piece, board.sides())](const Cell& cell) {
    std::vector<Count> position;
    for (const Integer& coordinate : cell) position.push_back(static_cast<Count>(coordinate - 1));
    return Integer(counter->attackers([&](std::size_t axis) -> const Count& { return position[axis]; }));
  };
}

struct RayCosts {
  Cost setup;
  double seconds_each = 0;
};

RayCosts ray_costs(const CensusJob& job, const RayTerms& piece) {
  const int k = job.board.dimension();
  RayCosts costs{{}, k * job.operation_seconds()};
  for (const RayTerm& term : piece.terms) {
    const double directions = approximate(count_directions(term.step, k));
    const auto legs = static_cast<double>(term.step.size());
    costs.setup = costs.setup + Cost{directions * k * 5e-8, directions * (k * 48 + legs * 128)};
    costs.seconds_each += directions * legs * job.operation_seconds();
  }
  return costs;
}

}  // namespace

HistogramPlan plan_rays_census(const CensusJob& job) {
  const std::optional<RayTerms> piece = ray_terms(job);
  if (!piece) return std::nullopt;
  auto [cost, seconds_each] = ray_costs(job, *piece);
  double orbits = 1;
  for (const AxisGroup& group : job.groups) {
    const double stretches = find_stretches(job, *piece, group).count();
    orbits = std::min(1e300, orbits * SortedTuples::count(stretches, group.axes.size()));
    cost.bytes += stretches * (4 * job.number_bytes() + 8 * static_cast<double>(group.axes.size() + 1));
  }
  const auto histogram = job.fits_words() ? rays_histogram<std::uint64_t> : rays_histogram<Integer>;
  return Plan<Histogram>{"rays", cost + orbit_census_cost(job, orbits, seconds_each),
                         [histogram, job, piece = *piece, each = seconds_each](const Context& context) {
                           return histogram(job, piece, each, context);
                         }};
}

MapPlan plan_rays_map(const CensusJob& job, const MapUse& use) {
  const std::optional<RayTerms> piece = ray_terms(job);
  if (!piece) return std::nullopt;
  const auto [setup, seconds_each] = ray_costs(job, *piece);
  const auto map = job.fits_words() ? rays_map<std::uint64_t> : rays_map<Integer>;
  return Plan<AttackerMap>{
      "rays", setup + Cost{use.questions * (seconds_each + job.board.dimension() * 5e-8), 0},
      [map, piece = *piece, board = job.board](const Context&) { return map(piece, board); }};
}

}  // namespace safesquares
