// Largest matchings in a graph whose vertices have two colours, and whose edges join different colours.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "safesquares/context.hpp"

namespace safesquares {

/// An edge is its two vertices, which are numbered from 0.
using MatchingEdge = std::array<int, 2>;

/// The indices of edges that meet every vertex once, in the order of their first vertices. The result is
/// empty if there is no such matching. Earlier edges are tried first, so their order decides which one is
/// found.
std::optional<std::vector<int>> perfect_matching(int vertices, std::span<const MatchingEdge> edges,
                                                 const Context& context);

/// Says for each vertex whether it lies in a largest set without an edge, which by König's theorem follows
/// from a largest matching. Of all such sets, it is the one with the fewest vertices of the first colour.
std::vector<bool> largest_independent_set(const std::vector<bool>& has_first_colour,
                                          std::span<const MatchingEdge> edges, const Context& context);

}  // namespace safesquares
