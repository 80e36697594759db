// The methods of a distribution and of the signed counts that have files of their own, and the tables that
// they pass around.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "placements/attack_graph.hpp"
#include "placements/backtracking.hpp"

namespace safesquares {

/// The placements for each number of safe cells. Entries may be zero.
using PlacementCounts = std::map<Integer, Integer>;
/// The cost leaves out the rows that are made of the counts; `rows` says about how many there are.
struct CountsPlan : Plan<PlacementCounts> {
  double rows = 0;
};

/// A plan for the signed counts of domination.hpp.
using SignedPlan = std::optional<Plan<std::vector<Integer>>>;

inline constexpr Features any_distribution = support::any_piece | support::any_board;
inline constexpr Features plane_support = Feature::riders | Feature::planes | support::whole_board;
inline constexpr Features line_support = Feature::riders | Feature::oriented_moves | support::any_board;

/// This closed form applies to a piece that attacks just its axis planes.
std::optional<CountsPlan> plan_plane_distribution(const Problem& problem, const Context& context);
SignedPlan plan_plane_signed_sets(const Problem& problem, const Context& context);
/// This sweep applies to a piece that rides along one or two lines.
std::optional<CountsPlan> plan_line_distribution(const Problem& problem, const Context& context);
SignedPlan plan_line_signed_sets(const Problem& problem, const Context& context);
/// Where the box is too large for that sweep and the cost `otherwise` is hopeless, this throws with that
/// reason. `keeps_safe` is for a distribution.
void refuse_without_lines(const Problem& problem, bool keeps_safe, Cost otherwise, const Context& context);
/// These walks over subsets always apply, but the planning throws for a board that has no graph.
std::optional<CountsPlan> plan_subset_distribution(const Problem& problem, const Context& context);

/// The placements of the problem's pieces that lie within so many given cells.
Integer placements_on(const Integer& cells, const Problem& problem);
/// Along each axis of the grid, replaces the value at i by the i-th difference at 0.
void take_mixed_differences(std::vector<Integer>& values, const Grid& grid, const Context& context);
/// Replaces the coefficients of a polynomial P(x) by those of P(x - 1).
void substitute_x_less_one(std::vector<Integer>& terms, const Context& context);

/// The sets of cells for each number of cells that pieces on them leave safe.
using SafeCounts = std::map<std::size_t, Integer>;
/// The index is the size of the sets.
using SubsetTable = std::vector<SafeCounts>;

/// The counts of p pieces, from a table that ends at the most cells that they can occupy.
PlacementCounts counts_from_table(const SubsetTable& table, const Problem& problem, const Context& context);

/// The rows `least` .. `most` of the table. Those below `split` come from the left side of the identity in
/// subset_distribution.cpp, and the rest from its right side.
struct RowRange {
  std::size_t least = 0;
  std::size_t most = 0;
  /// The split lies from max(least, 1) to most + 1.
  std::size_t split = 1;
};

/// Rows below `least` may be empty.
SubsetTable subset_rows(const AttackGraph& graph, RowRange range, WorkCounter& work);

/// The signed counts of a graph, and the time that they take.
std::vector<Integer> walk_signed_sets(const AttackGraph& graph, WorkCounter& work);
double signed_walk_seconds(const AttackGraph& graph, const Context& context);

}  // namespace safesquares
