// Counts two peaceful pieces as all pairs of cells, less those that attack each other.
//
// A census gives the latter for any piece. For steps on a box there is a closed sum: a displacement d joins
// prod (n_i - |d_i|) pairs, which is a polynomial in the multiple of a rider's step. A symmetry fixes such a
// pair if it takes d to d or -d, and fixes the pair's midpoint. That leaves one factor for each cycle of its
// axes, so the same sum gives the classes, with even and odd multiples apart.
#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "board/lines.hpp"
#include "census/census_plan.hpp"
#include "placements/count/classes.hpp"
#include "placements/count/counting_plans.hpp"

namespace safesquares {
namespace {

/// Inclusion and exclusion may take a term for each set of riders.
constexpr std::size_t max_summed_riders = 12;

/// Returns terms that count each displacement once, or nothing if they would be too many.
std::optional<std::vector<StepTerm>> pair_terms(const Problem& problem) {
  const Moves& moves = problem.moves;
  const int k = problem.board.dimension();
  if (!(support::steps | Feature::box).includes(problem.features()) ||
      moves.riders().size() > max_summed_riders ||
      (moves.has(PartKind::king) && k > max_burnside_dimension)) {
    return std::nullopt;
  }
  std::vector<StepTerm> terms = step_terms(moves, problem.board, std::size_t{1} << max_summed_riders).value();
  for (Step& step : leaps_of(moves.without({PartKind::leaper}), k))
    terms.push_back({std::move(step), false, 1});
  return terms;
}

bool keeps_line_of(const Symmetry& symmetry, const std::vector<Integer>& direction) {
  std::vector<Integer> image;
  for (std::size_t axis = 0; axis < direction.size(); ++axis)
    image.emplace_back(direction[symmetry.source[axis]] * (symmetry.reversed[axis] ? -1 : 1));
  return image == direction ||
         std::ranges::equal(image, direction, [](const Integer& x, const Integer& y) { return x == -y; });
}

/// Counts the fixed pairs of cells that differ by the direction, or by any positive multiple if it is ridden.
Integer fixed_pairs_along(const Board& board, const std::vector<AxisCycle>& cycles,
                          const std::vector<Integer>& direction, bool rides) {
  const std::vector<Integer>& sides = board.sides();
  Integer last = rides ? board.cell_count() : Integer(1);
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    if (!direction[axis].is_zero()) last = std::min<Integer>(last, (sides[axis] - 1) / abs(direction[axis]));
  }
  Integer pairs = 0;
  for (const std::size_t first : {1U, 2U}) {
    const auto midpoints = [&](std::size_t index) {
      Integer count = 1;
      for (const AxisCycle& cycle : cycles) {
        const Integer room = sides[cycle.first_axis] - (first + 2 * index) * abs(direction[cycle.first_axis]);
        count *= cycle.reverses ? Integer(room % 2) : room;
      }
      return count;
    };
    pairs += sum_over_range(midpoints, cycles.size(), (last + 2 - first) / 2);
  }
  return pairs;
}

Integer fixed_peaceful_pairs(const Board& board, const std::vector<StepTerm>& terms, const Symmetry& symmetry,
                             const Context& context) {
  const std::vector<AxisCycle> cycles = axis_cycles(symmetry);
  Symmetry twice = symmetry;
  for (std::size_t axis = 0; axis < symmetry.source.size(); ++axis) {
    twice.source[axis] = symmetry.source[symmetry.source[axis]];
    twice.reversed[axis] = symmetry.reversed[axis] != symmetry.reversed[symmetry.source[axis]];
  }
  const Integer fixed = count_fixed_cells(board, symmetry);
  Integer ordered = fixed * (fixed - 1) + count_fixed_cells(board, twice) - fixed;
  for (const StepTerm& term : terms) {
    for (const std::vector<Integer>& direction : directions_of(term.step, board.dimension())) {
      context.throw_if_stopped();
      if (keeps_line_of(symmetry, direction))
        ordered -= term.times * fixed_pairs_along(board, cycles, direction, term.rides);
    }
  }
  return ordered / 2;
}

CountPlan plan_pair_sums(const SearchTask& task) {
  const Board& board = task.problem.board;
  const int k = board.dimension();
  const std::vector<SymmetryClass> symmetries = symmetries_to_count(task);
  const auto terms = task.problem.p == 2 ? pair_terms(task.problem) : std::vector<StepTerm>();
  if (symmetries.empty() || !terms) return std::nullopt;
  double numbers = k;
  for (const StepTerm& term : *terms)
    numbers += std::min(approximate(count_directions(term.step, k)), 1e100) * k;
  const double limbs = static_cast<double>(bit_length(board.cell_count())) / 64;
  const double operations = numbers * (2.0 * k + static_cast<double>(symmetries.size()));
  const double each = 4 * seconds_per::allocation + 10 * std::pow(limbs, 1.5) * seconds_per::word_operation;
  const auto run = [=](const Context& running) {
    const auto fixed = [&](std::size_t index) {
      const Symmetry& symmetry = symmetries[index].member;
      if (task.problem.p == 2) return fixed_peaceful_pairs(task.problem.board, *terms, symmetry, running);
      return task.problem.p == 1 ? count_fixed_cells(task.problem.board, symmetry) : Integer(1);
    };
    SearchOutcome outcome;
    outcome.placements = fixed(0);
    if (task.wants.classes) outcome.classes = count_classes(symmetries, *outcome.placements, fixed);
    return outcome;
  };
  return Plan<SearchOutcome>{{}, {operations * each, 48 * numbers}, run};
}

Plan<SearchOutcome> plan_pairs_from_census(const Problem& problem, const Context& context) {
  const CensusPlan census = plan_census(problem.with_model({}), context);
  const auto run = [census, cells = problem.board.cell_count()](const Context& running) {
    const Histogram histogram = census.run(running);
    Integer ordered = 0;
    for (std::size_t row = 0; row < histogram.size(); ++row) {
      running.throw_if_stopped();
      ordered += histogram.weights[row] * (cells - histogram.attackers[row]);
    }
    SearchOutcome outcome;
    outcome.placements = ordered / 2;
    return outcome;
  };
  return {{}, census.cost + Cost{2 * census.bounds.entries * seconds_per::allocation, 0}, run};
}

}  // namespace

CountPlan plan_pair_count(const SearchTask& task, const Context& context) {
  if (task.goal != SearchGoal::peaceful || task.pieces != PieceCount::given || task.problem.p > 2)
    return std::nullopt;
  CountPlan sums = plan_pair_sums(task);
  if (task.problem.p < 2 || task.wants.classes || (sums && sums->cost.seconds < trivial_count_seconds))
    return sums;
  Plan<SearchOutcome> census = plan_pairs_from_census(task.problem, context);
  if (!sums) return census;
  return choose(std::vector{*std::move(sums), std::move(census)}, {}, context);
}

}  // namespace safesquares
