#include "limits/extrapolation.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "census/census_period.hpp"
#include "census/rooks.hpp"
#include "limits/limit_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A table has too few rows for a longer stride. This one also has every small divisor, for periods that are
/// guessed.
constexpr int longest_stride = 5040;
/// The period of hyper-bishops at k = 3.
constexpr int plane_period = 12;
/// A period that takes more seconds than this to prove is guessed instead.
constexpr double period_seconds = 1;
/// With fewer rows than this, a shorter stride is tried.
constexpr std::size_t enough_default_rows = 6;

/// Where two lines cross, on a cube or a torus, turns on the determinants of their steps.
Integer crossing_period(const std::vector<Step>& riders) {
  constexpr std::size_t max_lengths = 8;
  std::set<Integer> lengths;
  for (const Step& step : riders) lengths.insert(step.begin(), step.end());
  Integer period = 1;
  if (lengths.size() > max_lengths) return period;
  std::set<std::pair<Integer, Integer>> slopes;
  for (const Step& step : riders) {
    const std::set<Integer> own(step.begin(), step.end());
    for (const Integer& a : own) {
      for (const Integer& b : own) {
        if (a != b || std::ranges::count(step, a) > 1) slopes.emplace(a, b);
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

bool has_only_leapers(const Family& family) { return reach_of(family.moves).has_value(); }

/// The steps of the riders and rays, without their orientation, and the normals of the planes.
std::vector<Step> long_moves(const Family& family) {
  std::vector<Step> steps = family.moves.riders();
  for (const Displacement& ray : family.moves.steps(PartKind::oriented_ray))
    steps.push_back(without_orientation(ray));
  for (const Step& normal : family.moves.steps(PartKind::flat)) steps.push_back(normal);
  return steps;
}

/// Rooks, line pieces and leapers have the period 1 or 2, on tori too.
bool has_short_period(const Family& family) {
  return as_line_piece(family.moves) || rook_dimension(family.moves, family.k) || has_only_leapers(family);
}

/// The longest coordinate of the steps or the normals that decide the limit.
Integer longest_step(const Family& family) {
  if (has_only_leapers(family)) return reach_of(family.moves).value();
  Integer longest = 1;
  for (const Step& step :
       has_only_rays(family.moves) ? long_moves(family) : family.moves.steps(PartKind::flat))
    longest = std::max(longest, step.back());
  return longest;
}

/// Lists sides that double, or else the multiples of the first.
std::vector<Integer> sides_with_stride(const Family& family, const RowCost& row_cost, Integer first,
                                       bool doubling) {
  // But for leapers, p / N falls at least as fast as 1/n.
  const auto crowded = [&](const Integer& n) {
    return !has_only_leapers(family) && 4 * family.piece_count(n) > family.board(n).cell_count();
  };
  // A step that does not fit on the board says nothing of the limit.
  const Integer least =
      std::max<Integer>(doubling ? 8 * longest_step(family) : Integer(longest_step(family) + 1), 4);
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

/// An estimate that still moves by more than this share of itself may not have one right digit.
constexpr double max_doubt = 0.6;
/// Two values give an estimate only from this side on.
constexpr int least_side_for_a_line = 6;

bool is_surely_positive(const Interval& value) { return mpfi_is_strictly_pos(value.get()) != 0; }

}  // namespace

SidePeriod side_period(const Family& family, LimitOf of, const Context& context) {
  check_supported(family.features(), limit_support, "the period in n");
  const Moves& moves = family.moves;
  const Integer rounding = denominator(family.density());
  if (rook_dimension(family.moves, family.k) || has_only_leapers(family)) return {rounding, rounding, true};
  Integer low = lcm(rounding, Integer(2));
  for (const Step& step : long_moves(family)) low = lcm(low, step_gcd(step));

  // Where lines cross matters on a torus and for pairs of cells. The census of a box does not show it.
  const bool follows_census = of == LimitOf::mean && !family.is_torus();
  const auto census = follows_census ? plan_census_period(family, context) : std::nullopt;
  if (census && census->cost.seconds <= period_seconds) {
    const Integer whole = lcm(rounding, census->run(context));
    return {gcd(low, whole), whole, true};
  }
  if (of == LimitOf::mean && as_line_piece(moves) && family.is_torus()) return {low, low, true};
  return {low, lcm(lcm(low, crossing_period(long_moves(family))), Integer(plane_period))};
}

std::vector<Integer> default_sides(const Family& family, const SidePeriod& period, const RowCost& row_cost) {
  const Integer shortest = lcm(period.low, longest_step(family));
  const bool doubling = period.proven && has_short_period(family);
  for (const Integer& stride : {period.whole, Integer(lcm(shortest, Integer(plane_period)))}) {
    std::vector<Integer> sides = sides_with_stride(family, row_cost, stride, doubling);
    if (sides.size() >= enough_default_rows) return sides;
  }
  return sides_with_stride(family, row_cost, shortest, false);
}

Richardson::Richardson(const SidePeriod& period) {
  tableaux_.try_emplace(period.whole);
  const Integer divided = period.proven ? period.whole : Integer(longest_stride);
  for (int divisor = 1; divisor <= longest_stride && divisor <= divided; ++divisor) {
    if (divided % divisor == 0) tableaux_.try_emplace(lcm(period.low, Integer(divisor)));
  }
}

void Richardson::Tableau::add(const Integer& n, const Interval& value) {
  if (std::ranges::find(sides, n) != sides.end()) return;
  std::vector<Interval> next{value};
  for (std::size_t j = 0; j < std::min(sides.size(), max_order); ++j) {
    // Weights on each value, not on their difference, keep the intervals narrow.
    Interval entry = (Interval(next[j]) *= n) - (estimates[j] *= sides[j]);
    next.push_back(std::move(entry /= n - sides[j]));
  }
  estimates = std::move(next);
  sides.insert(sides.begin(), n);
  sides.resize(estimates.size());
}

void Richardson::Tableau::offer(bool logarithms, std::optional<Candidate>& best) const {
  const auto move = [&](std::size_t j) { return abs(estimates[j] - estimates[j - 1]); };
  // Two values may agree by chance, where the sequence turns, so a line is used only for want of a third, and
  // not on the smallest boards.
  if (sides.size() == 2 && std::min(sides[0], sides[1]) < least_side_for_a_line) return;
  for (std::size_t j = estimates.size() > 2 ? 2 : 1; j < estimates.size(); ++j) {
    Interval doubt = move(j) + move(j == 1 ? 1 : j - 1);
    if (!logarithms) {
      if (!is_surely_positive(estimates[j])) continue;
      // A polynomial through values that fall steeply can settle, by chance, far above the newest of them.
      doubt /= mpfr_less_p(estimates[j].lower(), estimates[0].lower()) != 0 ? estimates[j] : estimates[0];
    }
    if (mpfr_cmp_d(doubt.upper(), max_doubt) > 0) continue;
    if (best && mpfr_greater_p(doubt.upper(), best->doubt.upper()) != 0) continue;
    best = Candidate{estimates[j], logarithms, std::move(doubt)};
  }
}

std::optional<Interval> Richardson::add(const Integer& n, const Interval& value) {
  // A mean of zero belongs to a crowded board, and says nothing of the limit.
  if (!is_surely_positive(value)) return std::nullopt;
  const Interval logarithm = log(value);
  std::optional<Candidate> best;
  for (auto& [stride, classes] : tableaux_) {
    auto& [of_values, of_logarithms] = classes[n % stride];
    of_values.add(n, value);
    of_values.offer(false, best);
    of_logarithms.add(n, logarithm);
    of_logarithms.offer(true, best);
  }
  if (!best) return std::nullopt;
  return best->is_logarithm ? exp(best->estimate) : best->estimate;
}

}  // namespace safesquares
