// The method "rays". It visits one cell for each stretch of coordinates over which no ray changes its length.
// A leaper has a few such stretches on an axis of any length, and a rider has no more than its other axes let
// it use.
#include "census/rays.hpp"

#include <functional>
#include <memory>
#include <set>

#include "base/unit_costs.hpp"
#include "census/census_job.hpp"
#include "census/orbits.hpp"

namespace safesquares {
namespace {

/// A new stretch starts at each coordinate below `low`, at those in `sparse`, and at each from `high` to the
/// group's end.
struct RayStretches {
  Integer low;
  std::set<Integer> sparse;
  Integer high;
};

/// No ray notices an edge of these axes that is farther off than this. Its other axes stop it first.
Integer ray_reach(const RayTerms& piece, const LikeAxes& group, const Step& step) {
  if (!piece.oriented) {
    if (step.size() == 1) return group.side;
    const bool alone_longest = group.first + 1 == piece.sides.size();
    return (piece.sides[piece.sides.size() - (alone_longest ? 2 : 1)] - 1) / step.front() * step.back();
  }
  Integer steps = group.side;
  for (std::size_t axis = 0; axis < step.size(); ++axis) {
    if (!step[axis].is_zero()) steps = std::min<Integer>(steps, (piece.sides[axis] - 1) / abs(step[axis]));
  }
  return steps * abs(step[group.first]);
}

RayStretches find_stretches(const RayTerms& piece, const LikeAxes& group) {
  Integer reach;
  for (const StepTerm& term : piece.terms) {
    if (term.rides) reach = std::max(reach, ray_reach(piece, group, term.step));
  }
  // On a folded axis, the far edge is nearer than `reach` only if the near one is too.
  RayStretches stretches{std::min<Integer>(reach + 1, group.end()), leap_starts(piece, group), group.end()};
  if (!group.folds) stretches.high = std::max<Integer>(stretches.low, group.side - reach);
  std::erase_if(stretches.sparse,
                [&](const Integer& start) { return start < stretches.low || start >= stretches.high; });
  return stretches;
}

template <typename Count>
std::vector<Count> stretch_starts(const RayTerms& piece, const LikeAxes& group) {
  const RayStretches stretches = find_stretches(piece, group);
  std::vector<Count> starts;
  const auto add_all = [&](const Integer& from, const Integer& to) {
    for (auto start = static_cast<Count>(from), end = static_cast<Count>(to); start < end; ++start)
      starts.push_back(start);
  };
  add_all(0, stretches.low);
  for (const Integer& start : stretches.sparse) starts.push_back(static_cast<Count>(start));
  add_all(stretches.high, group.end());
  return starts;
}

template <typename Count>
Histogram rays_histogram(const RayTerms& piece, double seconds_each, const Context& context) {
  std::vector<AxisClasses<Count>> classes;
  std::vector<std::vector<Count>> starts;
  std::vector<const Count*> starts_by_axis;
  starts.reserve(piece.groups.size());
  for (const LikeAxes& group : piece.groups) {
    const std::vector<Count>& own = starts.emplace_back(stretch_starts<Count>(piece, group));
    const unsigned images = group.folds ? 2 : 1;
    AxisClasses<Count>& added = classes.emplace_back(AxisClasses<Count>{group.count, {}});
    for (std::size_t next = 1; next < own.size(); ++next)
      added.sizes.push_back(images * (own[next] - own[next - 1]));
    added.sizes.push_back(static_cast<Count>(group.side) - images * own.back());
    starts_by_axis.insert(starts_by_axis.end(), group.count, own.data());
  }
  // The axes that the box lacks are taken as one, with a single class.
  if (piece.copies > 1) classes.push_back({1, {static_cast<Count>(piece.copies)}});
  const RayCounter<Count> counter(piece);
  return Orbits<Count>(std::move(classes))
      .census(context, seconds_each, [&](std::size_t, const Tuple& tuple) {
        return counter.attackers(
            [&](std::size_t axis) -> const Count& { return starts_by_axis[axis][tuple[axis]]; });
      });
}

template <typename Count>
AttackerMap rays_map(const RayTerms& piece) {
  return [counter = std::make_shared<const RayCounter<Count>>(piece), axes = piece.axes](const Cell& cell) {
    std::vector<Count> position;
    position.reserve(axes.size());
    for (const std::size_t axis : axes) position.push_back(static_cast<Count>(cell[axis] - 1));
    return Integer(counter->attackers([&](std::size_t axis) -> const Count& { return position[axis]; }));
  };
}

struct RayCosts {
  Cost setup;
  double seconds_each = 0;
};

RayCosts ray_costs(const CensusJob& job, const RayTerms& piece) {
  const auto k = static_cast<double>(piece.sides.size());
  RayCosts costs{{}, k * job.operation_seconds()};
  for (const StepTerm& term : piece.terms) {
    const double directions = piece.count_directions(term);
    const auto legs = static_cast<double>(std::ssize(term.step) - std::ranges::count(term.step, 0));
    costs.setup =
        costs.setup + Cost{directions * k * seconds_per::allocation, directions * (k * 48 + legs * 128)};
    costs.seconds_each += directions * legs * job.operation_seconds();
  }
  return costs;
}

}  // namespace

HistogramPlan plan_rays_census(const CensusJob& job) {
  const std::optional<RayTerms> piece = ray_terms(job.board, job.moves);
  if (!piece) return std::nullopt;
  auto [cost, seconds_each] = ray_costs(job, *piece);
  double orbits = 1;
  for (const LikeAxes& group : piece->groups) {
    const auto [low, sparse, high] = find_stretches(*piece, group);
    const double stretches = approximate(low + sparse.size() + group.end() - high);
    orbits = std::min(1e300, orbits * SortedTuples::count(stretches, group.count));
    cost.bytes += stretches * (4 * job.number_bytes() + 8 * static_cast<double>(group.count + 1));
  }
  const auto histogram = job.fits_words() ? rays_histogram<std::uint64_t> : rays_histogram<Integer>;
  return Plan<Histogram>{.cost = cost + orbit_census_cost(job, orbits, seconds_each),
                         .run = std::bind_front(histogram, *piece, seconds_each)};
}

MapPlan plan_rays_map(const CensusJob& job, const MapUse& use) {
  const std::optional<RayTerms> piece = ray_terms(job.board, job.moves);
  if (!piece) return std::nullopt;
  const auto [setup, seconds_each] = ray_costs(job, *piece);
  const auto map = job.fits_words() ? rays_map<std::uint64_t> : rays_map<Integer>;
  return Plan<AttackerMap>{
      .cost =
          setup + Cost{use.questions * (seconds_each + job.board.dimension() * seconds_per::allocation), 0},
      .run = [map, piece = *piece](const Context&) { return map(piece); }};
}

}  // namespace safesquares
