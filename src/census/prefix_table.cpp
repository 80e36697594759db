#include "census/prefix_table.hpp"

#include <numeric>

namespace safesquares {
namespace {

std::size_t total_length(const std::vector<PrefixGroup>& groups) {
  std::size_t total = 0;
  for (const PrefixGroup& group : groups) total += group.side * group.axes;
  return total;
}

}  // namespace

MoveFinder::MoveFinder(const Moves& moves, const std::vector<PrefixGroup>& groups)
    : rest_(moves.without({PartKind::axis_planes, PartKind::diagonal_planes})),
      has_rest_(!rest_.orbits().empty()),
      axis_planes_(moves.has(PartKind::axis_planes)),
      diagonal_planes_(moves.has(PartKind::diagonal_planes)),
      side_(groups.front().side),
      sums_(SignedSums::whole(moves.has(PartKind::diagonal_planes) ? total_length(groups) : 0)) {}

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
  if (!has_rest_) return found_;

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

}  // namespace safesquares
