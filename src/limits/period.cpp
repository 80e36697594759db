#include "limits/period.hpp"

#include <algorithm>
#include <set>

#include "limits/closed_limit.hpp"
#include "limits/family.hpp"
#include "safesquares/errors.hpp"
#include "statistics/mean_plan.hpp"

namespace safesquares {
namespace {

/// The rest of a period comes from the denominators of the corners of a polytope, which are small numbers.
constexpr int small_denominators = 5040;
/// The period of hyper-bishops at k = 3.
constexpr int plane_period = 12;
constexpr double default_table_seconds = 3;
constexpr std::size_t fewest_default_rows = 2;
constexpr std::size_t enough_default_rows = 6;

struct Period {
  /// Divides the period: the low orders of the expansion depend on it.
  Integer known;
  /// A multiple of that, which should serve for the high orders too.
  Integer likely;
  bool certain = false;
};

/// Where two lines cross, on a cube or a torus, turns on the determinants of their steps.
Integer crossing_period(const std::vector<Step>& riders) {
  constexpr std::size_t most_lengths = 8;
  std::set<Integer> lengths;
  for (const Step& step : riders) lengths.insert(step.begin(), step.end());
  Integer period = 1;
  if (lengths.size() > most_lengths) return period;
  std::set<std::pair<Integer, Integer>> slopes;
  for (const Step& step : riders) {
    const std::set<Integer> own(step.begin(), step.end());
    for (const Integer& a : own) {
      for (const Integer& b : own) {
        if (a != b || std::count(step.begin(), step.end(), a) > 1) slopes.emplace(a, b);
      }
    }
  }
  for (const auto& [a, b] : slopes) {
    for (const auto& [c, d] : slopes) {
      period = lcm(period, a * d + b * c);
      if (a * d > b * c) period = lcm(period, a * d - b * c);
    }
  }
  return period;
}

Period period_of(const CubeFamily& family, const Piece& piece) {
  const Moves moves = moves_of(piece, family.dimension());
  piece_count_exponent(piece, moves, family.dimension());
  Integer known = denominator(family.density());
  const std::optional<QueenParts> line = as_line_piece(moves);
  const std::optional<QueenParts> hyper = as_hyper_piece(moves);
  if ((line && !line->bishop) || (hyper && !hyper->bishop)) return {known, known, true};
  known = lcm(known, Integer(2));
  if (line) return {known, known, true};
  for (const Step& step : moves.riders) known = lcm(known, step_gcd(step));
  return {known, lcm(lcm(known, crossing_period(moves.riders)), Integer(plane_period))};
}

/// The longest coordinate of a rider's step, where riders decide the limit; else 1.
Integer longest_rider_step(const CubeFamily& family, const Piece& piece) {
  const Moves moves = moves_of(piece, family.dimension());
  Integer longest = 1;
  if (moves.axis_planes || moves.diagonal_planes) return longest;
  for (const Step& step : moves.riders) longest = std::max(longest, step.back());
  return longest;
}

/// Doubling sides where they are cheap and the period is certain, and else multiples of the first.
std::vector<Integer> sides_with_stride(const CubeFamily& family, const Piece& piece, const Model& model,
                                       const Context& context, Integer first, bool doubling) {
  // p / N falls at least as fast as 1/n.
  const auto crowded = [&](const Integer& n) {
    return 4 * family.piece_count(piece, n) > family.board(n).cell_count();
  };
  // A rider whose step does not fit on the board says nothing of its limit.
  const Integer least = doubling ? Integer(8) : longest_rider_step(family, piece) + 1;
  while (first < least || crowded(first)) first *= 2;
  std::vector<Integer> sides;
  double seconds = 0;
  for (Integer n = first; sides.size() < (doubling ? 10 : 12); n += doubling ? n : first) {
    try {
      seconds +=
          plan_real_mean(family.board(n), piece, family.piece_count(piece, n), default_digits, model, context)
              .cost.seconds;
    } catch (const TooLargeError&) {
      seconds += 2 * default_table_seconds;
    }
    if (seconds > default_table_seconds && sides.size() >= fewest_default_rows) break;
    sides.push_back(n);
  }
  return sides;
}

}  // namespace

std::vector<Integer> extrapolation_strides(const CubeFamily& family, const Piece& piece) {
  const Period period = period_of(family, piece);
  std::set<Integer> strides{period.likely};
  for (int divisor = 1; !period.certain && divisor <= small_denominators; ++divisor) {
    if (small_denominators % divisor == 0) strides.insert(lcm(period.known, Integer(divisor)));
  }
  return {strides.begin(), strides.end()};
}

std::vector<Integer> default_sides(const CubeFamily& family, const Piece& piece, const Model& model,
                                   const Context& context) {
  const Period period = period_of(family, piece);
  const Integer shortest = lcm(period.known, longest_rider_step(family, piece));
  if (!period.certain) {
    for (const Integer& stride : {period.likely, Integer(lcm(shortest, Integer(plane_period)))}) {
      std::vector<Integer> sides = sides_with_stride(family, piece, model, context, stride, false);
      if (sides.size() >= enough_default_rows) return sides;
    }
  }
  return sides_with_stride(family, piece, model, context, shortest, period.certain);
}

}  // namespace safesquares
