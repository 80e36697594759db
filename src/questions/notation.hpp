// Armies and cells as users write them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "language/expression.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

struct ArmyPart {
  Piece piece;
  /// The count may use n and k.
  Expression count;
};

/// Reads "rook=4,bishop=n/2", or the same with spaces for commas.
std::vector<ArmyPart> parse_army(std::string_view text);

/// Writes an army as "line-rook=4 line-bishop=n/2". With bindings, the counts are numbers.
std::string army_name(const std::vector<ArmyPart>& army, const Bindings* bindings = nullptr);

/// Reads "3 3 5", "3,3,5", "(3, 3, 5)" or "[3,3,5]", where a coordinate may be a formula; or a chess square,
/// as "d4". The files after z are aa, ab, and so on.
std::vector<Expression> parse_cell(std::string_view text);

/// Reads "a1,h8", "1 1;8 8" or "(1,1),(8,8)". Blank text and "none" have no cells.
std::vector<std::vector<Expression>> parse_cells(std::string_view text);

/// Evaluates the coordinates. It does not check that the cell is on any board.
Cell evaluate_cell(const std::vector<Expression>& coordinates, const Bindings& bindings,
                   const Context& context);

}  // namespace safesquares
