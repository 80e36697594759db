// An army's moves, sorted by the line through a cell along which they arrive.
#pragma once

#include <map>
#include <span>

#include "board/army.hpp"

namespace safesquares::armies {

/// For each multiple of a line's step, the kinds that take it.
using KindsByMultiple = std::map<Integer, KindSet>;

struct LineMoves {
  KindsByMultiple riders;
  KindsByMultiple leapers;
};

/// By the line's step, whose coordinates have no common factor. Bit j stands for pieces[j].
std::map<Step, LineMoves> moves_by_line(std::span<const Piece> pieces, int k);

/// What a piece does at some distance from a cell, where the riders `open` are not yet blocked.
struct PieceOnRay {
  /// The kinds that would attack the cell from there.
  KindSet attackers = 0;
  /// The riders that it does not block.
  KindsByMultiple still_open;
};
PieceOnRay piece_on_ray(const KindsByMultiple& open, const Integer& distance);

}  // namespace safesquares::armies
