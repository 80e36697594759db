// Two peaceful pieces: all pairs of cells, less those that attack each other.
//
// A census gives the latter for any piece. For steps on a box there is a closed sum: a displacement d joins
// prod (n_i - |d_i|) pairs, which is a polynomial in the multiple of a rider's step. A symmetry fixes such a
// pair if it takes d to d or -d, and fixes the pair's midpoint. That leaves one factor for each cycle of its
// axes, so the same sum gives the classes, with even and odd multiples apart.
#include <algorithm>
#include <cmath>
#include <map>

#include "base/integers.hpp"
#include "census/census_plan.hpp"
#include "placements/count/burnside.hpp"
#include "placements/count/methods.hpp"

namespace safesquares {
namespace {

/// Inclusion and exclusion may take a term for each set of riders.
constexpr std::size_t most_summed_riders = 12;

/// A step or all its multiples, counted `times` times, so that each displacement comes once in all.
struct StepTerm {
  Step step;
  bool rides = false;
  int times = 1;
};

Step scaled_step(Step step, const Integer& multiplier, const Integer& divisor) {
  for (Integer& length : step) length = length * multiplier / divisor;
  return step;
}

std::vector<StepTerm> step_terms(const Moves& moves, int k) {
  std::vector<StepTerm> terms;
  std::map<Step, std::map<Integer, int>> by_primitive;
  for (const Step& step : moves.riders()) {
    Integer multiple = 0;
    for (const Integer& length : step) multiple = gcd(multiple, length);
    std::map<Integer, int>& times_of = by_primitive[scaled_step(step, 1, multiple)];
    for (const auto& [other, times] : std::map(times_of)) times_of[lcm(other, multiple)] -= times;
    ++times_of[multiple];
  }
  for (const auto& [primitive, times_of] : by_primitive) {
    for (const auto& [multiple, times] : times_of)
      terms.push_back({scaled_step(primitive, multiple, 1), true, times});
  }
  for (const Step& step : leaps_of(moves, k)) {
    if (std::ranges::count(moves.riders(), step) == 0) terms.push_back({step});
  }
  return terms;
}

/// f(0) + ... + f(count - 1) for a polynomial f, from its differences at 0.
Integer sum_polynomial(const std::function<Integer(std::size_t)>& f, std::size_t degree,
                       const Integer& count) {
  std::vector<Integer> differences;
  while (differences.size() <= degree && differences.size() < count)
    differences.push_back(f(differences.size()));
  Integer sum = 0;
  for (std::size_t order = 0; order < differences.size(); ++order) {
    sum += differences[order] * binomial(count, order + 1);
    for (std::size_t at = differences.size() - 1; at > order; --at) differences[at] -= differences[at - 1];
  }
  return sum;
}

bool keeps_line_of(const Symmetry& symmetry, const std::vector<Integer>& direction) {
  std::vector<Integer> image;
  for (std::size_t axis = 0; axis < direction.size(); ++axis)
    image.emplace_back(direction[symmetry.source[axis]] * (symmetry.reversed[axis] ? -1 : 1));
  return image == direction ||
         std::ranges::equal(image, direction, [](const Integer& x, const Integer& y) { return x == -y; });
}

/// The fixed pairs of cells that differ by the direction, or by any positive multiple if it is ridden.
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
    pairs += sum_polynomial(midpoints, cycles.size(), (last + 2 - first) / 2);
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

}  // namespace

CountPlan plan_pair_sums(const SearchTask& task, const Context& /*context*/) {
  const Board& board = task.problem.board;
  const Moves& moves = task.problem.moves;
  const int k = board.dimension();
  if (!asks_for_few_peaceful(task, 0, 2) || (task.wants.classes && k > most_burnside_dimension))
    return std::nullopt;
  std::vector<StepTerm> terms;
  if (task.problem.p == 2) {
    if (board.is_torus() || !has_only_rays(moves) || moves.riders().size() > most_summed_riders ||
        (moves.has(PartKind::king) && k > most_burnside_dimension)) {
      return std::nullopt;
    }
    terms = step_terms(moves, k);
  }
  std::vector<SymmetryClass> symmetries{{Symmetry::identity(static_cast<std::size_t>(k)), 1}};
  if (task.wants.classes) symmetries = Group(board).classes();
  double numbers = k;
  for (const StepTerm& term : terms)
    numbers += std::min(approximate(count_directions(term.step, k)), 1e100) * k;
  const double limbs = static_cast<double>(bit_length(board.cell_count())) / 64;
  const double operations = numbers * (2.0 * k + static_cast<double>(symmetries.size()));
  return Plan<SearchOutcome>{"pairs",
                             {operations * (2e-7 + 1e-8 * std::pow(limbs, 1.5)), 48 * numbers},
                             [=](const Context& running) {
                               const auto fixed = [&](std::size_t index) {
                                 const Symmetry& symmetry = symmetries[index].member;
                                 if (task.problem.p == 2)
                                   return fixed_peaceful_pairs(task.problem.board, terms, symmetry, running);
                                 return task.problem.p == 1 ? count_fixed_cells(task.problem.board, symmetry)
                                                            : Integer(1);
                               };
                               SearchOutcome outcome;
                               outcome.placements = fixed(0);
                               if (task.wants.classes)
                                 outcome.classes = count_classes(symmetries, *outcome.placements, fixed);
                               return outcome;
                             }};
}

CountPlan plan_pair_census_count(const SearchTask& task, const Context& context) {
  if (!asks_for_few_peaceful(task, 2, 2) || task.wants.classes) return std::nullopt;
  const CensusPlan census = plan_census(task.problem.with_model({}), context);
  return Plan<SearchOutcome>{"pairs", census.cost + Cost{1e-7 * census.shape.entries, 0},
                             [census, cells = task.problem.board.cell_count()](const Context& running) {
                               const Histogram histogram = census.run(running);
                               Integer ordered = 0;
                               for (std::size_t row = 0; row < histogram.size(); ++row) {
                                 running.throw_if_stopped();
                                 ordered += histogram.weights[row] * (cells - histogram.attackers[row]);
                               }
                               SearchOutcome outcome;
                               outcome.placements = ordered / 2;
                               return outcome;
                             }};
}

}  // namespace safesquares
