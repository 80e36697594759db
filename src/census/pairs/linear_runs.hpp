// Along a row, a line piece's attackers rise and fall by constant steps. A whole run of pairs then enters
// a histogram in O(1), as the two ends of an arithmetic progression.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "census/pairs/coverage.hpp"

namespace safesquares::pairs {

/// Up to but without `end`, the cell at x has intercept + slope x attackers.
struct Run {
  std::int64_t intercept;
  std::int32_t slope;
  std::int32_t end;
};

/// The attackers of every cell, as runs along the last axis.
class RowRuns {
 public:
  /// A steeper run is split into single cells, which bounds the size of a `ProgressionTally`.
  static constexpr std::int32_t slope_limit = 16;

  /// `attackers` has counted a piece's moves at d = 0.
  RowRuns(const Coverage<std::int32_t>& attackers, std::size_t dimension, const Context& context);

  /// The first run of a row, rows being in lexicographic order.
  const Run* row(std::int64_t index) const { return &runs_[starts_[static_cast<std::size_t>(index)]]; }
  std::int32_t steepest() const { return steepest_; }
  /// How many cells have each number of attackers, from 0 to the most.
  const std::vector<std::uint64_t>& census() const { return census_; }

 private:
  void add_rows(const Coverage<std::int32_t>& attackers, std::size_t axis, std::size_t last,
                std::size_t block, const Context& context);
  void add_row(std::span<const std::int32_t> ends, const std::int32_t* counts);

  std::vector<Run> runs_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::int32_t> row_;
  std::vector<std::uint64_t> census_;
  std::int32_t steepest_ = 0;
};

/// A histogram kept as one array of differences for each slope. Weights are added modulo 2^64.
class ProgressionTally {
 public:
  /// For values from 0 to `values` - 1.
  ProgressionTally(std::int64_t values, std::int64_t steepest)
      : values_(values),
        steepest_(steepest),
        width_(values + 2 * steepest),
        differences_(static_cast<std::size_t>(width_ * (2 * steepest + 1))) {}

  /// Moves `weight` from each of first, first + slope, ... (`length` terms) to the value `drop` below it.
  void lower(std::int64_t first, std::int64_t slope, std::int64_t length, std::int64_t drop,
             std::uint64_t weight) {
    std::uint64_t* const start = &differences_[origin(slope) + first];
    std::uint64_t* const stop = start + slope * length;
    // A constant run has no far end: its whole weight stands at its one value.
    const std::uint64_t at_stop = slope == 0 ? 0 : weight;
    const std::uint64_t at_start = slope == 0 ? weight * static_cast<std::uint64_t>(length) : weight;
    start[0] -= at_start;
    start[-drop] += at_start;
    stop[0] += at_stop;
    stop[-drop] -= at_stop;
  }

  void add_to(std::span<std::uint64_t> weights);

 private:
  std::int64_t origin(std::int64_t slope) const { return (slope + steepest_) * width_ + steepest_; }

  std::int64_t values_;
  std::int64_t steepest_;
  std::int64_t width_;
  std::vector<std::uint64_t> differences_;
};

}  // namespace safesquares::pairs
