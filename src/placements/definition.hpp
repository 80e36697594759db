// What the methods named `definition` share: every placement is listed, and every cell is tested against
// every piece.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "board/attack_table.hpp"
#include "board/problem.hpp"

namespace safesquares {

/// A list of cells, by their numbers in the grid.
using CellList = std::vector<std::int64_t>;
using PlacementVisitor = std::function<void(const CellList& cells, const std::vector<Point>& pieces)>;

/// Visits each ascending list of p cells if they are `distinct`, and otherwise each list of p cells.
void for_each_placement(const Grid& grid, const Integer& p, bool distinct, const PlacementVisitor& visit);
/// The cost of visiting 2^placement_bits placements, and counting the safe cells of each.
Cost listing_cost(const Problem& problem, double pieces, double placement_bits);

std::int64_t count_safe_cells(const AttackTable& table, std::span<const Point> pieces,
                              const Context& context);
/// The time of one call of `count_safe_cells`.
double safe_cells_seconds(const Board& board, double pieces);

}  // namespace safesquares
