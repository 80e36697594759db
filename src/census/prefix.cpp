// The method "prefix", for every symmetric piece on a box that has no quicker one. A cell's attackers are the
// sum of the piece's indicator over the displacements that stay on the board.
//
// That box sum is one pass an axis. A pass turns one absolute displacement d into a position x, by
// out[x] = P[x] + P[n-1-x] - in[0] over the prefix sums P of in. Between passes, the table is symmetric in
// its displacements and in its positions on equal axes, so it keeps sorted tuples alone: a row for each tuple
// of displacements, and in it a column for each tuple of positions.
#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <numeric>
#include <set>
#include <vector>

#include "base/integers.hpp"
#include "base/machine.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "census/census_job.hpp"
#include "census/orbits.hpp"
#include "census/sorted_tuples.hpp"

namespace safesquares {
namespace {

struct PrefixGroup {
  std::size_t side = 0;
  std::size_t axes = 0;
  /// The distances from the nearer edge that are wanted, in ascending order.
  std::vector<std::size_t> positions;
};

std::size_t total_length(const std::vector<PrefixGroup>& groups) {
  std::size_t total = 0;
  for (const PrefixGroup& group : groups) total += group.side * group.axes;
  return total;
}

/// Lists the lengths on one more axis that complete a tuple of absolute displacements to a move.
class MoveFinder {
 public:
  MoveFinder(const Moves& moves, const std::vector<PrefixGroup>& groups)
      : rest_(moves.without({PartKind::axis_planes, PartKind::diagonal_planes})),
        axis_planes_(moves.has(PartKind::axis_planes)),
        diagonal_planes_(moves.has(PartKind::diagonal_planes)),
        side_(groups.front().side),
        sums_(SignedSums::whole(diagonal_planes_ ? total_length(groups) : 0)) {}

  /// The list is in any order, and valid until the next call. The zero displacement counts as a move.
  const std::vector<std::size_t>& completions(const Tuple& others);

 private:
  Moves rest_;
  bool axis_planes_;
  bool diagonal_planes_;
  std::size_t side_;
  SignedSums sums_;
  std::vector<std::size_t> found_;
  Point displacement_;
};

const std::vector<std::size_t>& MoveFinder::completions(const Tuple& others) {
  found_.clear();
  const auto zeros = static_cast<std::size_t>(std::ranges::count(others, 0));
  if (axis_planes_ && zeros > 0) {
    found_.resize(side_);
    std::iota(found_.begin(), found_.end(), 0);
    return found_;
  }
  const bool has_zero = axis_planes_ || zeros == others.size();
  if (has_zero) found_.push_back(0);
  if (diagonal_planes_) {
    for (const std::size_t sum : sums_.of(others)) {
      if (sum < side_ && (sum > 0 || !has_zero)) found_.push_back(sum);
    }
  }
  if (rest_.orbits().empty()) return found_;

  displacement_.assign(others.begin(), others.end());
  displacement_.push_back(0);
  std::ranges::sort(displacement_);
  std::size_t place = 0;
  for (std::size_t length = has_zero ? 1 : 0; length < side_; ++length) {
    displacement_[place] = static_cast<std::int64_t>(length);
    for (; place < others.size() && displacement_[place] > displacement_[place + 1]; ++place) {
      std::swap(displacement_[place], displacement_[place + 1]);
    }
    if (contains_displacement(rest_, displacement_)) found_.push_back(length);
  }
  std::ranges::sort(found_);
  found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
  return found_;
}

/// With an unsigned `Sum`, partial sums may wrap: the results are right if the most attackers fit.
template <typename Sum>
class PrefixTable {
 public:
  PrefixTable(const Moves& moves, std::vector<PrefixGroup> groups, const Context& context)
      : groups_(std::move(groups)) {
    first_pass(moves, context);
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      for (std::size_t placed = group == 0 ? 1 : 0; placed < groups_[group].axes; ++placed)
        pass(group, placed, context);
    }
  }

  /// Takes the rank of a tuple of indices into the groups' positions.
  const Sum& operator[](std::size_t rank) const { return values_[rank]; }

 private:
  /// This is not a vector, which would fill it on one thread.
  using Sums = std::unique_ptr<Sum[]>;  // NOLINT(modernize-avoid-c-arrays)
  static Sums allocate(std::size_t count) {
    Sums values(new Sum[count]);
    prefer_large_pages(values.get(), count * sizeof(Sum));
    return values;
  }

  /// The rows left once `placed` axes of a group, and all of the groups before it, have become positions.
  TupleProduct rows_after(std::size_t group, std::size_t placed) const {
    TupleProduct rows;
    for (std::size_t index = group; index < groups_.size(); ++index) {
      rows.add_group(groups_[index].side, groups_[index].axes - (index == group ? placed : 0));
    }
    return rows;
  }

  /// A task takes about 200,000 steps, which makes the cost of handing it out negligible.
  static std::size_t rows_per_task(std::size_t steps_each) {
    return std::max<std::size_t>(1, 200'000 / steps_each);
  }

  /// The indicator is sparse, so it is never stored: each move adds to a range of positions.
  void first_pass(const Moves& moves, const Context& context) {
    const auto& [side, axes, positions] = groups_.front();
    const TupleProduct rows = rows_after(0, 1);
    width_ = positions.size();
    values_ = allocate(checked_product(rows.size(), width_));
    std::vector<std::size_t> first_from(side + 1);
    for (std::size_t length = 0; length <= side; ++length) {
      first_from[length] =
          static_cast<std::size_t>(std::ranges::lower_bound(positions, length) - positions.begin());
    }
    std::vector<MoveFinder> finders(static_cast<std::size_t>(context.threads()), MoveFinder(moves, groups_));
    rows.for_each(rows_per_task(side + 64), context,
                  [&, n = side](std::size_t worker, std::size_t row, const Tuple& others) {
                    const std::span<Sum> changes(&values_[row * width_], width_);
                    std::ranges::fill(changes, 0);
                    const std::vector<std::size_t>& lengths = finders[worker].completions(others);
                    for (const std::size_t length : lengths) {
                      if (length > 0 && first_from[length] < width_) ++changes[first_from[length]];
                      if (first_from[n - length] < width_) --changes[first_from[n - length]];
                    }
                    auto count = static_cast<Sum>(lengths.size());
                    for (Sum& change : changes) change = count += change;
                  });
  }

  /// Adds a position that is at least as large as the group's others, so that each tuple is made once.
  void pass(std::size_t group, std::size_t placed, const Context& context) {
    const PrefixGroup& axis = groups_[group];
    const TupleProduct rows = rows_after(group, placed + 1);
    const SortedTuples old_rows(axis.side, axis.axes - placed);
    const SortedTuples columns(axis.positions.size(), placed + 1);
    const std::size_t finished = width_ / columns.count_below(axis.positions.size(), placed);
    const std::size_t new_width = checked_product(columns.size(), finished);
    Sums next = allocate(checked_product(rows.size(), new_width));
    std::vector<std::vector<Sum>> sums(static_cast<std::size_t>(context.threads()));

    rows.for_each(
        rows_per_task(axis.side * (width_ + 16)), context,
        [&](std::size_t worker, std::size_t row, const Tuple& tuple) {
          const std::size_t block = row / rows.groups().front().size() * old_rows.size();
          const auto others = std::span(tuple).first(old_rows.length() - 1);
          const auto source = [&, inserted = Insertion(old_rows, others)](std::size_t length) mutable {
            return &values_[(block + inserted.rank_with(length)) * width_];
          };
          const auto target = [&](std::size_t position) {
            return std::span(&next[row * new_width + columns.count_below(position, placed + 1) * finished],
                             columns.count_below(position + 1, placed) * finished);
          };
          sum_row(axis, source, target, sums[worker]);
        });
    values_ = std::move(next);
    width_ = new_width;
  }

  template <typename Source, typename Target>
  void sum_row(const PrefixGroup& axis, Source source, const Target& target, std::vector<Sum>& sums) const {
    const Sum* const zero = source(0);
    sums.assign(zero, zero + width_);
    std::size_t length = 0;
    const auto extend_to = [&](std::size_t last, std::size_t count) {
      while (length < last) add_values(sums.data(), source(++length), count);
    };
    for (std::size_t position = 0; position < axis.positions.size(); ++position) {
      extend_to(axis.positions[position], width_);
      const std::span<Sum> out = target(position);
      std::transform(sums.data(), sums.data() + out.size(), zero, out.begin(), std::minus());
    }
    for (std::size_t position = axis.positions.size(); position-- > 0;) {
      const std::span<Sum> out = target(position);
      extend_to(axis.side - 1 - axis.positions[position], out.size());
      add_values(out.data(), sums.data(), out.size());
    }
  }

  static void add_values(Sum* __restrict to, const Sum* __restrict from, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) to[index] += from[index];
  }

  std::vector<PrefixGroup> groups_;
  Sums values_;
  std::size_t width_ = 0;
};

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

bool has_short_counts(const CensusJob& job) { return job.fits_words() && bit_length(job.bounds.most) <= 32; }

Cost prefix_cost(const CensusJob& job, const std::optional<Cell>& only) {
  const double value_bytes = has_short_counts(job) ? 4 : job.number_bytes();
  const double add_seconds =
      value_bytes <= 8 ? value_bytes / 4 * seconds_per::word_operation : job.operation_seconds();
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
      const double first_row_seconds =
          (2.5 * job.board.dimension() + 2 * side * tests) * seconds_per::random_access;
      cost.seconds += rows * (old_size == 0 ? first_row_seconds
                                            : side * (3 * seconds_per::word_operation + width * add_seconds));
      width = capped(finished * SortedTuples::count(positions, placed));
      cost.seconds += rows * width * 4 * add_seconds;
      cost.bytes = std::max(cost.bytes,
                            (old_size + (rows + std::min<double>(rows, job.threads)) * width) * value_bytes);
      old_size = rows * width;
    }
  }
  return cost + Cost{side_total * seconds_per::random_access, side_total * (32 + job.threads)};
}

template <typename Sum, typename Count>
Histogram prefix_histogram(const CensusJob& job, const Context& context) {
  const PrefixTable<Sum> table(job.moves, prefix_groups(job, std::nullopt), context);
  return ring_orbits<Count>(job.groups)
      .census(context, job.operation_seconds(),
              [&](std::size_t rank, const Tuple&) { return static_cast<Count>(table[rank]); });
}

template <typename Sum>
AttackerMap prefix_map(const CensusJob& job, const std::optional<Cell>& only, const Context& context) {
  const std::vector<PrefixGroup> groups = prefix_groups(job, only);
  const auto table = std::make_shared<const PrefixTable<Sum>>(job.moves, groups, context);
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
  const auto histogram = has_short_counts(job) ? prefix_histogram<std::uint32_t, std::uint64_t>
                         : job.fits_words()    ? prefix_histogram<std::uint64_t, std::uint64_t>
                                               : prefix_histogram<Integer, Integer>;
  return Plan<Histogram>{.cost = prefix_cost(job, std::nullopt) + orbit_census_cost(job, job.rings(), 0),
                         .run = std::bind_front(histogram, job)};
}

MapPlan plan_prefix_map(const CensusJob& job, const MapUse& use) {
  const auto map = has_short_counts(job) ? prefix_map<std::uint32_t>
                   : job.fits_words()    ? prefix_map<std::uint64_t>
                                         : prefix_map<Integer>;
  const Cost asking{use.questions * job.board.dimension() * seconds_per::allocation, 0};
  return Plan<AttackerMap>{.cost = prefix_cost(job, use.only) + asking,
                           .run = std::bind_front(map, job, use.only)};
}

}  // namespace safesquares
