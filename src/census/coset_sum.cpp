#include "census/coset_sum.hpp"

#include <cmath>

#include "base/integers.hpp"
#include "census/torus.hpp"

namespace safesquares {
namespace {

/// The plane in which the coordinates, with the minus signs of this bit set after the first, add up to zero.
std::vector<Displacement> steps_in_diagonal_plane(std::size_t k, std::size_t signs) {
  std::vector<Displacement> steps(k - 1, Displacement(k));
  for (std::size_t axis = 1; axis < k; ++axis) {
    steps[axis - 1][0] = (signs >> (axis - 1) & 1U) == 0 ? -1 : 1;
    steps[axis - 1][axis] = 1;
  }
  return steps;
}

std::vector<Displacement> steps_in_axis_plane(std::size_t k, std::size_t fixed_axis) {
  std::vector<Displacement> steps(k, Displacement(k));
  for (std::size_t axis = 0; axis < k; ++axis) steps[axis][axis] = axis == fixed_axis ? 0 : 1;
  return steps;
}

/// Their union is the moves, and the zero displacement.
std::vector<Coset> move_cosets(const Board& torus, const Moves& moves, const Context& context) {
  const std::size_t k = torus.sides().size();
  const Coset origin(torus.sides(), Displacement(k));
  std::vector<Coset> parts{origin};
  const auto add_directions = [&](const Step& step, bool rides) {
    for (const Displacement& direction : directions_of(step, torus.dimension())) {
      context.throw_if_stopped();
      if (rides && *std::ranges::find_if(direction, [](const Integer& x) { return x != 0; }) < 0) continue;
      parts.push_back(rides ? origin.widened({&direction, 1}) : Coset(torus.sides(), direction));
    }
  };
  for (const Step& step : leaps_of(moves, torus.dimension())) add_directions(step, false);
  for (const Step& step : moves.riders()) add_directions(step, true);
  for (std::size_t axis = 0; moves.has(PartKind::axis_planes) && axis < k; ++axis)
    parts.push_back(origin.widened(steps_in_axis_plane(k, axis)));
  for (std::size_t signs = 0; moves.has(PartKind::diagonal_planes) && signs >> (k - 1) == 0; ++signs)
    parts.push_back(origin.widened(steps_in_diagonal_plane(k, signs)));
  return parts;
}

}  // namespace

CosetSum move_indicator(const Board& torus, const Moves& moves, const Context& context) {
  CosetSum sum;
  for (const Coset& part : move_cosets(torus, moves, context)) {
    for_each_meeting(sum, part, context, [&](const Integer& coefficient, const Coset& common) {
      add_coefficient(sum, common, -coefficient);
    });
    add_coefficient(sum, part, 1);
  }
  return sum;
}

Integer sum_over_torus(const CosetSum& function) {
  Integer sum;
  for (const auto& [coset, coefficient] : function) sum += coefficient * coset.size();
  return sum;
}

MoveCounts count_move_parts(const Moves& moves, int k) {
  const auto two_to = [](double exponent) { return std::exp2(std::min(exponent, 50.0)); };
  const auto directions = [&](const Step& step) {
    return std::min(approximate(count_directions(step, k)), 1e15);
  };
  MoveCounts counts;
  for (const Step& step : moves.riders()) counts.lines += directions(step) / 2;
  for (const Step& step : moves.leapers()) counts.leaps += directions(step);
  if (moves.has(PartKind::king)) counts.leaps += two_to(k * std::log2(3));
  counts.planes =
      (moves.has(PartKind::axis_planes) ? k : 0) + (moves.has(PartKind::diagonal_planes) ? two_to(k - 1) : 0);
  if (moves.has(PartKind::axis_planes)) counts.flats = two_to(k);
  if (moves.has(PartKind::diagonal_planes))
    counts.flats = two_to(0.4 * k * k + (moves.has(PartKind::axis_planes) ? k - 2 : 0));
  return counts;
}

std::optional<Plan<Integer>> plan_torus_cosets(const CensusJob& job) {
  const int k = job.board.dimension();
  const MoveCounts counts = count_move_parts(job.moves, k);
  if (counts.planes == 0 || job.moves.has(PartKind::predicate) || k > 8) return std::nullopt;
  const double parts = counts.lines + counts.planes + counts.leaps;
  const double terms = counts.flats + parts;
  const double limbs = 1 + static_cast<double>(bit_length(job.board.cell_count())) / (64 * k);
  return Plan<Integer>{"intersections",
                       {parts * terms * k * k * limbs * 2e-7, terms * k * k * (90 + 16 * limbs)},
                       [job](const Context& context) {
                         return sum_over_torus(move_indicator(job.board, job.moves, context));
                       }};
}

}  // namespace safesquares
