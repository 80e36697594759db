#include "board/swappable_axes.hpp"

#include <algorithm>

namespace safesquares {

std::vector<SwappableAxes> swappable_axes(std::vector<std::size_t> axes, const std::vector<Integer>& sides,
                                          std::span<const SignedSteps> sums) {
  // An axis is swapped with itself by reversing it.
  const auto keeps = [&](std::size_t axis, std::size_t other) {
    return sides[axis] == sides[other] && std::ranges::all_of(sums, [&](const SignedSteps& sum) {
             return std::ranges::all_of(sum, [&](const auto& term) {
               if (term.first[axis].is_zero() && term.first[other].is_zero()) return true;
               Displacement image = term.first;
               image[other] = term.first[axis];
               image[axis] = axis == other ? Integer(-term.first[axis]) : term.first[other];
               const auto found = sum.find(image);
               return found != sum.end() && found->second == term.second;
             });
           });
  };
  std::vector<SwappableAxes> groups;
  while (!axes.empty()) {
    const std::size_t first = axes.front();
    const auto rest = std::stable_partition(axes.begin() + 1, axes.end(),
                                            [&](std::size_t other) { return keeps(first, other); });
    groups.push_back({{axes.begin(), rest}, keeps(first, first)});
    axes.erase(axes.begin(), rest);
  }
  return groups;
}

}  // namespace safesquares
