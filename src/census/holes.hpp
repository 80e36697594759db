// The census methods that need no symmetry of the board, and so serve boards with removed cells.
#pragma once

#include "census/census_job.hpp"

namespace safesquares {

HistogramPlan plan_convolution_census(const CensusJob& job);
MapPlan plan_convolution_map(const CensusJob& job, const MapUse& use);

/// This is the method "corrected" for rooks of any dimension. Its cost does not grow with the sides.
HistogramPlan plan_corrected_rook_census(const CensusJob& job);
MapPlan plan_corrected_rook_map(const CensusJob& job, const MapUse& use);

/// Both decline a board without holes. They plan the whole board by the dispatcher in census_plan.cpp, which
/// passes itself in.
struct WholeBoardPlanners {
  Plan<Histogram> (*census)(const CensusJob&);
  Plan<AttackerMap> (*map)(const CensusJob&, const MapUse&);
};
HistogramPlan plan_corrected_census(const CensusJob& job, WholeBoardPlanners planners);
MapPlan plan_corrected_map(const CensusJob& job, const MapUse& use, WholeBoardPlanners planners);

}  // namespace safesquares
