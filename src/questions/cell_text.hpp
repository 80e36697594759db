// Cells as users write them.
#pragma once

#include <string_view>
#include <vector>

#include "language/expression.hpp"

namespace safesquares {

/// Reads "3 3 5", "3,3,5", "(3, 3, 5)" or "[3,3,5]", where a coordinate may be a formula; or a chess square,
/// as "d4". The files after z are aa, ab, and so on.
std::vector<Expression> parse_cell(std::string_view text);

/// Reads "a1,h8", "1 1;8 8" or "(1,1),(8,8)". Blank text and "none" have no cells.
std::vector<std::vector<Expression>> parse_cells(std::string_view text);

}  // namespace safesquares
