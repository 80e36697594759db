// The shapes of tiles, and their names.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "safesquares/tilings.hpp"

namespace safesquares {

/// Its squares ascend, and their least coordinates are 0.
using Polyomino = std::vector<std::array<int, 2>>;

/// Throws `InputError` below one cell, and `TooLargeError` above ten.
void check_tile_size(const Integer& cells);

/// For each free polyomino, all its different rotations and reflections.
const std::vector<std::vector<Polyomino>>& polyomino_turns(int cells);

/// Returns nothing if the text names no tiles at all.
std::optional<Tiles> tiles_named(std::string_view text);

}  // namespace safesquares
