// The method "prefix", for every symmetric piece on a box that has no quicker one. A cell's attackers are the
// sum of the piece's indicator over the displacements that stay on the board.
//
// That box sum is one pass an axis. A pass turns one absolute displacement d into a position x, by
// out[x] = P[x] + P[n-1-x] - in[0] over the prefix sums P of in. Between passes, the table is symmetric in
// its displacements and in its positions on equal axes, so it keeps sorted tuples alone: a row for each tuple
// of displacements, and in it a column for each tuple of positions.
//
// It also serves hyper pieces on cylinders. Along an axis that wraps, every cell has each displacement once,
// as the middle cell has if it does not wrap. So such an axis has that one position.
#include <algorithm>
#include <cmath>
#include <functional>
#include <memory>
#include <numeric>
#include <set>
#include <vector>

#include "base/integers.hpp"
#include "base/lattice.hpp"
#include "base/machine.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "board/flats.hpp"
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
  bool wraps = false;

  /// The absolute displacements are below this.
  std::size_t lengths() const { return wraps ? side / 2 + 1 : side; }
};

std::size_t total_length(const std::vector<PrefixGroup>& groups) {
  std::size_t total = 0;
  for (const PrefixGroup& group : groups) total += group.side * group.axes;
  return total;
}

/// Splits the moves into those whose last length can be solved for, and those that must be tested.
struct SolvedMoves {
  SolvedMoves(const Moves& moves, int k, double side) {
    for (const PartOrbit& orbit : moves.orbits()) {
      const std::optional<FlatOrbit> flat = as_flat_orbit(orbit, k);
      if (flat && flat->is_rook()) {
        rook_axes = std::max(rook_axes, flat->dimension);
      } else if (flat && flat->is_bishop()) {
        bishop_axes = std::max(bishop_axes, flat->dimension + 1);
      } else if (flat && flat->dimension == k - 1 && approximate(count_flats(*flat, k)) < 50 * side) {
        planes.push_back(*flat);
      } else {
        tested.add(orbit);
      }
    }
  }

  /// The rooks and the bishops change at most so many coordinates.
  int rook_axes = 0;
  int bishop_axes = 0;
  std::vector<FlatOrbit> planes;
  Moves tested;
};

/// Lists the lengths on one more axis that complete a tuple of absolute displacements to a move.
class MoveFinder {
 public:
  MoveFinder(const SolvedMoves& moves, int k, const std::vector<PrefixGroup>& groups)
      : moves_(moves), side_(groups.front().lengths()) {
    for (const PrefixGroup& group : groups) modulus_ = std::gcd(modulus_, group.wraps ? group.side : 0);
    if (moves.bishop_axes > 0)
      sums_ = modulus_ > 0 ? SignedSums::modulo(modulus_) : SignedSums::whole(total_length(groups));
    for (const FlatOrbit& orbit : moves.planes) {
      for_each_flat(orbit, k, [&](const SingleFlat& plane) {
        for (const Integer& weight : plane.normal) normals_.push_back(to_int64(weight));
      });
    }
  }

  /// The list is in any order, and valid until the next call. The zero displacement counts as a move.
  const std::vector<std::size_t>& completions(const Tuple& others);

 private:
  void add_signed_sums(const Tuple& others, std::size_t end);
  /// Returns false if every length is a move.
  bool add_planes(const Tuple& others);
  void add_tested(const Tuple& others);

  SignedSums sums_ = SignedSums::whole(0);
  const SolvedMoves& moves_;
  std::size_t side_;
  /// Whole turns change a signed sum by any multiple of this.
  std::size_t modulus_ = 0;
  /// The normals of the planes are laid end to end.
  Point normals_;
  Tuple residues_;
  std::vector<std::size_t> found_;
  Point displacement_;
};

const std::vector<std::size_t>& MoveFinder::completions(const Tuple& others) {
  found_.clear();
  const auto moved = std::ssize(others) - std::ranges::count(others, 0);
  if (moved < moves_.rook_axes || !add_planes(others)) {
    found_.resize(side_);
    std::iota(found_.begin(), found_.end(), 0);
    return found_;
  }
  if (moved <= moves_.bishop_axes && moves_.bishop_axes > 0)
    add_signed_sums(others, moved < moves_.bishop_axes ? side_ : 1);
  if (moved <= moves_.rook_axes && std::ranges::count(found_, 0) == 0) found_.push_back(0);
  if (!moves_.tested.orbits().empty()) add_tested(others);
  if (!moves_.tested.orbits().empty() || !normals_.empty()) {
    std::ranges::sort(found_);
    found_.erase(std::unique(found_.begin(), found_.end()), found_.end());
  }
  return found_;
}

void MoveFinder::add_signed_sums(const Tuple& others, std::size_t end) {
  if (modulus_ == 0) {
    for (const std::size_t sum : sums_.of(others)) {
      if (sum < end) found_.push_back(sum);
    }
    return;
  }
  residues_ = others;
  for (std::size_t& length : residues_) length = std::min(length % modulus_, modulus_ - length % modulus_);
  for (const std::size_t sum : sums_.of(residues_)) {
    const bool has_opposite = sum > 0 && 2 * sum < modulus_;
    for (std::size_t turns = 0; turns < end; turns += modulus_) {
      if (turns + sum < end) found_.push_back(turns + sum);
      if (has_opposite && turns + modulus_ - sum < end) found_.push_back(turns + modulus_ - sum);
    }
  }
}

bool MoveFinder::add_planes(const Tuple& others) {
  for (auto normal = normals_.begin(); normal != normals_.end(); normal += std::ssize(others) + 1) {
    std::int64_t sum = 0;
    for (std::ptrdiff_t axis = 0; axis < std::ssize(others); ++axis)
      sum = multiply_add(sum, normal[axis + 1], static_cast<std::int64_t>(others.begin()[axis]));
    if (*normal == 0 && sum == 0) return false;
    if (*normal == 0 || sum % *normal != 0) continue;
    if (const auto length = static_cast<std::size_t>(std::abs(sum / *normal)); length < side_)
      found_.push_back(length);
  }
  return true;
}

void MoveFinder::add_tested(const Tuple& others) {
  displacement_.assign(others.begin(), others.end());
  displacement_.push_back(0);
  std::ranges::sort(displacement_);
  std::size_t place = 0;
  for (std::size_t length = displacement_.back() == 0 ? 1 : 0; length < side_; ++length) {
    displacement_[place] = static_cast<std::int64_t>(length);
    for (; place < others.size() && displacement_[place] > displacement_[place + 1]; ++place) {
      std::swap(displacement_[place], displacement_[place + 1]);
    }
    if (contains_displacement(moves_.tested, displacement_)) found_.push_back(length);
  }
}

/// With an unsigned `Sum`, partial sums may wrap: the results are right if the most attackers fit.
template <typename Sum>
class PrefixTable {
 public:
  PrefixTable(const CensusJob& job, std::vector<PrefixGroup> groups, const Context& context)
      : groups_(std::move(groups)) {
    first_pass(job, context);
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
      rows.add_group(groups_[index].lengths(), groups_[index].axes - (index == group ? placed : 0));
    }
    return rows;
  }

  /// A task takes about 200,000 steps, which makes the cost of handing it out negligible.
  static std::size_t rows_per_task(std::size_t steps_each) {
    return std::max<std::size_t>(1, 200'000 / steps_each);
  }

  /// The indicator is sparse, so it is never stored: each move adds to a range of positions.
  void first_pass(const CensusJob& job, const Context& context) {
    const auto& [side, axes, positions, wraps] = groups_.front();
    const int k = job.board.dimension();
    const SolvedMoves moves(job.moves, k, static_cast<double>(side));
    const TupleProduct rows = rows_after(0, 1);
    width_ = positions.size();
    values_ = allocate(checked_product(rows.size(), width_));
    std::vector<std::size_t> first_from(side + 1);
    for (std::size_t length = 0; length <= side; ++length) {
      first_from[length] =
          static_cast<std::size_t>(std::ranges::lower_bound(positions, length) - positions.begin());
    }
    std::vector<MoveFinder> finders(static_cast<std::size_t>(context.threads()),
                                    MoveFinder(moves, k, groups_));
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
    const SortedTuples old_rows(axis.lengths(), axis.axes - placed);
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
    std::vector<std::size_t> positions;
    if (group.wraps) {
      positions = {half_side(group.side) - 1};
    } else if (only) {
      for (const Integer& distance : distances_of(*only, group))
        positions.push_back(static_cast<std::size_t>(distance));
    } else {
      positions.resize(half_side(group.side));
      std::iota(positions.begin(), positions.end(), 0);
    }
    groups.push_back({static_cast<std::size_t>(to_int64(group.side)), group.axes.size(), std::move(positions),
                      group.wraps});
  }
  return groups;
}

/// The axes that wrap leave narrow tables, so they go first. Gives nothing for a piece that cannot wrap here.
std::optional<CensusJob> with_wrapping_first(CensusJob job) {
  std::ranges::stable_sort(job.groups, std::greater(), &AxisGroup::wraps);
  if (job.groups.front().wraps && !as_hyper_piece(job.moves)) return std::nullopt;
  return job;
}

bool has_short_counts(const CensusJob& job) { return job.fits_words() && bit_length(job.bounds.most) <= 32; }

Cost prefix_cost(const CensusJob& job, const std::optional<Cell>& only) {
  const double value_bytes = has_short_counts(job) ? 4 : job.number_bytes();
  const double add_seconds =
      value_bytes <= 8 ? value_bytes / 4 * seconds_per::word_operation : job.operation_seconds();
  const int k = job.board.dimension();
  const SolvedMoves moves(job.moves, k, approximate(job.groups.front().side));
  auto tests = static_cast<double>(moves.tested.orbits().size());
  for (const FlatOrbit& flat : flat_orbits(moves.tested, k))
    tests += std::min(approximate(count_flats(flat, k)), 1e30);
  double planes = 0;
  for (const FlatOrbit& flat : moves.planes) planes += approximate(count_flats(flat, k));
  const auto lengths = [](const AxisGroup& group) {
    return approximate(group.wraps ? group.side / 2 + 1 : group.side);
  };
  const auto capped = [](double value) { return std::min(value, 1e100); };

  std::vector<double> later_rows(job.groups.size(), 1);
  for (std::size_t index = job.groups.size(); index-- > 1;) {
    const AxisGroup& group = job.groups[index];
    later_rows[index - 1] =
        capped(later_rows[index] * SortedTuples::count(lengths(group), group.axes.size()));
  }
  Cost cost;
  double width = 1;
  double old_size = 0;
  double side_total = 0;
  for (std::size_t index = 0; index < job.groups.size(); ++index) {
    const AxisGroup& group = job.groups[index];
    const double side = capped(lengths(group));
    const double positions = group.wraps ? 1
                             : only      ? static_cast<double>(distances_of(*only, group).size())
                                         : std::ceil(side / 2);
    const double finished = width;
    side_total += side * static_cast<double>(group.axes.size() + 1);
    for (std::size_t placed = 1; placed <= group.axes.size(); ++placed) {
      const double rows = capped(later_rows[index] * SortedTuples::count(side, group.axes.size() - placed));
      const double first_row_seconds = (2.5 * k + 2 * side * tests + 2 * planes) * seconds_per::random_access;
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
  const PrefixTable<Sum> table(job, prefix_groups(job, std::nullopt), context);
  std::vector<AxisClasses<Count>> classes;
  for (const AxisGroup& group : job.groups) {
    std::vector<Count> cells(group.wraps ? 1 : half_side(group.side), 2);
    if (group.wraps || group.side % 2 == 1) cells.back() = group.wraps ? static_cast<Count>(group.side) : 1;
    classes.push_back({group.axes.size(), std::move(cells)});
  }
  return Orbits<Count>(std::move(classes))
      .census(context, job.operation_seconds(),
              [&](std::size_t rank, const Tuple&) { return static_cast<Count>(table[rank]); });
}

template <typename Sum>
AttackerMap prefix_map(const CensusJob& job, const std::optional<Cell>& only, const Context& context) {
  const std::vector<PrefixGroup> groups = prefix_groups(job, only);
  const auto table = std::make_shared<const PrefixTable<Sum>>(job, groups, context);
  TupleProduct tuples;
  for (const PrefixGroup& group : groups) tuples.add_group(group.positions.size(), group.axes);
  return [table, tuples, groups, axis_groups = job.groups](const Cell& cell) {
    Tuple tuple;
    for (std::size_t index = 0; index < groups.size(); ++index) {
      const std::vector<std::size_t>& positions = groups[index].positions;
      for (const std::size_t axis : axis_groups[index].axes) {
        const auto coordinate = static_cast<std::size_t>(cell[axis]);
        const std::size_t distance =
            groups[index].wraps ? 0 : std::min(coordinate - 1, groups[index].side - coordinate);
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
  const std::optional<CensusJob> turned = with_wrapping_first(job);
  if (!turned) return std::nullopt;
  const auto histogram = has_short_counts(job) ? prefix_histogram<std::uint32_t, std::uint64_t>
                         : job.fits_words()    ? prefix_histogram<std::uint64_t, std::uint64_t>
                                               : prefix_histogram<Integer, Integer>;
  return Plan<Histogram>{.cost = prefix_cost(*turned, std::nullopt) + orbit_census_cost(job, job.rings(), 0),
                         .run = std::bind_front(histogram, *turned)};
}

MapPlan plan_prefix_map(const CensusJob& job, const MapUse& use) {
  const std::optional<CensusJob> turned = with_wrapping_first(job);
  if (!turned) return std::nullopt;
  const auto map = has_short_counts(job) ? prefix_map<std::uint32_t>
                   : job.fits_words()    ? prefix_map<std::uint64_t>
                                         : prefix_map<Integer>;
  const Cost asking{use.questions * job.board.dimension() * seconds_per::allocation, 0};
  return Plan<AttackerMap>{.cost = prefix_cost(*turned, use.only) + asking,
                           .run = std::bind_front(map, *turned, use.only)};
}

}  // namespace safesquares
