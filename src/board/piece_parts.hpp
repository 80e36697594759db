// The insides of a piece, before the dimension is known.
#pragma once

#include <string>

#include "board/moves.hpp"

namespace safesquares {

struct Piece::Parts {
  std::string name;
  Moves moves;
  /// The most coordinates that any step was written with, zeros included.
  std::size_t longest_step = 0;
};

struct PieceAccess {
  using Parts = Piece::Parts;
  static const Parts& parts(const Piece& piece) { return *piece.parts_; }
  static Piece make(Parts parts) { return Piece(std::make_shared<const Parts>(std::move(parts))); }
};

}  // namespace safesquares
