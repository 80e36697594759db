// Small containers for a frontier that moves over the vertices of a graph, or the items of an exact cover.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace safesquares {

/// Many short lists of numbers, end to end. They are numbered from 0.
class NumberLists {
 public:
  int size() const { return static_cast<int>(starts_.size()) - 1; }
  std::size_t total_length() const { return numbers_.size(); }
  std::span<const int> operator[](int list) const {
    return {numbers_.data() + starts_[list], numbers_.data() + starts_[list + 1]};
  }

  /// Appends a list.
  void add(std::span<const int> list) {
    numbers_.insert(numbers_.end(), list.begin(), list.end());
    starts_.push_back(numbers_.size());
  }

  /// For each number below `bound`, lists in ascending order the lists that hold it.
  NumberLists transposed(int bound) const {
    NumberLists result;
    result.starts_.resize(static_cast<std::size_t>(bound) + 1);
    result.numbers_.resize(numbers_.size());
    for (const int number : numbers_) ++result.starts_[number];
    for (int number = 0; number < bound; ++number) result.starts_[number + 1] += result.starts_[number];
    for (int list = size(); list-- > 0;) {
      for (const int number : (*this)[list]) result.numbers_[--result.starts_[number]] = list;
    }
    return result;
  }

 private:
  std::vector<std::size_t> starts_{0};
  std::vector<int> numbers_;
};

/// Gives each member of a frontier a place in the state, from when it is first met until it is left behind.
class FrontierSlots {
 public:
  static constexpr int none = -1;

  explicit FrontierSlots(int members) : slots_(static_cast<std::size_t>(members), none) {}

  /// Returns `none` for a member outside the frontier.
  int slot_of(int member) const { return slots_[member]; }
  /// The member in each slot, or `none`. There are as many slots as were ever needed at once.
  const std::vector<int>& members() const { return members_; }

  /// Returns the member's slot, which is the first free one if it had none.
  int enter(int member) {
    if (slots_[member] != none) return slots_[member];
    const auto slot = static_cast<int>(std::ranges::find(members_, none) - members_.begin());
    if (slot == std::ssize(members_)) members_.push_back(none);
    members_[slot] = member;
    return slots_[member] = slot;
  }

  void leave(int member) {
    members_[slots_[member]] = none;
    slots_[member] = none;
  }

 private:
  std::vector<int> slots_;
  std::vector<int> members_;
};

}  // namespace safesquares
