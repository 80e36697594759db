// Pieces of several kinds on one board. Pieces of one kind are alike.
#pragma once

#include <cstdint>
#include <vector>

#include "board/moves.hpp"
#include "safesquares/board.hpp"
#include "safesquares/model.hpp"

namespace safesquares::armies {

/// A set of kinds, a bit for each.
using KindSet = std::uint32_t;
inline constexpr std::size_t most_kinds = 12;

struct Kind {
  Piece piece;
  std::int64_t count = 0;
};

struct Army {
  /// Throws `InputError` if the pieces do not fit, or blocking has no meaning, and `TooLargeError` from 2^62
  /// cells on.
  Army(Board on, std::vector<Kind> all_kinds, const Model& rules, bool blocked);

  std::int64_t total() const;
  std::vector<std::int64_t> counts() const;
  KindSet all() const { return (KindSet{1} << kinds.size()) - 1; }

  Board board;
  std::vector<Kind> kinds;
  Model model;
  /// A rider attacks up to the first occupied cell among its steps, that one included.
  bool blocking;
};

/// The moves with none dropped as redundant: a dabbaba's step lies on a rook's line, but jumps a blocker. A
/// king is spelled out as leapers.
Moves steps_of(const Piece& piece, int k);

/// Throws `InputError` where blocking has no meaning.
void check_blocking(const Piece& piece, int k, bool torus, const Model& model);

/// The directions of a step, less most of those that leave a box from every cell, as any does along a side
/// of 1. On a torus all are kept.
std::vector<std::vector<Integer>> fitting_directions(const Step& step, const Board& board);
double count_fitting_directions(const Step& step, const Board& board);

}  // namespace safesquares::armies
