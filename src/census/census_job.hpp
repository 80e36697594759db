// What every census method is given, and what each offers. Their counts all include the cell itself.
#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "board/board_shape.hpp"
#include "board/moves.hpp"
#include "census/census_plan.hpp"

namespace safesquares {

struct CensusJob : Problem {
  CensusJob(Problem problem, const Context& context);

  /// Whether k N is below 2^63, so that counts of cells can be kept in words.
  bool fits_words() const;
  /// For one small operation on a count, and for keeping one.
  double operation_seconds() const;
  double number_bytes() const;
  /// How many classes of cells the board's reflections and rotations leave.
  double rings() const;

  std::vector<AxisGroup> groups;
  HistogramShape shape;
  int threads;
};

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

/// Adds the plan that `ask(row)` gives for each row of a table that supports the features. Unlike
/// `offered_plans`, it lets a row have several planners, which may look at the plans made so far. A plan
/// without a name takes that of its row. `job` names the work, in case no row supports a feature.
template <typename Result, typename Table, typename Ask>
void add_plans(std::vector<Plan<Result>>& plans, const Table& table, Features present, std::string_view job,
               const Ask& ask) {
  Features supported;
  for (const auto& row : table) {
    supported |= row.supports;
    std::optional<Plan<Result>> plan = row.supports.includes(present) ? ask(row) : std::nullopt;
    if (!plan) continue;
    if (plan->method.empty()) plan->method = row.name;
    plans.push_back(*std::move(plan));
  }
  check_supported(present, supported, job);
}

/// Counts the cells of the board, removed ones included.
inline Integer count_box_cells(const Board& board) { return board.cell_count() + board.holes().size(); }

/// Which cells a map will be asked about: one, or most of them.
struct MapUse {
  std::optional<Cell> only;
  double questions = 1;
};

/// Bounds that hold for every cell.
HistogramShape bound_attackers(const CensusJob& job);

/// ceil(side / 2), for a side that a plan has bounded.
std::size_t half_side(const Integer& side);
/// Of a coordinate from 1: how many cells lie between it and the nearer edge.
Integer edge_distance(const Integer& coordinate, const Integer& side);

/// Each is empty where its method does not apply.
using HistogramPlan = std::optional<Plan<Histogram>>;
using MapPlan = std::optional<Plan<AttackerMap>>;

/// Where all cells have the same attackers: rooks, and every piece on a torus.
std::vector<Plan<Integer>> plan_uniform_counts(const CensusJob& job);
HistogramPlan plan_series_census(const CensusJob& job);
HistogramPlan plan_lines_census(const CensusJob& job);
MapPlan plan_lines_map(const CensusJob& job, const MapUse& use);
HistogramPlan plan_rays_census(const CensusJob& job);
MapPlan plan_rays_map(const CensusJob& job, const MapUse& use);
HistogramPlan plan_planes_census(const CensusJob& job);
MapPlan plan_planes_map(const CensusJob& job, const MapUse& use);
MapPlan plan_flats_map(const CensusJob& job, const MapUse& use);
HistogramPlan plan_prefix_census(const CensusJob& job);
MapPlan plan_prefix_map(const CensusJob& job, const MapUse& use);
HistogramPlan plan_definition_census(const CensusJob& job);
MapPlan plan_definition_map(const CensusJob& job, const MapUse& use);

}  // namespace safesquares
