// Plans over a `PrefixTable`: the method for every piece that has no quicker one.
#include <numeric>
#include <set>

#include "base/integers.hpp"
#include "census/orbits.hpp"
#include "census/prefix_table.hpp"

namespace safesquares {
namespace {

std::set<Integer> distances_of(const Cell& cell, const AxisGroup& group) {
  std::set<Integer> distances;
  for (const std::size_t axis : group.axes) distances.insert(edge_distance(cell[axis], group.side));
  return distances;
}

std::vector<PrefixGroup> prefix_groups(const CensusJob& job, const std::optional<Cell>& only) {
  std::vector<PrefixGroup> groups;
  for (const AxisGroup& group : job.groups) {
    std::vector<std::size_t> positions(only ? 0 : half_side(group.side));
    std::iota(positions.begin(), positions.end(), 0);
    if (only) {
      for (const Integer& distance : distances_of(*only, group))
        positions.push_back(static_cast<std::size_t>(distance));
    }
    groups.push_back(
        {static_cast<std::size_t>(to_int64(group.side)), group.axes.size(), std::move(positions)});
  }
  return groups;
}

Cost prefix_cost(const CensusJob& job, const std::optional<Cell>& only) {
  const std::size_t bits = bit_length(job.shape.most);
  const double value_bytes = bits <= 32 && job.fits_words() ? 4 : job.number_bytes();
  const double add_seconds = value_bytes <= 8 ? value_bytes * 2.5e-10 : job.operation_seconds();
  const Moves& moves = job.moves;
  const auto tests =
      static_cast<double>(moves.without({PartKind::axis_planes, PartKind::diagonal_planes}).orbits().size());
  const auto capped = [](double value) { return std::min(value, 1e100); };

  std::vector<double> later_rows(job.groups.size(), 1);
  for (std::size_t index = job.groups.size(); index-- > 1;) {
    const AxisGroup& group = job.groups[index];
    later_rows[index - 1] =
        capped(later_rows[index] * SortedTuples::count(approximate(group.side), group.axes.size()));
  }
  Cost cost;
  double width = 1;
  double old_size = 0;
  double side_total = 0;
  for (std::size_t index = 0; index < job.groups.size(); ++index) {
    const AxisGroup& group = job.groups[index];
    const double side = capped(approximate(group.side));
    const double positions =
        only ? static_cast<double>(distances_of(*only, group).size()) : std::ceil(side / 2);
    const double finished = width;
    side_total += side * static_cast<double>(group.axes.size() + 1);
    for (std::size_t placed = 1; placed <= group.axes.size(); ++placed) {
      const double rows = capped(later_rows[index] * SortedTuples::count(side, group.axes.size() - placed));
      const double first_row_seconds = 2.5e-8 * job.board.dimension() + side * tests * 2e-8;
      cost.seconds += rows * (old_size == 0 ? first_row_seconds : side * (3e-9 + width * add_seconds));
      width = capped(finished * SortedTuples::count(positions, placed));
      cost.seconds += rows * width * 4 * add_seconds;
      cost.bytes = std::max(cost.bytes,
                            (old_size + (rows + std::min<double>(rows, job.threads)) * width) * value_bytes);
      old_size = rows * width;
    }
  }
  return cost + Cost{side_total * 1e-8, side_total * (32 + job.threads)};
}

template <typename Value, typename Count>
Histogram prefix_histogram(const CensusJob& job, const Context& context) {
  const PrefixTable<Value> table(job.moves, prefix_groups(job, std::nullopt), context);
  return ring_orbits<Count>(job.groups)
      .census(context, job.operation_seconds(),
              [&](std::size_t rank, const Tuple&) { return static_cast<Count>(table[rank]); });
}

template <typename Value>
AttackerMap prefix_map(const CensusJob& job, const std::optional<Cell>& only, const Context& context) {
  const std::vector<PrefixGroup> groups = prefix_groups(job, only);
  const auto table = std::make_shared<const PrefixTable<Value>>(job.moves, groups, context);
  TupleProduct tuples;
  for (const PrefixGroup& group : groups) tuples.add_group(group.positions.size(), group.axes);
  return [table, tuples, groups, axis_groups = job.groups](const Cell& cell) {
    Tuple tuple;
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const std::vector<std::size_t>& positions = groups[index].positions;
      for (const std::size_t axis : axis_groups[index].axes) {
        const auto coordinate = static_cast<std::size_t>(cell[axis]);
        const std::size_t distance = std::min(coordinate - 1, groups[index].side - coordinate);
        tuple.push_back(
            static_cast<std::size_t>(std::ranges::lower_bound(positions, distance) - positions.begin()));
      }
      std::sort(tuple.end() - static_cast<std::ptrdiff_t>(groups[index].axes), tuple.end());
    }
    return Integer((*table)[tuples.rank(tuple)]);
  };
}

}  // namespace

HistogramPlan plan_prefix_census(const CensusJob& job) {
  if (job.board.is_torus()) return std::nullopt;
  return Plan<Histogram>{"prefix", prefix_cost(job, std::nullopt) + orbit_census_cost(job, job.rings(), 0),
                         [job](const Context& context) {
                           if (!job.fits_words()) return prefix_histogram<Integer, Integer>(job, context);
                           if (bit_length(job.shape.most) <= 32)
                             return prefix_histogram<std::uint32_t, std::uint64_t>(job, context);
                           return prefix_histogram<std::uint64_t, std::uint64_t>(job, context);
                         }};
}

MapPlan plan_prefix_map(const CensusJob& job, const MapUse& use) {
  if (job.board.is_torus()) return std::nullopt;
  return Plan<AttackerMap>{"prefix",
                           prefix_cost(job, use.only) + Cost{use.questions * job.board.dimension() * 5e-8, 0},
                           [job, only = use.only](const Context& context) {
                             if (!job.fits_words()) return prefix_map<Integer>(job, only, context);
                             if (bit_length(job.shape.most) <= 32)
                               return prefix_map<std::uint32_t>(job, only, context);
                             return prefix_map<std::uint64_t>(job, only, context);
                           }};
}

}  // namespace safesquares
