// Helpers for questions about a family of boards.
#pragma once

#include <string>

#include "board/moves.hpp"
#include "safesquares/limit.hpp"

namespace safesquares {

/// p grows like n to this power. Throws `InputError` if the family does not say how many pieces there are.
int piece_count_exponent(const CubeFamily& family, const Piece& piece, const Moves& moves);

/// Whether every side is n itself.
bool has_cubes(const CubeFamily& family);

/// For messages.
std::string brief_fraction(const Rational& value);

}  // namespace safesquares
