// The sum of the safe probabilities as a fraction.
//
// On distinct cells, with A the most attackers and m = min(p, A), every R(a) is a whole number over
// N (N-1) ... (N-m+1). Entries within p of each other share most factors of that number, so each such cluster
// is split on its own: no intermediate value is much longer than the answer, however wide the histogram is.
#include <algorithm>
#include <numeric>
#include <vector>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "expectation/sum_steps.hpp"
#include "expectation/sums.hpp"

namespace safesquares {
namespace {

std::uint64_t to_count(const Integer& value) { return static_cast<std::uint64_t>(to_int64(value)); }

/// Adds term(0) .. term(count - 1), each of about `bits` bits.
template <typename Term>
Integer add_in_parallel(std::size_t count, double bits, const Context& context, const Term& term) {
  const auto batch = static_cast<std::size_t>(std::max(1.0, threshold::parallel_bits / (bits + 64)));
  std::vector<Integer> sums(static_cast<std::size_t>(context.threads()));
  parallel_for_workers(context, (count + batch - 1) / batch, [&](std::size_t task, std::size_t worker) {
    Integer sum = term(task * batch);
    for (std::size_t index = task * batch + 1; index < std::min(count, (task + 1) * batch); ++index)
      sum += term(index);
    sums[worker] += sum;
  });
  return std::reduce(sums.begin(), sums.end());
}

/// Returns the first entry of each cluster, and then `live`.
std::vector<std::size_t> cluster_starts(const Histogram& histogram, std::size_t live, std::uint64_t span) {
  std::vector<std::size_t> starts{0};
  for (std::size_t first = 0; first < live; starts.push_back(first)) {
    first = histogram.attackers.first_above(histogram.attackers[first] + span, first + 1,
                                            std::min<std::size_t>(live, first + span + 1));
  }
  return starts;
}

Rational distinct_sum(const Histogram& histogram, std::size_t live, const PlacementLaw& law, int order,
                      const Context& context) {
  const Integer& cells = law.cells;
  const Integer most = histogram.attackers[live - 1];
  const std::uint64_t length = to_count(std::min(law.pieces, most));
  const std::vector<std::size_t> starts = cluster_starts(histogram, live, length);

  const auto cluster_sum = [&](std::size_t cluster) {
    const std::size_t first = starts[cluster];
    const std::size_t last = starts[cluster + 1] - 1;
    const Integer low = histogram.attackers[first];
    const Integer high = histogram.attackers[last];
    // With p >= A there is one cluster, and R(a) is taken as C(N-p,a)/C(N,a).
    const Integer shared_top = cells - (law.pieces >= most ? law.pieces : high);
    const std::uint64_t shared_count = length - to_count(high - low);
    Integer sum;
    Integer shared;
    const auto find_sum = [&] { sum = split_run(histogram, first, last, law, false, context).sum; };
    const auto find_shared = [&] { shared = falling_factorial(shared_top, shared_count, context); };
    run_all(length > threshold::parallel_bits / bit_length(cells), context, find_sum, find_shared);
    return sum * shared;
  };
  const double bits = static_cast<double>(length) * static_cast<double>(bit_length(cells));
  return reduce_over_falling(add_in_parallel(starts.size() - 1, bits, context, cluster_sum),
                             {cells, length, order}, context);
}

Rational independent_sum(const Histogram& histogram, std::size_t live, const PlacementLaw& law, int order,
                         const Context& context) {
  // R(0) is 1 for any p, however large.
  const std::uint64_t pieces = histogram.attackers[live - 1].is_zero() ? 0 : to_count(law.pieces);
  const auto term = [&](std::size_t entry) {
    return histogram.weights[entry] * power(law.cells - histogram.attackers[entry], pieces);
  };
  const double bits = static_cast<double>(pieces) * static_cast<double>(bit_length(law.cells));
  return reduce_over_power(add_in_parallel(live, bits, context, term), law.cells,
                           pieces + static_cast<std::uint64_t>(order));
}

/// Sums by Horner's rule, from the most attackers down.
Rational coin_sum(const Histogram& histogram, std::size_t live, const PlacementLaw& law, int order,
                  const Context& context) {
  const Rational empty = 1 - *law.coin;
  Integer top;
  Integer bottom = 1;
  for (std::size_t entry = live; entry-- > 0;) {
    context.throw_if_stopped();
    top += histogram.weights[entry] * bottom;
    // R(a) is then 1 for any a, however large.
    if (empty == 1) continue;
    const std::uint64_t gap =
        to_count(histogram.attackers[entry] - (entry > 0 ? histogram.attackers[entry - 1] : Integer(0)));
    top *= power(numerator(empty), gap);
    bottom *= power(denominator(empty), gap);
  }
  return fraction(std::move(top), bottom * power(law.cells, static_cast<std::uint64_t>(order)));
}

/// The slow twin divides the placements of p pieces that miss the attackers by all placements.
Rational sum_by_definition(const Histogram& histogram, const PlacementLaw& law, int order,
                           const Context& context) {
  const auto placements_on = [&](const Integer& cells) {
    return shares_cells(law.placement) ? power(cells, to_count(law.pieces)) : binomial(cells, law.pieces);
  };
  Integer misses;
  for (std::size_t entry = 0; entry < histogram.size(); ++entry) {
    context.throw_if_stopped();
    misses += histogram.weights[entry] * placements_on(law.cells - histogram.attackers[entry]);
  }
  return fraction(misses, placements_on(law.cells) * power(law.cells, static_cast<std::uint64_t>(order)));
}

}  // namespace

Integer PlacementLaw::max_missable() const {
  switch (kind()) {
    case LawKind::distinct:
      return cells - pieces;
    case LawKind::independent:
      return pieces.is_zero() ? cells : cells - 1;
    case LawKind::coin:
      return *coin == 1 ? Integer(0) : cells;
  }
  unknown_enumerator();
}

bool PlacementLaw::gives_fraction(Accuracy accuracy) const {
  return accuracy.exact || (coin && is_whole(*coin));
}

Rational sum_safe_probabilities(const Histogram& histogram, const PlacementLaw& law, int order,
                                const Context& context) {
  if (by_definition(context) && !law.coin) return sum_by_definition(histogram, law, order, context);
  const std::size_t live = count_live_entries(histogram, law);
  if (live == 0) return {};
  switch (law.kind()) {
    case LawKind::distinct:
      return distinct_sum(histogram, live, law, order, context);
    case LawKind::independent:
      return independent_sum(histogram, live, law, order, context);
    case LawKind::coin:
      return coin_sum(histogram, live, law, order, context);
  }
  unknown_enumerator();
}

Rational miss_chance(const Integer& attackers, const PlacementLaw& law, const Context& context) {
  return sum_safe_probabilities(Histogram::from_map({{attackers, 1}}), law, 0, context);
}

}  // namespace safesquares
