// The structure of a piece, from which methods are chosen. Nothing past this point looks at a name.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "safesquares/piece.hpp"

namespace safesquares {

/// The nonzero coordinates of a step, positive and ascending. It stands for all its sign changes and
/// permutations, padded with zeros.
using Step = std::vector<Integer>;

/// The displacements that a function accepts.
struct PredicateMoves {
  Piece::Predicate reaches;
  /// No coordinate of a move is larger. Empty if the caller did not say.
  std::optional<std::int64_t> reach;
};

/// The union of these displacements. No list repeats a step.
struct Moves {
  std::vector<Step> riders;   ///< Every multiple of the step. The line-rook is {1}, the line-bishop {1, 1}.
  std::vector<Step> leapers;  ///< The step once.
  bool king = false;          ///< No coordinate is over 1.
  bool axis_planes = false;   ///< Some coordinate is zero: the hyper-rook.
  bool diagonal_planes = false;  ///< Some signed sum of the coordinates is zero: the hyper-bishop.
  std::vector<PredicateMoves> predicates;
};

/// The piece in k dimensions, simplified: at k = 2 planes become riders, and a step that another part
/// covers is dropped. Throws `InputError` when a step has more than k coordinates.
Moves moves_of(const Piece& piece, int k);

/// False for a piece with planes or predicates.
bool has_only_rays(const Moves& moves);

/// The leapers' steps, and a king's as the leapers 1, 1:1, 1:1:1 and so on, along up to `axes` axes.
std::vector<Step> leaps_of(const Moves& moves, int axes);

/// Which halves of a queen a piece has; at least one is set.
struct QueenParts {
  bool rook = false;
  bool bishop = false;
};

/// Set when the moves are exactly a line-rook's, a line-bishop's or a line-queen's.
std::optional<QueenParts> as_line_piece(const Moves& moves);
/// Set when the moves are exactly a hyper-rook's, a hyper-bishop's or a hyper-queen's, so k >= 3.
std::optional<QueenParts> as_hyper_piece(const Moves& moves);

/// The exponent of n in the default p in k dimensions, if the piece has one.
std::optional<int> default_p_exponent(const Moves& moves, int k);

/// 1 for a step that passes over no cell of its line.
Integer step_gcd(const Step& step);
/// How many displacements a step stands for in k dimensions.
Integer count_directions(const Step& step, int k);
/// Those displacements, each with k coordinates. The caller bounds their number.
std::vector<std::vector<Integer>> directions_of(const Step& step, int k);

}  // namespace safesquares
