// Counts two peaceful pieces as all pairs of cells, less those that attack each other.
//
// A census gives the latter for any piece. For steps on a box there is a closed sum: a displacement d joins
// prod (n_i - |d_i|) pairs, which is a polynomial in the multiple of a rider's step. A symmetry fixes such a
// pair if it takes d to d or -d, and fixes the pair's midpoint. That leaves one factor for each cycle of its
// axes, so the same sum gives the classes, with even and odd multiples apart. A leap along an axis
// that wraps is two displacements of the box, one each way round.
#include <algorithm>
#include <cmath>
#include <set>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/lines.hpp"
#include "census/census_plan.hpp"
#include "placements/changed_moves.hpp"
#include "placements/count/classes.hpp"
#include "placements/count/counting_plans.hpp"

namespace safesquares {
namespace {

/// Inclusion and exclusion may take a term for each set of riders.
constexpr std::size_t max_summed_riders = 12;

/// A displacement, or all its positive multiples, counted so many times.
struct PairTerm {
  Displacement direction;
  bool rides = false;
  Integer times = 1;
};

/// At most how many terms `pair_terms` makes. Returns nothing where the sum does not apply.
std::optional<double> count_pair_terms(const Problem& problem) {
  const Moves moves = in_both_senses(problem.moves);
  const int k = problem.board.dimension();
  const auto wrapping = std::ranges::count(problem.board.wraps(), true);
  std::vector<Step> ridden = moves.riders();
  for (Displacement& ray : moves.steps(PartKind::oriented_ray)) {
    if (ray > opposite(ray)) ridden.push_back(std::move(ray));
  }
  // Lines that wrap cross each other again.
  if (!has_only_rays(moves) || !problem.board.holes().empty() || (wrapping > 0 && !ridden.empty()) ||
      ridden.size() > max_summed_riders || (moves.has(PartKind::king) && k > max_burnside_dimension)) {
    return std::nullopt;
  }
  const auto long_steps = std::ranges::count_if(ridden, [](const Step& step) { return step_gcd(step) > 1; });
  const PartCounts parts = count_parts(moves, k);
  return 2 * parts.lines * std::exp2(long_steps) +
         parts.leaps * std::exp2(std::min<double>(static_cast<double>(wrapping), 100));
}

/// Adds the differences of cells that a leap joins. Its axes before `axis` are settled.
void add_differences(const Board& board, Displacement leap, std::size_t axis, std::set<Displacement>& found) {
  while (axis < leap.size() && (!board.wraps()[axis] || (leap[axis] %= board.sides()[axis]).is_zero()))
    ++axis;
  if (axis == leap.size()) {
    if (leap > opposite(leap)) found.insert(std::move(leap));
    return;
  }
  add_differences(board, leap, axis + 1, found);
  leap[axis] -= leap[axis].sign() * board.sides()[axis];
  add_differences(board, std::move(leap), axis + 1, found);
}

/// The terms count once each displacement that joins two pieces, or else its opposite.
std::vector<PairTerm> pair_terms(const Problem& problem, const Context& context) {
  const Moves moves = in_both_senses(problem.moves);
  const int k = problem.board.dimension();
  std::set<Displacement> leaps;
  for (Part& leap : parts_of(moves.without({PartKind::rider, PartKind::oriented_ray}), k, context)) {
    context.throw_if_stopped();
    add_differences(problem.board, std::move(leap.offset), 0, leaps);
  }
  std::vector<PairTerm> terms;
  const std::vector<RiddenLine> lines = ridden_lines(moves, k);
  for (const RiddenLine& line : lines) {
    const auto multiples = signed_multiples(line.ahead, std::size_t{1} << max_summed_riders).value();
    for (const auto& [multiple, times] : multiples) {
      terms.push_back({line.direction, true, times});
      for (Integer& length : terms.back().direction) length *= multiple;
    }
  }
  for (const Displacement& leap : leaps) {
    Displacement direction = leap;
    const Integer multiple = make_primitive(direction);
    const auto line = std::ranges::lower_bound(lines, direction, {}, &RiddenLine::direction);
    const auto divides = [&](const Integer& ridden) { return multiple % ridden == 0; };
    if (line == lines.end() || line->direction != direction || std::ranges::none_of(line->ahead, divides))
      terms.push_back({leap});
  }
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

Integer fixed_peaceful_pairs(const Board& board, const std::vector<PairTerm>& terms, const Symmetry& symmetry,
                             const Context& context) {
  const std::vector<AxisCycle> cycles = axis_cycles(symmetry);
  Symmetry twice = symmetry;
  for (std::size_t axis = 0; axis < symmetry.source.size(); ++axis) {
    twice.source[axis] = symmetry.source[symmetry.source[axis]];
    twice.reversed[axis] = symmetry.reversed[axis] != symmetry.reversed[symmetry.source[axis]];
  }
  const Integer fixed = count_fixed_cells(board, symmetry);
  Integer pairs = (fixed * (fixed - 1) + count_fixed_cells(board, twice) - fixed) / 2;
  for (const PairTerm& term : terms) {
    context.throw_if_stopped();
    if (keeps_line_of(symmetry, term.direction))
      pairs -= term.times * fixed_pairs_along(board, cycles, term.direction, term.rides);
  }
  return pairs;
}

CountPlan plan_pair_sums(const SearchTask& task) {
  const Board& board = task.problem.board;
  const int k = board.dimension();
  const std::vector<SymmetryClass> symmetries = symmetries_to_count(task);
  const std::optional<double> term_count = task.problem.p == 2 ? count_pair_terms(task.problem) : 0;
  if (symmetries.empty() || !term_count) return std::nullopt;
  const double numbers = (1 + *term_count) * k;
  const double limbs = static_cast<double>(bit_length(board.cell_count())) / 64;
  const double operations = numbers * (2.0 * k + static_cast<double>(symmetries.size()));
  const double each = 4 * seconds_per::allocation + 10 * std::pow(limbs, 1.5) * seconds_per::word_operation;
  const auto run = [=](const Context& running) {
    const auto terms = task.problem.p == 2 ? pair_terms(task.problem, running) : std::vector<PairTerm>();
    const auto fixed = [&](std::size_t index) {
      const Symmetry& symmetry = symmetries[index].member;
      if (task.problem.p == 2) return fixed_peaceful_pairs(task.problem.board, terms, symmetry, running);
      return task.problem.p == 1 ? count_fixed_cells(task.problem.board, symmetry) : Integer(1);
    };
    SearchOutcome outcome;
    outcome.placements = fixed(0);
    if (task.wants.classes) outcome.classes = count_classes(symmetries, *outcome.placements, fixed);
    return outcome;
  };
  return Plan<SearchOutcome>{{}, {operations * each, 48 * numbers}, run};
}

Plan<Integer> plan_pairs_from_census(const Problem& problem, const Context& context) {
  const CensusPlan census = plan_census(with_mutual_attack(problem).with_model({}), context);
  const auto run = [census, cells = problem.board.cell_count()](const Context& running) {
    const Histogram histogram = census.run(running);
    Integer ordered = 0;
    for (std::size_t row = 0; row < histogram.size(); ++row) {
      running.throw_if_stopped();
      ordered += histogram.weights[row] * (cells - histogram.attackers[row]);
    }
    return Integer(ordered / 2);
  };
  return {{}, census.cost + Cost{2 * census.bounds.entries * seconds_per::allocation, 0}, run};
}

}  // namespace

CountPlan plan_pair_count(const SearchTask& task, const Context& context) {
  if (task.goal != SearchGoal::peaceful || task.pieces != PieceCount::given || task.problem.p > 2)
    return std::nullopt;
  CountPlan sums = plan_pair_sums(task);
  if (task.problem.p < 2 || (sums && (task.wants.classes || sums->cost.seconds < trivial_count_seconds)))
    return sums;
  CountPlan census = with_peaceful_classes(task, plan_pairs_from_census(task.problem, context), context);
  if (!sums || !census) return census;
  return choose(std::vector{*std::move(sums), *std::move(census)}, {}, context);
}

}  // namespace safesquares
