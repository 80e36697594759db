// Numbers sorted tuples by the combinatorial number system, and lists their signed sums.
#include "census/sorted_tuples.hpp"

#include <algorithm>

#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

[[noreturn]] void refuse_numbering() {
  throw TooLargeError("the board has too many classes of cells to number; use a smaller n or k");
}

}  // namespace

std::size_t checked_product(std::size_t left, std::size_t right) {
  std::size_t product = 0;
  if (__builtin_mul_overflow(left, right, &product)) refuse_numbering();
  return product;
}

SortedTuples::SortedTuples(std::size_t values, std::size_t length)
    : values_(values), length_(length), counts_(checked_product(values + 1, length + 1)) {
  const std::size_t row = values + 1;
  std::fill_n(counts_.begin(), row, 1);
  for (std::size_t index = row; index < counts_.size(); ++index) {
    if (index % row != 0 &&
        __builtin_add_overflow(counts_[index - 1], counts_[index - row], &counts_[index])) {
      refuse_numbering();
    }
  }
}

double SortedTuples::count(double values, std::size_t length) {
  double count = 1;
  // C(values + length - 1, length), by the shorter of its two products.
  const double shorter = std::min(values - 1, static_cast<double>(length));
  const double longer = std::max(values - 1, static_cast<double>(length));
  for (int factor = 1; factor <= shorter && count < 1e300; ++factor) count *= (longer + factor) / factor;
  return std::min(count, 1e300);
}

std::size_t SortedTuples::rank(std::span<const std::size_t> tuple) const {
  std::size_t rank = 0;
  for (std::size_t index = 0; index < length_; ++index) rank += count_below(tuple[index], index + 1);
  return rank;
}

void SortedTuples::unrank(std::size_t rank, std::span<std::size_t> tuple) const {
  for (std::size_t length = length_; length > 0; --length) {
    const auto row = std::span(counts_).subspan(length * (values_ + 1), values_ + 1);
    tuple[length - 1] = static_cast<std::size_t>(std::ranges::upper_bound(row, rank) - row.begin()) - 1;
    rank -= row[tuple[length - 1]];
  }
}

void TupleProduct::add_group(std::size_t values, std::size_t length) {
  size_ = checked_product(size_, groups_.emplace_back(values, length).size());
  length_ += length;
}

std::size_t TupleProduct::rank(std::span<const std::size_t> tuple) const {
  std::size_t rank = 0;
  std::size_t stride = 1;
  for (const SortedTuples& group : groups_) {
    rank += stride * group.rank(tuple);
    stride *= group.size();
    tuple = tuple.subspan(group.length());
  }
  return rank;
}

Tuple TupleProduct::unrank(std::size_t rank) const {
  Tuple tuple(length_);
  std::span<std::size_t> rest = tuple;
  for (const SortedTuples& group : groups_) {
    group.unrank(rank % group.size(), rest);
    rank /= group.size();
    rest = rest.subspan(group.length());
  }
  return tuple;
}

const std::vector<std::size_t>& SignedSums::of(std::span<const std::size_t> lengths) {
  std::size_t stale = lengths.size();
  if (sums_.empty()) {
    lengths_.resize(stale);
    sums_.resize(stale + 1);
    sums_.back() = {0};
  } else {
    while (stale > 0 && lengths[stale - 1] == lengths_[stale - 1]) --stale;
  }
  for (std::size_t index = stale; index-- > 0;) {
    const std::size_t length = lengths_[index] = lengths[index];
    std::vector<std::size_t>& sums = sums_[index];
    sums.clear();
    for (const std::size_t old : sums_[index + 1]) {
      const std::size_t larger =
          modulus_ == 0 ? old + length : std::min(old + length, modulus_ - old - length);
      for (const std::size_t sum : {larger, std::max(old, length) - std::min(old, length)}) {
        if (seen_[sum] == 0) sums.push_back(sum);
        seen_[sum] = 1;
      }
    }
    for (const std::size_t sum : sums) seen_[sum] = 0;
  }
  return sums_.front();
}

}  // namespace safesquares
