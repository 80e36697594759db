// What every census method is given, and what each offers. Their counts all include the cell itself; the
// own-cell rule is applied afterwards.
#pragma once

#include <algorithm>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

#include "base/histogram.hpp"
#include "base/plan.hpp"
#include "board/board.hpp"
#include "board/problem.hpp"

namespace safesquares {

/// A problem, with what the methods for cells and for pairs of cells need to know before they run.
struct CensusJob : Problem {
  CensusJob(Problem problem, const Context& context);

  /// The features of the board and of the moves. A census depends on no others.
  Features attack_features() const { return features_of(board) | moves.features(); }
  /// Gives `bounds` under the model's own-cell rule.
  HistogramBounds model_bounds() const;
  /// Whether k N is below 2^63, so that counts of cells can be kept in words.
  bool fits_words() const;
  /// The seconds that one small operation on a count takes.
  double operation_seconds() const;
  /// The bytes that one count takes.
  double number_bytes() const;
  /// About how many classes of cells the symmetries of the whole board leave. The count stops at 1e300.
  double rings() const;
  /// The gcd of the sides.
  Integer common_divisor() const;

  std::vector<AxisGroup> groups;
  /// These bounds hold for every cell, on any board and for any piece.
  HistogramBounds bounds;
  /// Estimates of memory need the number of threads.
  int threads;
};

/// Gives the attackers of any cell of the board quickly. Several threads may call it at once.
using AttackerMap = std::function<Integer(const Cell&)>;

/// Says which cells a map will be asked about: one, or most of them.
struct MapUse {
  std::optional<Cell> only;
  double questions = 1;
};

// The methods, in the order of the table in census_plan.cpp. That table says which features each supports,
// and a method returns no plan where it still does not apply.

using HistogramPlan = std::optional<Plan<Histogram>>;
using MapPlan = std::optional<Plan<AttackerMap>>;
/// Where all cells have the same number of attackers, a method need only find that.
using UniformPlan = std::optional<Plan<Integer>>;

/// The board has no removed cells.
UniformPlan plan_closed_count(const CensusJob& job);
HistogramPlan plan_series_census(const CensusJob& job);
HistogramPlan plan_lines_census(const CensusJob& job);
MapPlan plan_lines_map(const CensusJob& job, const MapUse& use);
HistogramPlan plan_planes_census(const CensusJob& job);
MapPlan plan_planes_map(const CensusJob& job, const MapUse& use);
UniformPlan plan_torus_planes(const CensusJob& job);
MapPlan plan_flats_map(const CensusJob& job, const MapUse& use);
HistogramPlan plan_faces_census(const CensusJob& job);
MapPlan plan_faces_map(const CensusJob& job, const MapUse& use);
UniformPlan plan_torus_cosets(const CensusJob& job);
HistogramPlan plan_rays_census(const CensusJob& job);
MapPlan plan_rays_map(const CensusJob& job, const MapUse& use);
HistogramPlan plan_cones_census(const CensusJob& job, double seconds_to_beat);
HistogramPlan plan_prefix_census(const CensusJob& job);
MapPlan plan_prefix_map(const CensusJob& job, const MapUse& use);
UniformPlan plan_torus_subgroups(const CensusJob& job);
UniformPlan plan_torus_residues(const CensusJob& job);

/// Counts the other cells on a cell's k axis lines, removed ones included.
Integer line_rook_reach(const Board& board);

/// Counts all cells but those that differ from a given one in every coordinate, removed ones included.
Integer hyper_rook_attackers(const Board& board);

/// Whether some cell has room for the step.
bool fits_board(const Displacement& step, const std::vector<Integer>& sides);

/// Whether the piece is a line-bishop or a line-queen, and the sides are equal.
bool is_line_bishop_on_cube(const CensusJob& job);

/// Returns ceil(side / 2), for a side that a plan has bounded.
std::size_t half_side(const Integer& side);

/// Counts the cells between a coordinate, from 1, and the nearer edge.
Integer edge_distance(const Integer& coordinate, const Integer& side);

/// The time that a method must beat to be chosen over these plans. It is infinite if that method is forced,
/// and 0 if another is.
template <typename Result>
double rival_seconds(const std::vector<Plan<Result>>& plans, std::string_view method,
                     std::span<const std::string_view> methods, const Context& context) {
  double least = std::numeric_limits<double>::infinity();
  if (const auto forced = forced_method(context, methods)) return *forced == method ? least : 0;
  for (const Plan<Result>& plan : plans) {
    if (plan.method != "definition" && plan.cost.bytes <= static_cast<double>(context.max_memory()))
      least = std::min(least, plan.cost.seconds);
  }
  return least;
}

}  // namespace safesquares
