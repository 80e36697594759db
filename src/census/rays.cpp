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

/// The distances from the nearer edge at which a new stretch starts: all below `dense`, and `sparse`.
struct RayStretches {
  Integer dense;
  std::set<Integer> sparse;

  double count() const { return approximate(dense) + static_cast<double>(sparse.size()); }
};

RayStretches find_stretches(const CensusJob& job, const RayTerms& piece, const AxisGroup& group) {
  // The longest of the other axes limits a rider that moves along two or more.
  const bool alone_longest = &group == &job.groups.back() && group.axes.size() == 1;
  const Integer& other_side = alone_longest ? job.groups[job.groups.size() - 2].side : job.groups.back().side;
  const Integer half = (group.side + 1) / 2;
  Integer reach;
  for (const StepTerm& term : piece.terms) {
    if (!term.rides) continue;
    reach = std::max(reach,
                     term.step.size() == 1 ? half : (other_side - 1) / term.step.front() * term.step.back());
  }
  // The far edge is nearer than `reach` only if the near one is too.
  RayStretches stretches{std::min(reach + 1, half), leap_starts(piece, group.side)};
  std::erase_if(stretches.sparse, [&](const Integer& start) { return start < stretches.dense; });
  return stretches;
}

template <typename Count>
Histogram rays_histogram(const CensusJob& job, const RayTerms& piece, double seconds_each,
                         const Context& context) {
  std::vector<AxisClasses<Count>> classes;
  std::vector<std::vector<Count>> starts(job.groups.size());
  std::vector<const Count*> starts_by_axis;
  for (std::size_t index = 0; index < job.groups.size(); ++index) {
    const AxisGroup& group = job.groups[index];
    const RayStretches stretches = find_stretches(job, piece, group);
    std::vector<Count>& own = starts[index];
    for (std::int64_t start = 0, end = to_int64(stretches.dense); start < end; ++start)
      own.push_back(static_cast<Count>(start));
    for (const Integer& start : stretches.sparse) own.push_back(static_cast<Count>(start));
    AxisClasses<Count>& added = classes.emplace_back(AxisClasses<Count>{group.axes.size(), {}});
    for (std::size_t next = 1; next < own.size(); ++next)
      added.sizes.push_back(2 * (own[next] - own[next - 1]));
    added.sizes.push_back(static_cast<Count>(group.side) - 2 * own.back());
    starts_by_axis.insert(starts_by_axis.end(), group.axes.size(), own.data());
  }
  const RayCounter<Count> counter(piece, with_ascending_sides(job.board).sides());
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
  for (const StepTerm& term : piece.terms) {
    const double directions = approximate(count_directions(term.step, k));
    const auto legs = static_cast<double>(term.step.size());
    costs.setup =
        costs.setup + Cost{directions * k * seconds_per::allocation, directions * (k * 48 + legs * 128)};
    costs.seconds_each += directions * legs * job.operation_seconds();
  }
  return costs;
}

}  // namespace

std::optional<RayTerms> ray_terms(const CensusJob& job) {
  // With more terms on one line, even the estimates would be slow.
  constexpr std::size_t max_terms = 10'000;
  const Moves& moves = job.moves;
  if (!(support::steps | Feature::planes | Feature::box).includes(job.attack_features()) ||
      moves.has(PartKind::diagonal_planes))
    return std::nullopt;
  std::optional<std::vector<StepTerm>> terms = step_terms(moves, job.board, max_terms);
  if (!terms) return std::nullopt;
  const bool hyper_rook = moves.has(PartKind::axis_planes);
  Integer constant = hyper_rook ? hyper_rook_attackers(job.board) : Integer(1);
  // A rook reaches equally many cells from every cell.
  if (std::erase_if(*terms, [](const StepTerm& term) { return term.rides && term.step == Step{1}; }) > 0)
    constant += line_rook_reach(job.board);
  return RayTerms{std::move(constant), moves.has(PartKind::king), hyper_rook, *std::move(terms)};
}

std::set<Integer> leap_starts(const RayTerms& piece, const Integer& side) {
  std::set<Integer> starts;
  if (piece.king) starts.insert(1);
  for (const StepTerm& term : piece.terms) {
    if (term.rides) continue;
    for (const Integer& length : term.step) starts.insert({length, side - length});
  }
  std::erase_if(starts, [&](const Integer& start) { return start <= 0 || 2 * start >= side; });
  return starts;
}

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
  return Plan<Histogram>{.cost = cost + orbit_census_cost(job, orbits, seconds_each),
                         .run = std::bind_front(histogram, job, *piece, seconds_each)};
}

MapPlan plan_rays_map(const CensusJob& job, const MapUse& use) {
  const std::optional<RayTerms> piece = ray_terms(job);
  if (!piece) return std::nullopt;
  const auto [setup, seconds_each] = ray_costs(job, *piece);
  const auto map = job.fits_words() ? rays_map<std::uint64_t> : rays_map<Integer>;
  return Plan<AttackerMap>{
      .cost =
          setup + Cost{use.questions * (seconds_each + job.board.dimension() * seconds_per::allocation), 0},
      .run = [map, piece = *piece, board = job.board](const Context&) { return map(piece, board); }};
}

}  // namespace safesquares
