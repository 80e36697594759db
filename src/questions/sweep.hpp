// Spreads lists and ranges into single questions, in the order piece, k, d, n, p.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "questions/question.hpp"
#include "questions/sweep_lists.hpp"

namespace safesquares {

/// What a question must hold, for a quantity or a command to answer it.
struct Needs {
  enum class Pieces : std::uint8_t {
    unused,    ///< No pieces are placed, or their number is the answer.
    placed,    ///< p is given or follows from the density, and must fit on the board.
    counted,   ///< The same, but p may be too many, or `any`.
    optional,  ///< As `counted` where p or d is given; otherwise there is no p.
  };
  enum class Cells : std::uint8_t {
    all,
    one,    ///< A cell, or a ring that stands for one of its cells.
    rings,  ///< All, or those of the rings that are given.
  };
  /// In each, cells may be removed. An open tour may have a start. For a tiling the pieces are tiles.
  enum class Puzzle : std::uint8_t { none, closed_tour, open_tour, tiling };
  /// False for a limit.
  bool board = true;
  Pieces pieces = Pieces::placed;
  Cells cells = Cells::all;
  /// Whether the pieces may be of several kinds, and whether a coin may place them.
  bool armies = false;
  bool coins = false;
  Puzzle puzzle = Puzzle::none;
};

namespace needs {
inline constexpr Needs limit{.board = false, .pieces = Needs::Pieces::unused};
inline constexpr Needs board{.pieces = Needs::Pieces::unused};
inline constexpr Needs pieces{};
inline constexpr Needs army{.armies = true};
inline constexpr Needs army_or_coin{.armies = true, .coins = true};
inline constexpr Needs closed_tour{.pieces = Needs::Pieces::unused, .puzzle = Needs::Puzzle::closed_tour};
inline constexpr Needs open_tour{.pieces = Needs::Pieces::unused, .puzzle = Needs::Puzzle::open_tour};
inline constexpr Needs tiling{.pieces = Needs::Pieces::unused, .puzzle = Needs::Puzzle::tiling};
}  // namespace needs

/// The model without the rules that have no meaning under these needs.
Model meaningful_part(Model model, Needs needs);

/// Throws `ColumnError` for a list that is missing, or that these needs cannot use: ignoring it would answer
/// another question.
void check_lists_fit(const SweepLists& lists, Needs needs);

/// Questions are made when they are asked for, on any thread. Copies are cheap.
class Sweep {
 public:
  /// Throws `ColumnError` if the lists do not fit the needs, or have no meaning.
  Sweep(SweepLists lists, Needs needs, const Context& context);

  std::size_t size() const;
  /// Throws `ColumnError` if this question has no meaning.
  Question operator[](std::size_t index) const;
  /// What tells the question from the others, as "n = 3"; empty if there is only one.
  std::string label(std::size_t index) const;

 private:
  class Points;
  std::shared_ptr<const Points> points_;
};

}  // namespace safesquares
