// The sum of the safe probabilities as an interval. Every term is positive, so nothing cancels. On distinct
// cells, short runs of entries are summed exactly and chained in intervals.
#include <algorithm>
#include <memory>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "expectation/attack_weight.hpp"
#include "expectation/sum_steps.hpp"
#include "expectation/sums.hpp"

namespace safesquares {
namespace {

/// Encloses top (top-1) ... over bottom (bottom-1) ..., with `count` positive factors each, and top <=
/// bottom.
Interval falling_ratio(const Integer& top, const Integer& bottom, const Integer& count, Precision precision,
                       const Context& context) {
  const std::size_t factor_bits = bit_length(bottom);
  if (prefer_log_gamma(approximate(count), factor_bits, precision)) {
    // The logarithms are about x log x, and their absolute error becomes the ratio's relative one.
    const Precision working = precision + static_cast<Precision>(factor_bits) + 32;
    const auto log_falling = [&](const Integer& x) {
      context.throw_if_stopped();
      return log_factorial(x, working) - log_factorial(x - count, working);
    };
    return exp(log_falling(top) - log_falling(bottom));
  }
  const auto factors = static_cast<std::uint64_t>(to_int64(count));
  const std::uint64_t block = steps_per_block(factor_bits, precision);
  Interval numerator(std::int64_t{1}, precision);
  Interval denominator = numerator;
  for (std::uint64_t done = 0; done < factors; done += block) {
    context.throw_if_stopped();
    numerator *= falling_factorial(top - done, std::min(block, factors - done));
    denominator *= falling_factorial(bottom - done, std::min(block, factors - done));
  }
  return numerator / denominator;
}

/// Encloses R(a), which must be positive.
Interval live_chance(const Integer& attackers, const PlacementLaw& law, Precision precision,
                     const Context& context) {
  const Integer& cells = law.cells;
  const Integer& pieces = law.pieces;
  switch (law.kind()) {
    case LawKind::distinct:
      return falling_ratio(cells - std::max(attackers, pieces), cells, std::min(attackers, pieces), precision,
                           context);
    case LawKind::independent: {
      const Precision working = precision + static_cast<Precision>(bit_length(pieces));
      return pow(Interval(cells - attackers, working) / Interval(cells, working), pieces);
    }
    case LawKind::coin:
      return pow(Interval(Rational(1 - *law.coin), precision + static_cast<Precision>(bit_length(attackers))),
                 attackers);
  }
  unknown_enumerator();
}

Interval distinct_chunk(const Histogram& histogram, std::size_t first, std::size_t end,
                        const PlacementLaw& law, Precision precision, const Context& context) {
  const std::uint64_t block = steps_per_block(bit_length(law.cells), precision);
  Interval sum(precision);
  Interval chance = live_chance(histogram.attackers[first], law, precision, context);
  while (true) {
    context.throw_if_stopped();
    const std::size_t next = histogram.attackers.first_above(histogram.attackers[first] + block, first + 1,
                                                             std::min<std::size_t>(end, first + block + 1));
    SplitRun run = split_run(histogram, first, next - 1, law, true, context);
    const Integer here = histogram.attackers[next - 1];
    const Integer gap = next < end ? histogram.attackers[next] - here : Integer();
    chance /= run.bottom;
    sum += chance * Interval(run.sum, precision);
    if (next == end) return sum;

    const Integer free_cells = law.cells - here;
    if (gap < law.pieces) {
      chance *= run.top;
      chance *= falling_ratio(free_cells - law.pieces, free_cells, gap, precision, context);
    } else {
      chance = live_chance(here + gap, law, precision, context);
    }
    first = next;
  }
}

/// Under the other laws each R(a) is one power. Long weights come this way under any law.
Interval chunk_of_terms(const Histogram& histogram, std::size_t first, std::size_t end,
                        const PlacementLaw& law, Precision precision, const Context& context) {
  Interval sum(precision);
  for (std::size_t entry = first; entry < end; ++entry) {
    context.throw_if_stopped();
    const Integer attackers = histogram.attackers[entry];
    sum += (law.attacking.is_zero() ? live_chance(attackers, law, precision, context)
                                    : weighted_chance_interval(attackers, law, precision)) *
           Interval(histogram.weights[entry], precision);
  }
  return sum;
}

}  // namespace

Interval enclose_safe_probabilities(const Histogram& histogram, const PlacementLaw& law, int order,
                                    Precision precision, const Context& context) {
  const std::size_t live = count_live_entries(histogram, law);
  if (first_weighted_entry(histogram, law) >= live) return Interval(precision);
  const Precision working = precision + interval_guard_bits;
  if (law.attacking > 0 && has_short_weights(law)) {
    PlacementLaw others = law;
    others.attacking = 0;
    return enclose_safe_probabilities(weighted(histogram, law, context), others, order, precision, context) *
           Interval(weight_constant(law), working);
  }
  const std::size_t chunk = std::max(min_chunk_entries, live / max_whole_chunks);
  const auto chunk_sum =
      law.kind() == LawKind::distinct && law.attacking.is_zero() ? distinct_chunk : chunk_of_terms;
  std::vector<Interval> sums((live + chunk - 1) / chunk);
  parallel_for(context, sums.size(), [&](std::size_t task) {
    sums[task] =
        chunk_sum(histogram, task * chunk, std::min(live, (task + 1) * chunk), law, working, context);
  });
  Interval total(working);
  for (const Interval& sum : sums) total += sum;
  for (int power = 0; power < order; ++power) total /= law.cells;
  return total;
}

Real real_sum(Histogram histogram, const PlacementLaw& law, int order, Cost planned, const Context& context) {
  const HistogramBounds bounds = bounds_of(histogram);
  const auto held = std::make_shared<const Histogram>(std::move(histogram));
  return {
      [=](Precision precision) { return enclose_safe_probabilities(*held, law, order, precision, context); },
      [=] {
        check_extra_resources(exact_sum_cost(bounds, law, context), planned, context,
                              "the fraction that settles a tie");
        return sum_safe_probabilities(*held, law, order, context);
      },
      [=](Precision precision) {
        return !affordable_extra(interval_sum_cost(bounds, law, precision), planned, context);
      }};
}

Interval miss_chance_interval(const Integer& attackers, const PlacementLaw& law, Precision precision,
                              const Context& context) {
  if (attackers > law.max_missable()) return Interval(precision);
  return live_chance(attackers, law, precision + interval_guard_bits, context);
}

}  // namespace safesquares
