// Armies as users write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/expression.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

struct ArmyPart {
  Piece piece;
  /// May use n and k.
  Expression count;
};

/// Reads "rook=4,bishop=n/2", or the same with spaces for commas.
std::vector<ArmyPart> parse_army(std::string_view text);

/// As "line-rook=4 line-bishop=n/2". With bindings, the counts are numbers.
std::string army_name(const std::vector<ArmyPart>& army, const Bindings* bindings = nullptr);

}  // namespace safesquares
