// A board with one placement on it, and the cells that its pieces attack. It serves any army, with or without
// blocking, and takes a byte for each cell.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "board/move_set.hpp"
#include "board/problem.hpp"

namespace safesquares {

struct PlacedPiece {
  std::size_t kind;
  /// The cell's number in the grid.
  std::int64_t cell;
};

/// `cells` has one for each piece, kind by kind.
std::vector<PlacedPiece> pieces_on(const Problem& army, std::span<const std::int64_t> cells);

/// Each thread needs its own copy.
class ArmyBoard {
 public:
  ArmyBoard(const Problem& army, const Context& context);
  /// The cost of the constructor.
  static Cost cost(const Problem& army);
  /// The time of one call of `place` with the whole army, and of `safe_cells`.
  static double placing_seconds(const Problem& army);

  /// Clears the board, and places the pieces.
  void place(std::span<const PlacedPiece> pieces, const Context& context);

  /// Whether a piece on another cell attacks this one.
  bool attacked(std::int64_t cell) const { return (mark_at(cell) & attacked_mark) != 0; }
  /// A removed cell is never safe.
  bool safe(std::int64_t cell) const { return (mark_at(cell) & unsafe_marks_) == 0; }
  std::int64_t safe_cells() const;

 private:
  static constexpr std::uint8_t occupied_mark = 1;
  static constexpr std::uint8_t attacked_mark = 2;
  static constexpr std::uint8_t removed_mark = 4;

  struct KindMoves {
    /// Under blocking, each of these ends at the first piece.
    std::vector<Ray> blocked_rays;
    std::optional<MoveSet> unblocked;
  };

  std::uint8_t mark_at(std::int64_t cell) const { return marks_[static_cast<std::size_t>(cell)]; }

  Grid grid_;
  std::uint8_t unsafe_marks_;
  std::vector<KindMoves> kinds_;
  std::vector<std::uint8_t> marks_;
  /// The coordinates of the current piece are kept here, since allocating them would take as long as its
  /// rays.
  Point from_;
};

}  // namespace safesquares
