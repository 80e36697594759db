// A placement as a picture, in plain text or for `--plot`.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/queries/command.hpp"
#include "board/problem.hpp"
#include "safesquares/context.hpp"

namespace safesquares {

/// A larger board is not worth drawing.
inline constexpr int most_drawn_cells = 10000;

/// A safe cell and an attacked cell. The rest come in pairs: a piece, and the same on a safe cell. Letters
/// are for the kinds of an army.
inline constexpr std::string_view cell_signs = "o.#@AaBbCcDdEeFfGgHhIiJjKkLlMmNnPpQqRrSsTtUuVvWwXxYyZz";

/// One of `cell_signs` for each cell, the last coordinate varying fastest. Takes N steps for each piece.
std::string placement_signs(const Problem& problem, std::span<const Cell> pieces, const Context& context);

/// The pieces come kind by kind.
std::string army_signs(const Problem& army, std::span<const Cell> pieces, const Context& context);

/// As "R line-rook, N knight".
std::string letters_legend(const Problem& army);

/// `placement_picture` has a board for each record that holds its `placement_signs` in this column.
inline constexpr std::string_view signs_column = "signs";
/// An army's records have its `letters_legend` here.
inline constexpr std::string_view letters_column = "letters";
inline constexpr Picture placement_picture{Picture::Kind::attacked_cells, "cell", signs_column};

/// As a chess diagram: the first coordinate runs across and the second upward. Further ones number the
/// panels, which stand side by side. A line under the board explains the signs.
std::string draw_placement(const Problem& problem, std::span<const Cell> pieces, const Context& context);
std::string draw_army(const Problem& army, std::span<const Cell> pieces, const Context& context);

}  // namespace safesquares
