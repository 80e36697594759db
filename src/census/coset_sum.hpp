// A piece's moves on a torus, as a signed sum of cosets. The displacements form a group, in which a rider's
// line or a hyper piece's plane is a subgroup, and a leap is a coset of one member.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/parallel.hpp"
#include "board/moves.hpp"
#include "census/coset.hpp"
#include "safesquares/board.hpp"

namespace safesquares {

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

/// 1 on the moves and on the zero displacement, and 0 elsewhere. There is no predicate, and the board
/// outlives the sum.
CosetSum move_indicator(const Board& torus, const Moves& moves, const Context& context);
Integer sum_over_torus(const CosetSum& function);

/// How many lines, planes and leaps the moves have, for estimates.
struct MoveCounts {
  double lines = 0;
  double planes = 0;
  double leaps = 0;
  /// About how many subspaces the planes meet in, themselves included.
  double flats = 0;
};

MoveCounts count_move_parts(const Moves& moves, int k);

}  // namespace safesquares
