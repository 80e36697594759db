// Proven periods and thresholds of counts, from the structure of a piece. docs/formulas.md has the proofs.
// Each function gives nothing where it has no proof.
#pragma once

#include <optional>

#include "formulas/flats.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::formulas {

/// For n >= from, a count is a polynomial on each class modulo the period. Neither need be the least.
struct Bounds {
  Integer period = 1;
  Integer from = 1;
};

/// A cell that moves as the board grows. From `from` on it is on the board, and on each class modulo the
/// period its coordinates are s n + c, with |c| <= `offset`.
struct CellPath {
  Integer period = 1;
  Integer from = 1;
  Integer offset = 1;
};

/// The degree in n of a cell's attackers.
int attackers_degree(const Geometry& geometry);

/// Of the tuples of a connected graph, whose diameter is at most `path` edges, and whose cycles
/// are sums of those with at most `cycle` edges.
std::optional<Bounds> tuple_bounds(const Geometry& geometry, int path, int cycle);

/// Of the sums over the cells of attackers^m, for m up to `highest`.
std::optional<Bounds> moment_bounds(const Geometry& geometry, int highest, const Context& context);

/// These three are for boxes.
std::optional<Bounds> cell_bounds(const Geometry& geometry, const CellPath& path);
std::optional<Bounds> most_attackers_bounds(const Geometry& geometry);
std::optional<Bounds> fewest_attackers_bounds(const Geometry& geometry);

}  // namespace safesquares::formulas
