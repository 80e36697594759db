// The census of riders, with any leapers, as a generating function: the sum of q^attackers over the cells.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "census/census_job.hpp"
#include "census/ray_terms.hpp"
#include "polytopes/generating_function.hpp"
#include "polytopes/growing_sum.hpp"

namespace safesquares {

/// No generating function is planned and made in less time.
inline constexpr double least_cones_seconds = 5e-4;

struct GeneratingPlan : Plan<polytopes::GeneratingFunction> {
  polytopes::FunctionSize size;
  /// The function sums over a box of so many axes.
  int dimension = 0;
};

/// There is no plan where `ray_terms` gives none, or for too many rays or dimensions. Its estimate is itself
/// some work, so there is also none if it could not beat a rival that takes so long.
std::optional<GeneratingPlan> plan_generating_function(const CensusJob& job, double seconds_to_beat);

/// For estimates, one part of the chamber stands for so many.
struct TypicalPart {
  std::size_t index;
  double count;
};

/// On the boards of a class, take the growth of the constant from each cell's attackers. The generating
/// function of the box is then the total of these sums, wherever they all hold.
struct GrowingChamber {
  std::size_t parts = 0;
  std::function<polytopes::GrowingSum(std::size_t)> sum_over;
  std::vector<TypicalPart> typical;
};

/// The piece has no hyper-rook. There is no result for too many rays or dimensions.
std::optional<GrowingChamber> growing_chamber(const GrowingRays& rays);

}  // namespace safesquares
