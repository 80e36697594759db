// For a list of offsets e, counts how many of the cells x + e lie on the board, as x runs over the cells for
// which x + d does too. An offset cuts each axis at most once, so the count is constant on the blocks of a
// grid whose size follows the list, not the board.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "safesquares/context.hpp"

namespace safesquares::pairs {

template <typename Coordinate>
class Coverage {
 public:
  explicit Coverage(std::vector<Coordinate> sides)
      : sides_(std::move(sides)), ends_(sides_.size()), strides_(sides_.size()), spans_(sides_.size()) {}

  /// `offsets` holds k coordinates for each offset; d has no negative coordinate.
  void count(std::span<const Coordinate> offsets, std::span<const Coordinate> d, const Context& context) {
    const std::size_t k = sides_.size();
    std::size_t blocks = 1;
    for (std::size_t axis = k; axis-- > 0;) {
      cut_axis(axis, offsets, sides_[axis] - d[axis]);
      strides_[axis] = blocks;
      blocks *= ends_[axis].size();
    }
    counts_.assign(blocks, 0);
    for (std::size_t at = 0; at < offsets.size(); at += k) {
      if (at / k % 1024 == 1023) context.throw_if_stopped();
      if (locate(offsets.subspan(at, k))) mark_corners(0, 0, 1);
    }
    for (std::size_t axis = 0; axis < k; ++axis) {
      context.throw_if_stopped();
      accumulate(axis);
    }
  }

  /// The ends of the blocks along an axis ascend. The first starts at 0, and the last ends at n - d.
  const std::vector<Coordinate>& ends(std::size_t axis) const { return ends_[axis]; }
  std::size_t stride(std::size_t axis) const { return strides_[axis]; }
  /// Each block has a count. The last axis varies fastest.
  const std::vector<std::int32_t>& counts() const { return counts_; }

 private:
  /// The blocks of one axis from `first` up to, but without, `last`.
  struct Span {
    std::size_t first;
    std::size_t last;
  };

  /// At this x, the cell x + e enters the board if e is negative, and otherwise leaves it.
  Coordinate cut_of(std::size_t axis, const Coordinate& e) const { return e < 0 ? -e : sides_[axis] - e; }

  void cut_axis(std::size_t axis, std::span<const Coordinate> offsets, const Coordinate& extent) {
    std::vector<Coordinate>& ends = ends_[axis];
    ends.assign(1, extent);
    for (std::size_t at = axis; at < offsets.size(); at += sides_.size()) {
      Coordinate cut = cut_of(axis, offsets[at]);
      if (cut > 0 && cut < extent && cut != ends.back()) ends.push_back(std::move(cut));
    }
    std::sort(ends.begin(), ends.end());
    ends.erase(std::unique(ends.begin(), ends.end()), ends.end());
  }

  /// Finds the blocks in which an offset is on the board, and says whether there are any.
  bool locate(std::span<const Coordinate> offset) {
    for (std::size_t axis = 0; axis < offset.size(); ++axis) {
      const std::vector<Coordinate>& ends = ends_[axis];
      const auto before = static_cast<std::size_t>(
          std::upper_bound(ends.begin(), ends.end(), cut_of(axis, offset[axis])) - ends.begin());
      spans_[axis] = offset[axis] < 0 ? Span{before, ends.size()} : Span{0, before};
      if (spans_[axis].first == spans_[axis].last) return false;
    }
    return true;
  }

  /// Adds the located box to the array of differences.
  void mark_corners(std::size_t axis, std::size_t index, std::int32_t sign) {
    for (; axis < sides_.size(); ++axis) {
      const Span span = spans_[axis];
      if (span.last < ends_[axis].size()) mark_corners(axis + 1, index + span.last * strides_[axis], -sign);
      index += span.first * strides_[axis];
    }
    counts_[index] += sign;
  }

  void accumulate(std::size_t axis) {
    const std::size_t stride = strides_[axis];
    const std::size_t length = stride * ends_[axis].size();
    for (std::size_t start = 0; start < counts_.size(); start += length) {
      for (std::size_t at = start + stride; at < start + length; ++at) counts_[at] += counts_[at - stride];
    }
  }

  std::vector<Coordinate> sides_;
  std::vector<std::vector<Coordinate>> ends_;
  std::vector<std::size_t> strides_;
  std::vector<Span> spans_;
  std::vector<std::int32_t> counts_;
};

}  // namespace safesquares::pairs
