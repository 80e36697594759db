// How many pieces stand on each line of one direction of a box.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "board/grid.hpp"

namespace safesquares {

/// A line is numbered by its point whose coordinate on one axis is below the step's. That point lies in a box
/// that is wider than the board, as the line may have left the board by then.
class LineCounts {
 public:
  LineCounts(const Grid& grid, Point step) : axis_(shortest_axis(grid, step)), strides_(step.size()) {
    if (step[axis_] < 0) {
      for (std::int64_t& length : step) length = -length;
    }
    length_ = step[axis_];
    const std::int64_t most_steps = (grid.sides()[axis_] - 1) / length_;
    std::int64_t size = 1;
    for (std::size_t axis = 0; axis < step.size(); ++axis) {
      strides_[axis] = size;
      per_step_ += size * step[axis];
      if (axis != axis_) origin_ += size * most_steps * std::max<std::int64_t>(step[axis], 0);
      size *= axis == axis_ ? length_ : grid.sides()[axis] + most_steps * std::abs(step[axis]);
    }
    counts_.resize(static_cast<std::size_t>(size));
  }

  /// No fewer than the counts that it holds.
  static double most_counts(const Grid& grid, const Point& step) {
    const std::size_t shortest = shortest_axis(grid, step);
    double size = 1;
    for (std::size_t axis = 0; axis < step.size(); ++axis) {
      size *= static_cast<double>(axis == shortest ? std::abs(step[axis])
                                                   : grid.sides()[axis] * (step[axis] == 0 ? 1 : 2));
    }
    return size;
  }

  std::uint32_t& through(const Point& point) {
    std::int64_t line = origin_ - (length_ == 1 ? point[axis_] : point[axis_] / length_) * per_step_;
    for (std::size_t axis = 0; axis < point.size(); ++axis) line += point[axis] * strides_[axis];
    return counts_[static_cast<std::size_t>(line)];
  }

 private:
  /// The axis along which the fewest steps fit.
  static std::size_t shortest_axis(const Grid& grid, const Point& step) {
    const auto steps = [&](std::size_t axis) {
      return step[axis] == 0 ? INT64_MAX : (grid.sides()[axis] - 1) / std::abs(step[axis]);
    };
    std::size_t shortest = 0;
    for (std::size_t axis = 1; axis < step.size(); ++axis) {
      if (steps(axis) < steps(shortest)) shortest = axis;
    }
    return shortest;
  }

  std::size_t axis_;
  Point strides_;
  std::int64_t length_ = 1;
  std::int64_t per_step_ = 0;
  std::int64_t origin_ = 0;
  std::vector<std::uint32_t> counts_;
};

}  // namespace safesquares
