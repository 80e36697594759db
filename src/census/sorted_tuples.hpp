// A board's symmetries permute equal axes, so one ascending tuple can stand for all its orders. This numbers
// such tuples, visits them, and lists their signed sums.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/parallel.hpp"

namespace safesquares {

using Tuple = std::vector<std::size_t>;

/// The non-decreasing tuples of `length` entries below `values`, numbered with the first entry varying
/// fastest. So those whose entries are all below some bound come first.
class SortedTuples {
 public:
  /// Throws `TooLargeError` when they cannot be numbered in a word.
  SortedTuples(std::size_t values, std::size_t length);
  /// Counts such tuples for an estimate. The count stops at 1e300.
  static double count(double values, std::size_t length);

  std::size_t length() const { return length_; }
  std::size_t size() const { return count_below(values_, length_); }
  /// How many tuples of `length` entries, up to this class's, have all of them below `bound`.
  std::size_t count_below(std::size_t bound, std::size_t length) const {
    return counts_[length * (values_ + 1) + bound];
  }

  std::size_t rank(std::span<const std::size_t> tuple) const;
  void unrank(std::size_t rank, std::span<std::size_t> tuple) const;
  /// Steps to the next tuple. After the last, returns false and starts again.
  bool advance(std::span<std::size_t> tuple) const {
    for (std::size_t index = 0; index < length_; ++index) {
      if (tuple[index] < (index + 1 < length_ ? tuple[index + 1] : values_ - 1)) {
        ++tuple[index];
        return true;
      }
      tuple[index] = 0;
    }
    return false;
  }

 private:
  std::size_t values_;
  std::size_t length_;
  std::vector<std::size_t> counts_;
};

/// The ranks of a sorted tuple with one more entry put in, for ascending values of that entry.
class Insertion {
 public:
  Insertion(const SortedTuples& longer, std::span<const std::size_t> others)
      : longer_(longer), others_(others) {
    for (std::size_t index = 0; index < others.size(); ++index)
      rank_ += longer.count_below(others[index], index + 2);
  }

  std::size_t rank_with(std::size_t value) {
    for (; place_ < others_.size() && others_[place_] < value; ++place_) {
      rank_ -= longer_.count_below(others_[place_], place_ + 2);
      rank_ += longer_.count_below(others_[place_], place_ + 1);
    }
    return rank_ + longer_.count_below(value, place_ + 1);
  }

 private:
  const SortedTuples& longer_;
  std::span<const std::size_t> others_;
  std::size_t place_ = 0;
  std::size_t rank_ = 0;
};

/// A sorted tuple for each group of equal axes, laid end to end; the first group varies fastest.
class TupleProduct {
 public:
  void add_group(std::size_t values, std::size_t length);

  const std::vector<SortedTuples>& groups() const { return groups_; }
  std::size_t size() const { return size_; }

  std::size_t rank(std::span<const std::size_t> tuple) const;

  /// Calls visit(worker, rank, tuple) for every tuple, on the context's threads and `batch` to a task.
  template <typename Visit>
  void for_each(std::size_t batch, const Context& context, const Visit& visit) const {
    parallel_for_workers(context, (size_ - 1) / batch + 1, [&](std::size_t task, std::size_t worker) {
      Tuple tuple = unrank(task * batch);
      const std::size_t end = task * batch + std::min(batch, size_ - task * batch);
      for (std::size_t rank = task * batch; rank < end; ++rank, advance(tuple)) visit(worker, rank, tuple);
    });
  }

 private:
  Tuple unrank(std::size_t rank) const;
  void advance(std::span<std::size_t> tuple) const {
    for (const SortedTuples& group : groups_) {
      if (group.advance(tuple)) return;
      tuple = tuple.subspan(group.length());
    }
  }

  std::vector<SortedTuples> groups_;
  std::size_t size_ = 1;
  std::size_t length_ = 0;
};

/// Throws `TooLargeError` when the product does not fit.
std::size_t checked_product(std::size_t left, std::size_t right);

/// Lists the values that a sum of lengths takes under all choices of signs, without sign or repeats. It is
/// quick for tuples that mostly differ from the last in their first entry.
class alignas(64) SignedSums {
 public:
  /// The lengths of a tuple add up to at most `largest`.
  static SignedSums whole(std::size_t largest) { return {largest, 0}; }
  /// Sums are taken modulo `modulus`, from 0 to half of it; no length is over that half.
  static SignedSums modulo(std::size_t modulus) { return {modulus / 2, modulus}; }

  /// The list is valid until the next call. The tuple is not empty, and always has the same size.
  const std::vector<std::size_t>& of(std::span<const std::size_t> lengths);

 private:
  SignedSums(std::size_t largest, std::size_t modulus) : modulus_(modulus), seen_(largest + 1) {}

  std::size_t modulus_;
  std::vector<std::uint8_t> seen_;
  std::vector<std::size_t> lengths_;
  /// sums_[i] belongs to lengths_[i] and those after it.
  std::vector<std::vector<std::size_t>> sums_;
};

}  // namespace safesquares
