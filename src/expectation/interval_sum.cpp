// Every term is positive, so nothing cancels. Short runs are split exactly and chained in intervals.
#include <algorithm>
#include <memory>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "expectation/live_entries.hpp"
#include "expectation/miss_sum.hpp"
#include "expectation/splitting.hpp"
#include "expectation/sum_costs.hpp"

namespace safesquares {
namespace {

/// top (top-1) ... over bottom (bottom-1) ..., with `count` positive factors each, and top <= bottom.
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

/// R(a), for an a that can be missed.
Interval live_chance(const Integer& attackers, const Draw& draw, Precision precision,
                     const Context& context) {
  const auto& [cells, pieces, placement] = draw;
  switch (placement) {
    case Placement::distinct:
      return falling_ratio(cells - std::max(attackers, pieces), cells, std::min(attackers, pieces), precision,
                           context);
    case Placement::independent: {
      const Precision working = precision + static_cast<Precision>(bit_length(pieces));
      return pow(Interval(cells - attackers, working) / Interval(cells, working), pieces);
    }
  }
  unknown_enumerator();
}

Interval distinct_chunk(const Histogram& histogram, std::size_t first, std::size_t end, const Draw& draw,
                        Precision precision, const Context& context) {
  const std::uint64_t block = steps_per_block(bit_length(draw.cells), precision);
  Interval sum(precision);
  Interval chance = live_chance(histogram.attackers[first], draw, precision, context);
  while (true) {
    context.throw_if_stopped();
    const std::size_t next = histogram.attackers.first_above(histogram.attackers[first] + block, first + 1,
                                                             std::min<std::size_t>(end, first + block + 1));
    SplitRun run = split_run(histogram, first, next - 1, draw, true, context);
    const Integer here = histogram.attackers[next - 1];
    const Integer gap = next < end ? histogram.attackers[next] - here : Integer();
    chance /= run.bottom;
    sum += chance * Interval(run.sum, precision);
    if (next == end) return sum;

    const Integer free_cells = draw.cells - here;
    if (gap < draw.pieces) {
      chance *= run.top;
      chance *= falling_ratio(free_cells - draw.pieces, free_cells, gap, precision, context);
    } else {
      chance = live_chance(here + gap, draw, precision, context);
    }
    first = next;
  }
}

Interval independent_chunk(const Histogram& histogram, std::size_t first, std::size_t end, const Draw& draw,
                           Precision precision, const Context& context) {
  Interval sum(precision);
  for (std::size_t entry = first; entry < end; ++entry) {
    context.throw_if_stopped();
    sum += live_chance(histogram.attackers[entry], draw, precision, context) *
           Interval(histogram.weights[entry], precision);
  }
  return sum;
}

}  // namespace

Interval miss_sum_interval(const Histogram& histogram, const Draw& draw, int order, Precision precision,
                           const Context& context) {
  const std::size_t live = count_live_entries(histogram, draw);
  const Precision working = precision + interval_guard_bits;
  const std::size_t chunk = entries_per_chunk(live);
  const auto chunk_sum = [&] {
    switch (draw.placement) {
      case Placement::distinct:
        return distinct_chunk;
      case Placement::independent:
        return independent_chunk;
    }
    unknown_enumerator();
  }();
  std::vector<Interval> sums((live + chunk - 1) / chunk);
  parallel_for(context, sums.size(), [&](std::size_t task) {
    sums[task] =
        chunk_sum(histogram, task * chunk, std::min(live, (task + 1) * chunk), draw, working, context);
  });
  Interval total(working);
  for (const Interval& sum : sums) total += sum;
  for (int power = 0; power < order; ++power) total /= draw.cells;
  return total;
}

Real real_miss_sum(Histogram histogram, const Draw& draw, int order, Cost planned, const Context& context) {
  const HistogramShape shape = shape_of(histogram);
  const auto held = std::make_shared<const Histogram>(std::move(histogram));
  return {[=](Precision precision) { return miss_sum_interval(*held, draw, order, precision, context); },
          [=] {
            admit_extra(miss_sum_cost(shape, draw, context), planned, context,
                        "the fraction that settles a tie");
            return miss_sum(*held, draw, order, context);
          },
          [=](Precision precision) {
            return !affordable_extra(miss_sum_interval_cost(shape, draw, precision), planned, context);
          }};
}

Interval miss_chance_interval(const Integer& attackers, const Draw& draw, Precision precision,
                              const Context& context) {
  if (attackers > most_missable(draw)) return Interval(precision);
  return live_chance(attackers, draw, precision + interval_guard_bits, context);
}

}  // namespace safesquares
