#include "limits/period.hpp"

#include <algorithm>
#include <set>

#include "limits/leading_part.hpp"
#include "polytopes/census_period.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A table has too few rows for a longer stride. This one also has every small divisor, for periods that are
/// guessed.
constexpr int longest_stride = 5040;
/// The period of hyper-bishops at k = 3.
constexpr int plane_period = 12;
constexpr double period_seconds = 1;
constexpr double default_table_seconds = 3;
constexpr std::size_t fewest_default_rows = 2;
constexpr std::size_t enough_default_rows = 6;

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

bool has_only_leapers(const Moves& moves) {
  return !moves.has(PartKind::rider) && !moves.has(PartKind::axis_planes) &&
         !moves.has(PartKind::diagonal_planes);
}

/// Rooks, line pieces and leapers, whose period is 1 or 2 on tori too.
bool has_short_period(const Moves& moves) {
  const std::optional<QueenParts> hyper = as_hyper_piece(moves);
  return as_line_piece(moves) || (hyper && !hyper->bishop) || has_only_leapers(moves);
}

/// The longest coordinate of the steps that decide the limit, if steps do; else 1.
Integer longest_step(const Moves& moves) {
  Integer longest = 1;
  if (moves.has_planes()) return longest;
  for (const Step& step : moves.has(PartKind::rider) ? moves.riders() : moves.leapers())
    longest = std::max(longest, step.back());
  return longest;
}

/// Doubling sides, or else multiples of the first.
std::vector<Integer> sides_with_stride(const LimitQuestion& question, const RowCost& row_cost, Integer first,
                                       bool doubling) {
  const CubeFamily& family = question.family;
  const Moves moves = moves_of(question.piece, family.dimension());
  // But for leapers, p / N falls at least as fast as 1/n.
  const auto crowded = [&](const Integer& n) {
    return !has_only_leapers(moves) &&
           4 * family.piece_count(question.piece, n) > family.board(n).cell_count();
  };
  // A step that does not fit on the board says nothing of the limit.
  const Integer least =
      std::max<Integer>(doubling ? 8 * longest_step(moves) : Integer(longest_step(moves) + 1), 4);
  while (first < least || crowded(first)) first *= 2;
  std::vector<Integer> sides;
  double seconds = 0;
  for (Integer n = first; sides.size() < (doubling ? 10 : 12); n += doubling ? n : first) {
    try {
      seconds += row_cost(n).seconds;
    } catch (const TooLargeError&) {
      seconds += 2 * default_table_seconds;
    }
    if (seconds > default_table_seconds && sides.size() >= fewest_default_rows) break;
    sides.push_back(n);
  }
  return sides;
}

}  // namespace

SidePeriod side_period(const LimitQuestion& question, const Context& context) {
  const CubeFamily& family = question.family;
  const Moves moves = moves_of(question.piece, family.dimension());
  const Integer rounding = denominator(family.density());
  Integer low = lcm(rounding, Integer(2));
  for (const Step& step : moves.riders()) low = lcm(low, step_gcd(step));

  // Where lines cross matters on a torus and for pairs of cells. The census of a box does not show it.
  const bool rooks_or_leapers =
      has_short_period(moves) && std::ranges::count(moves.riders(), Step{1, 1}) == 0;
  const bool follows_census = rooks_or_leapers || (question.of == LimitOf::mean && !family.is_torus());
  const auto census = follows_census ? polytopes::plan_census_period(family.shape(), moves) : std::nullopt;
  if (census && census->cost.seconds <= period_seconds) {
    const Integer whole = lcm(rounding, census->run(context));
    return {gcd(low, whole), whole, true};
  }
  if (question.of == LimitOf::mean && as_line_piece(moves) && family.is_torus()) return {low, low, true};
  return {low, lcm(lcm(low, crossing_period(moves.riders())), Integer(plane_period))};
}

std::vector<Integer> extrapolation_strides(const SidePeriod& period) {
  const Integer divided = period.proven ? period.whole : Integer(longest_stride);
  std::set<Integer> strides{period.whole};
  for (int divisor = 1; divisor <= longest_stride && divisor <= divided; ++divisor) {
    if (divided % divisor == 0) strides.insert(lcm(period.low, Integer(divisor)));
  }
  return {strides.begin(), strides.end()};
}

std::vector<Integer> default_sides(const LimitQuestion& question, const SidePeriod& period,
                                   const RowCost& row_cost) {
  const Moves moves = moves_of(question.piece, question.family.dimension());
  const Integer shortest = lcm(period.low, longest_step(moves));
  const bool doubling = period.proven && has_short_period(moves);
  for (const Integer& stride : {period.whole, Integer(lcm(shortest, Integer(plane_period)))}) {
    std::vector<Integer> sides = sides_with_stride(question, row_cost, stride, doubling);
    if (sides.size() >= enough_default_rows) return sides;
  }
  return sides_with_stride(question, row_cost, shortest, false);
}

}  // namespace safesquares
