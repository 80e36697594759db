// What every census method is given, and what each offers. Their counts all include the cell itself.
#pragma once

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
