// What the methods for the mean are given, and what they share with each other and with the variance.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "census/census_plan.hpp"
#include "expectation/sums.hpp"

namespace safesquares {

struct MeanJob : CensusJob {
  MeanJob(const Problem& problem, Accuracy accuracy, const Context& context, Cell cell = {},
          const Integer& attacked = 0)
      : CensusJob(problem, context),
        law(PlacementLaw::of(problem, attacked)),
        digits(accuracy.digits),
        only(std::move(cell)) {}

  PlacementLaw law;
  int digits;
  /// For several kinds, the mean may be over this one cell. It is empty for the whole board.
  Cell only;
  /// For one kind, the census is planned once for all methods.
  CensusPlan census = {};
};

inline constexpr Features any_geometry = support::any_piece | support::any_board;
inline constexpr Features regions_support = Feature::planes | Feature::box | Feature::coin;

// A method returns no plan where it does not reach. One whose estimate is itself some work may also decline
// if it could not beat a rival that takes `seconds_to_beat`.

using FractionPlan = std::optional<Plan<Rational>>;
using EnclosurePlan = std::optional<Plan<Real>>;

/// The enclosure has no `Real::exact`; the caller supplies that.
EnclosurePlan plan_moments_mean(const MeanJob& job, double seconds_to_beat, const Context& context);
EnclosurePlan plan_regions_mean(const MeanJob& job, double seconds_to_beat, const Context& context);
FractionPlan plan_polynomial_mean(const MeanJob& job, double seconds_to_beat, const Context& context);
FractionPlan plan_joint_census_mean(const MeanJob& job, double seconds_to_beat, const Context& context);
FractionPlan plan_blocked_mean(const MeanJob& job, double seconds_to_beat, const Context& context);

/// Whether the method "regions" takes the piece and the board, but not so many pieces.
bool too_crowded_for_regions(const MeanJob& job);

/// Plans the mean square of the safe proportion for several kinds without blocking.
Plan<Rational> plan_joint_second_moment(const MeanJob& job);

/// Plans the mean of a power of the safe proportion, from every placement of several kinds.
Plan<Rational> plan_listed_moment(const Problem& army, unsigned order, const Context& context);

/// For several kinds, the method "definition" lists every placement, which only distinct cells allow.
inline bool must_list(const Problem& army, const Context& context) {
  return by_definition(context) && !army.independent();
}

/// Joins a census to the exact sum over it.
Plan<Rational> plan_exact_sum(const CensusPlan& census, const PlacementLaw& law, int order,
                              const Context& context);

/// The safe proportion where no census is needed to see that every placement has it: 1 without pieces, and 0
/// with too many to miss any cell's attackers. It is empty for a coin, and when a method is forced.
std::optional<Rational> certain_share(const HistogramBounds& bounds, const PlacementLaw& law,
                                      const Context& context);

/// Gives the plan's fraction as a value: as itself if `exact`, and otherwise as a number to enclose.
Plan<Value> as_value(Plan<Rational> plan, bool exact);

inline Plan<Value> plan_known_value(const Rational& value, bool exact) {
  return as_value({"known", {}, [value](const Context& /*running*/) { return value; }}, exact);
}

/// A mean over several kinds needs only one cell of each class under the symmetries. This visits those cells,
/// with weights that add up to N. The worker's number is below `context.threads()`.
void for_each_cell_class(
    const MeanJob& job, const Context& context,
    const std::function<void(std::size_t worker, const Cell&, const Integer& weight)>& visit);
double count_cell_classes(const MeanJob& job);

/// Maps each set of kinds to the number of cells that admit exactly those.
using CellClasses = std::map<KindSet, std::int64_t>;

/// Counts the placements of an army in which each cell admits only some kinds. It keeps binomials from one
/// count to the next, so each thread needs its own.
class RestrictedPlacements {
 public:
  /// Counts the placements of counts[j] pieces of each kind j on distinct cells.
  Integer count(const CellClasses& classes, std::span<const std::int64_t> counts, const Context& context);

 private:
  std::map<std::pair<std::int64_t, std::int64_t>, Integer> binomials_;
};

Cost restricted_placements_cost(const CellClasses& classes, std::span<const std::int64_t> counts);

}  // namespace safesquares
