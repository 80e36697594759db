#pragma once

#include <optional>
#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// A tour visits every cell once. A closed one has three cells or more, and ends one move from its start.
struct TourOptions {
  /// All paths through every cell, whether they could be closed or not.
  bool open = false;
  /// Only the open tours that start here.
  std::optional<Cell> from = {};
  /// Cells that are removed from the board. A piece may pass over them.
  std::vector<Cell> without = {};
};

struct TourCount {
  /// A tour and its reverse count once. A closed tour has no first cell.
  Integer tours;
  /// A tour and its reverse count as two. A one-sided piece may have a tour whose reverse is none, which
  /// counts once in both. With `from`, both numbers are the same.
  Integer directed;
  friend bool operator==(const TourCount&, const TourCount&) = default;
};

// Both take any piece and any board. Two moves that lead to the same cell are one.

TourCount count_tours(const Board& board, const Piece& piece, const TourOptions& options = {},
                      const Context& context = {});

/// The cells of one tour in order, or nothing if there is none. Reaches far larger boards than a count.
/// Throws `TooLargeError` if it can neither find a tour nor prove that there is none.
std::vector<Cell> find_tour(const Board& board, const Piece& piece, const TourOptions& options = {},
                            const Context& context = {});

}  // namespace safesquares
