// The ways to count exact covers, and to find one.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "puzzles/tilings/exact_cover.hpp"

namespace safesquares {

/// The most items that a frontier may hold.
inline constexpr int most_cover_slots = 512;

/// Along a frontier.
Integer sweep_covers(const ExactCover& cover, const Context& context);

/// By a Pfaffian, for dominoes in a plane and for those that a symmetry has folded.
Integer count_planar_matchings(const ExactCover& cover, const Context& context);

struct CoverTally {
  Integer covers;
  Integer classes;
};
/// The twin: lists every cover, and compares it with its images.
CoverTally list_covers(const ExactCover& cover, std::span<const CellMap> symmetries, const Context& context);

// These two give the options of one cover, or nothing if there is none.

/// For options of two items that form a bipartite graph, as dominoes do.
std::optional<std::vector<int>> find_matching(const ExactCover& cover, const Context& context);

/// Throws `TooSlowError` after looking at so many options.
std::optional<std::vector<int>> find_cover(const ExactCover& cover, double most_work, const Context& context);

}  // namespace safesquares
