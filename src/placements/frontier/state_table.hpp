// The states after one step, in a hash table that adds up the weights of equal ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "placements/frontier/memory_budget.hpp"
#include "placements/frontier/records.hpp"

namespace safesquares {

/// Its high bits depend on all bits of the word.
inline std::uint64_t spread_bits(std::uint64_t word) {
  word *= 0x9E3779B97F4A7C15;
  return (word ^ word >> 32U) * 0xD6E8FEB86659FD93;
}

/// Continues the paths of the record `from`.
struct SweepMove {
  const std::uint64_t* from;
  std::uint32_t degree;
  std::size_t mark;
};

class StateTable {
 public:
  using Word = std::uint64_t;

  StateTable(const RecordLayout& layout, MemoryBudget& budget) : layout_(layout), budget_(&budget) {}

  /// Empties the table, for about so many states with counts of so many limbs.
  void reset(std::size_t expected, std::size_t limbs);
  const RecordLayout& layout() const { return layout_; }
  Records records() const { return {records_.data(), size_, stride_}; }
  /// Whether a count has outgrown its limbs, so that the table's counts are wrong.
  bool overflowed() const { return overflowed_; }

  /// The states that the moves lead to lie end to end.
  void add(std::span<const SweepMove> moves, const Word* states);

 private:
  /// A size of 0 is read from the layout.
  template <std::size_t StateWords>
  void add_to_states_of(std::span<const SweepMove> moves, const Word* states);
  template <std::size_t StateWords, std::size_t Limbs, bool Graded>
  void add_single_terms(std::span<const SweepMove> moves, const Word* states);
  void merge_terms(Word* to, const Word* from, std::uint64_t lowest, std::size_t terms);
  void add_terms(Word* to, const Word* from, std::size_t terms);
  void keep_better_marks(Word* to, const SweepMove& move, bool better) const;
  void check_degree_limit() const;
  void clear_slots(std::size_t slots);
  void make_room(std::size_t states);

  RecordLayout layout_;
  MemoryBudget* budget_;
  ChargedArray<Word> records_;
  /// 0, or the number of a record from 1.
  ChargedArray<std::uint32_t> slots_;
  std::size_t slot_mask_ = 0;
  std::size_t stride_ = 0;
  std::size_t size_ = 0;
  bool overflowed_ = false;
};

}  // namespace safesquares
