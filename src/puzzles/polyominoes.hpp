// The shapes of tiles, and their names.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "safesquares/tilings.hpp"

namespace safesquares {

/// A polyomino's squares ascend, and their least coordinates are 0.
using Polyomino = std::vector<std::array<int, 2>>;

/// Gives each free polyomino in all its different rotations and reflections. Throws `InputError` below one
/// cell, and `TooLargeError` above ten.
const std::vector<std::vector<Polyomino>>& polyomino_turns(int cells);

/// Returns nothing if the text names no tiles at all.
std::optional<Tiles> tiles_named(std::string_view text);

}  // namespace safesquares
