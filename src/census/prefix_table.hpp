// Any piece's attackers, as the sum of its indicator over the displacements that stay on the board.
//
// That box sum is one pass an axis. A pass turns one absolute displacement d into a position x, by
// out[x] = P[x] + P[n-1-x] - in[0] over the prefix sums P of in. Between passes, the table is symmetric in
// its displacements and in its positions on equal axes, so it keeps sorted tuples alone: a row for each tuple
// of displacements, and in it a column for each tuple of positions.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "base/machine.hpp"
#include "base/parallel.hpp"
#include "board/attack_table.hpp"
#include "census/census_job.hpp"
#include "census/signed_sums.hpp"
#include "census/sorted_tuples.hpp"

namespace safesquares {

struct PrefixGroup {
  std::size_t side = 0;
  std::size_t axes = 0;
  /// The distances from the nearer edge that are wanted, ascending.
  std::vector<std::size_t> positions;
};

/// Lists the lengths on one more axis that complete a tuple of absolute displacements to a move.
class MoveFinder {
 public:
  MoveFinder(const Moves& moves, const std::vector<PrefixGroup>& groups);
  /// In any order, and valid until the next call. The zero displacement counts as a move.
  const std::vector<std::size_t>& completions(const Tuple& others);

 private:
  Moves rest_;
  bool has_rest_;
  bool axis_planes_;
  bool diagonal_planes_;
  std::size_t side_;
  SignedSums sums_;
  std::vector<std::size_t> found_;
  Point displacement_;
};

/// With an unsigned `Value`, partial sums may wrap: the results are right if the most attackers fit.
template <typename Value>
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

  /// By the rank of a tuple of indices into the groups' positions.
  const Value& operator[](std::size_t rank) const { return values_[rank]; }

 private:
  /// Not a vector, which would fill it on one thread.
  using Values = std::unique_ptr<Value[]>;  // NOLINT(modernize-avoid-c-arrays)
  static Values allocate(std::size_t count) {
    Values values(new Value[count]);
    prefer_large_pages(values.get(), count * sizeof(Value));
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

  /// Calls fill(worker, rank, tuple) for each row, where one takes about `steps`.
  template <typename Fill>
  static void for_each_row(const TupleProduct& rows, std::size_t steps, const Context& context,
                           const Fill& fill) {
    const std::size_t batch = std::max<std::size_t>(1, 200'000 / steps);
    parallel_for_workers(context, (rows.size() - 1) / batch + 1, [&](std::size_t task, std::size_t worker) {
      Tuple tuple = rows.unrank(task * batch);
      for (std::size_t row = task * batch; row < std::min(rows.size(), (task + 1) * batch);
           ++row, rows.advance(tuple)) {
        fill(worker, row, tuple);
      }
    });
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
    for_each_row(rows, side + 64, context,
                 [&, n = side](std::size_t worker, std::size_t row, const Tuple& others) {
                   const std::span<Value> changes(&values_[row * width_], width_);
                   std::ranges::fill(changes, 0);
                   const std::vector<std::size_t>& lengths = finders[worker].completions(others);
                   for (const std::size_t length : lengths) {
                     if (length > 0 && first_from[length] < width_) ++changes[first_from[length]];
                     if (first_from[n - length] < width_) --changes[first_from[n - length]];
                   }
                   auto count = static_cast<Value>(lengths.size());
                   for (Value& change : changes) change = count += change;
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
    Values next = allocate(checked_product(rows.size(), new_width));
    std::vector<std::vector<Value>> sums(static_cast<std::size_t>(context.threads()));

    for_each_row(
        rows, axis.side * (width_ + 16), context,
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
  void sum_row(const PrefixGroup& axis, Source source, const Target& target, std::vector<Value>& sums) const {
    const Value* const zero = source(0);
    sums.assign(zero, zero + width_);
    std::size_t length = 0;
    const auto extend_to = [&](std::size_t last, std::size_t count) {
      while (length < last) add_values(sums.data(), source(++length), count);
    };
    for (std::size_t position = 0; position < axis.positions.size(); ++position) {
      extend_to(axis.positions[position], width_);
      const std::span<Value> out = target(position);
      std::transform(sums.data(), sums.data() + out.size(), zero, out.begin(), std::minus());
    }
    for (std::size_t position = axis.positions.size(); position-- > 0;) {
      const std::span<Value> out = target(position);
      extend_to(axis.side - 1 - axis.positions[position], out.size());
      add_values(out.data(), sums.data(), out.size());
    }
  }

  static void add_values(Value* __restrict to, const Value* __restrict from, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) to[index] += from[index];
  }

  std::vector<PrefixGroup> groups_;
  Values values_;
  std::size_t width_ = 0;
};

}  // namespace safesquares
