// A piece's moves on a torus, as a signed sum of cosets. The displacements form a group, in which a rider's
// line or a hyper piece's plane is a subgroup, and a leap is a coset of one member. Sides may have any size.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/lattice.hpp"
#include "base/parallel.hpp"
#include "board/moves.hpp"
#include "safesquares/board.hpp"

namespace safesquares {

/// A subgroup is kept as the lattice of all displacements that wrap into it, and the offset is reduced by
/// that, so equal cosets have equal numbers. The sides must outlive the coset.
class Coset {
 public:
  /// On a torus the positive multiples of a step come round to all the others, so every part is a coset.
  Coset(std::span<const Integer> sides, Part part);
  static Coset origin(std::span<const Integer> sides) { return {sides, {Displacement(sides.size())}}; }
  static Coset whole(std::span<const Integer> sides) {
    return {sides, Lattice<Integer>::whole(sides.size()), Displacement(sides.size())};
  }

  /// Gives every member of this coset, less any member of the other.
  Coset minus(const Coset& other) const;
  /// Gives the intersection, if they share a member.
  std::optional<Coset> meet(const Coset& other) const;
  Integer size() const;

  friend bool operator<(const Coset& left, const Coset& right) {
    const auto [one, other] = std::ranges::mismatch(left.offset_, right.offset_);
    return one != left.offset_.end() ? *one < *other : left.subgroup_ < right.subgroup_;
  }

 private:
  Coset(std::span<const Integer> sides, Lattice<Integer> subgroup, Displacement offset);
  bool is_point() const;

  std::span<const Integer> sides_;
  Lattice<Integer> subgroup_;
  Displacement offset_;
};

/// A function on the torus: each coset adds its number to its members.
using CosetSum = std::map<Coset, Integer>;

template <typename Key>
void add_coefficient(std::map<Key, Integer>& sum, const Key& key, const Integer& coefficient) {
  const auto entry = sum.try_emplace(key).first;
  entry->second += coefficient;
  if (entry->second.is_zero()) sum.erase(entry);
}

/// Calls `use(entry's value, intersection)` for each entry that meets the coset. It may change the map.
template <typename Value, typename Use>
void for_each_meeting(const std::map<Coset, Value>& entries, const Coset& coset, const Context& context,
                      Use use) {
  constexpr std::size_t task_length = 64;
  std::vector<const std::pair<const Coset, Value>*> listed;
  listed.reserve(entries.size());
  for (const auto& entry : entries) listed.push_back(&entry);
  std::vector<std::optional<std::pair<Value, Coset>>> met(listed.size());
  parallel_for(context, (listed.size() + task_length - 1) / task_length, [&](std::size_t task) {
    for (std::size_t at = task * task_length; at < std::min((task + 1) * task_length, listed.size()); ++at) {
      if (auto common = listed[at]->first.meet(coset))
        met[at].emplace(listed[at]->second, *std::move(common));
    }
  });
  for (const auto& meeting : met) {
    if (meeting) use(meeting->first, meeting->second);
  }
}

/// The sum is 1 on the moves and on the zero displacement, and 0 elsewhere. There is no predicate, and the
/// board outlives the sum.
CosetSum move_indicator(const Board& torus, const Moves& moves, const Context& context);
Integer sum_over_torus(const CosetSum& function);

/// Estimates how many subspaces the piece's planes meet in, themselves included.
double count_flats(const Moves& moves, int k);

}  // namespace safesquares
