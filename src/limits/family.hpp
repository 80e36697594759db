// Helpers for questions about a family of cubes.
#pragma once

#include <string>

#include "board/moves.hpp"
#include "safesquares/limit.hpp"

namespace safesquares {

/// The e in p = floor(d n^e). Throws `InputError` if the piece has no default p.
int piece_count_exponent(const Piece& piece, const Moves& moves, int k);

/// For messages.
std::string brief_fraction(const Rational& value);

}  // namespace safesquares
