#include "census/pairs/linear_runs.hpp"

#include <cstdlib>

namespace safesquares::pairs {

RowRuns::RowRuns(const Coverage<std::int32_t>& attackers, std::size_t dimension, const Context& context)
    : census_(*std::max_element(attackers.counts().begin(), attackers.counts().end()) + 1) {
  add_rows(attackers, 0, dimension - 1, 0, context);
}

void RowRuns::add_rows(const Coverage<std::int32_t>& attackers, std::size_t axis, std::size_t last,
                       std::size_t block, const Context& context) {
  context.throw_if_stopped();
  if (axis == last) return add_row(attackers.ends(axis), &attackers.counts()[block]);
  std::int32_t x = 0;
  for (const std::int32_t end : attackers.ends(axis)) {
    for (; x < end; ++x) add_rows(attackers, axis + 1, last, block, context);
    block += attackers.stride(axis);
  }
}

void RowRuns::add_row(std::span<const std::int32_t> ends, const std::int32_t* counts) {
  row_.clear();
  for (const std::int32_t end : ends) row_.resize(end, *counts++);
  for (const std::int32_t attackers : row_) ++census_[attackers];

  starts_.push_back(static_cast<std::uint32_t>(runs_.size()));
  const std::int32_t side = ends.back();
  for (std::int32_t start = 0, end = 1; start < side; start = end++) {
    std::int32_t slope = end < side ? row_[end] - row_[start] : 0;
    if (std::abs(slope) > slope_limit) slope = 0;
    while (end < side && row_[end] - row_[end - 1] == slope) ++end;
    runs_.push_back({row_[start] - std::int64_t{slope} * start, slope, end});
    steepest_ = std::max(steepest_, std::abs(slope));
  }
}

void ProgressionTally::add_to(std::span<std::uint64_t> weights) {
  for (std::int64_t slope = -steepest_; slope <= steepest_; ++slope) {
    std::uint64_t* const sums = &differences_[origin(slope)];
    for (std::int64_t step = 0; step < values_; ++step) {
      const std::int64_t value = slope < 0 ? values_ - 1 - step : step;
      if (slope != 0) sums[value] += sums[value - slope];
      weights[value] += sums[value];
    }
  }
}

}  // namespace safesquares::pairs
