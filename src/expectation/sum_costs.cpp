// Estimates the time and memory of the sums in sums.hpp, from bounds on the histogram.
#include <algorithm>
#include <cmath>
#include <limits>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "expectation/attack_weight.hpp"
#include "expectation/sum_steps.hpp"
#include "expectation/sums.hpp"

namespace safesquares {
namespace {

/// GMP counts an integer's limbs in an int, and aborts past that.
constexpr double max_integer_bits = 0x1p36;

double interval_operation_seconds(double precision) {
  return 3 * seconds_per::allocation + 3 * seconds_per::product(precision);
}

double product_ratio_seconds(double count, std::size_t factor_bits, Precision precision) {
  const auto block = static_cast<double>(steps_per_block(factor_bits, precision));
  const double block_bits = std::min(block, count) * static_cast<double>(factor_bits);
  return 2 * std::max(1.0, count / block) *
         (seconds_per::product_tree(block_bits) +
          2 * interval_operation_seconds(static_cast<double>(precision)));
}

double log_gamma_ratio_seconds(std::size_t factor_bits, Precision precision) {
  const auto bits = static_cast<double>(factor_bits);
  return 4 * seconds_per::log_gamma(static_cast<double>(precision) + bits, bits);
}

/// Bounds on the entries of a histogram that have R(a) > 0.
struct LiveBounds {
  double entries = 0;
  double span = 0;
  /// The factors in the longest R(a).
  double length = 0;
};

/// For p pieces, R(a) has this many factors in its numerator, and as many in its denominator.
Integer placement_factors(const PlacementLaw& law, const Integer& attackers) {
  return shares_cells(law.placement) ? law.pieces : std::min(law.pieces, attackers);
}

LiveBounds live_bounds(const HistogramBounds& bounds, const PlacementLaw& law) {
  const Integer most = std::min(bounds.most, law.max_missable());
  if (bounds.least > most) return {};
  const double span = approximate(most - bounds.least);
  return {std::min(bounds.entries, span + 1), span,
          most.is_zero() ? 0 : approximate(placement_factors(law, most))};
}

double factor_bits_of(const PlacementLaw& law) { return static_cast<double>(bit_length(law.cells)); }

Cost coin_sum_cost(const HistogramBounds& bounds, const Rational& coin) {
  const double limbs =
      is_whole(coin) ? 1
                     : 1 + approximate(bounds.most) * static_cast<double>(bit_length(denominator(coin))) / 64;
  // Each entry takes a pass over the number, and one long gcd ends the sum.
  const double passes = 3 * bounds.entries + 100 * std::pow(std::log2(limbs + 1), 2);
  return {limbs * passes * seconds_per::word_operation, 300 * limbs};
}

Cost coin_interval_cost(const HistogramBounds& bounds, Precision precision) {
  const auto bits = static_cast<double>(bit_length(bounds.most));
  const double limbs = (static_cast<double>(precision) + bits) / 64 + 2;
  const double product = 2 * seconds_per::allocation + 5 * std::pow(limbs, 1.6) * seconds_per::word_operation;
  return {bounds.entries * (bits + 2) * product, 800 * limbs};
}

Cost unweighted_exact_cost(const HistogramBounds& bounds, const PlacementLaw& law, const Context& context) {
  if (law.coin) return coin_sum_cost(bounds, *law.coin);
  const LiveBounds live = live_bounds(bounds, law);
  // The denominator has about this length before it is reduced.
  double bits = (live.length + 2) * factor_bits_of(law);
  if (by_definition(context))
    bits = (approximate(placement_factors(law, law.cells - law.pieces) + law.attacking) + 2) *
           factor_bits_of(law);
  if (bits > max_integer_bits) {
    return {std::numeric_limits<double>::infinity(),
            std::max(bits * 4, 2 * static_cast<double>(context.max_memory()))};
  }
  const double tree = seconds_per::product_tree(bits);
  // The remainder tree keeps a copy of the denominator on each level; FFT products and printing need several
  // more.
  const double bytes = bits / 8 * (20 + std::log2(bits));
  if (by_definition(context)) return {(2 * bounds.entries + 12) * tree, bytes};
  if (law.kind() == LawKind::independent) {
    const double powers = std::min<double>(live.entries, context.threads());
    return {live.entries * (2 * seconds_per::allocation + seconds_per::product(bits / 2)) + 6 * tree,
            bits / 8 * (16 + 8 * powers)};
  }
  const double clusters = std::min(live.entries, 1 + live.span / (live.length + 1));
  const double split_share = std::min(1.0, live.span / (live.length + 1)) * (live.entries > clusters ? 3 : 0);
  const double sieve_bytes = live.length * (factor_bits_of(law) > 64 ? 48 : 8);
  return {clusters * (10 * seconds_per::allocation + (1 + split_share) * tree) +
              2 * live.entries * seconds_per::integer_operation + 6 * tree,
          bytes + sieve_bytes + 16 * clusters + bits * std::min<double>(clusters - 1, context.threads())};
}

Cost unweighted_interval_cost(const HistogramBounds& bounds, const PlacementLaw& law, Precision precision) {
  if (law.coin) return coin_interval_cost(bounds, precision);
  const LiveBounds live = live_bounds(bounds, law);
  const std::size_t factor_bits = bit_length(law.cells);
  const Precision working = precision + interval_guard_bits;
  const auto pieces_bits = static_cast<double>(bit_length(law.pieces));
  const double bits = static_cast<double>(working) + pieces_bits;
  const double chunks = 1 + std::min<double>(max_whole_chunks, live.entries / min_chunk_entries);
  const double bytes = bits / 8 * (100 + 2 * chunks);
  if (law.kind() == LawKind::independent)
    return {(live.entries + 1) * (6 + pieces_bits) * interval_operation_seconds(bits), bytes};
  const auto ratio_seconds = [&](double count) {
    return std::min(product_ratio_seconds(count, factor_bits, working),
                    log_gamma_ratio_seconds(factor_bits, working));
  };
  const double by_steps = 2.5 * product_ratio_seconds(live.span, factor_bits, working);
  const double by_entries =
      live.entries * (ratio_seconds(std::min(live.length, live.span / (live.entries + 1))) +
                      6 * interval_operation_seconds(bits));
  // MPFR keeps the Bernoulli numbers of Stirling's series.
  const double series_bytes =
      prefer_log_gamma(live.length, factor_bits, working) ? std::pow(bits / factor_bits_of(law), 2) : 0;
  return {chunks * ratio_seconds(live.length) + std::min(by_steps, by_entries) +
              2 * live.entries * seconds_per::integer_operation,
          bytes + series_bytes};
}

}  // namespace

std::uint64_t steps_per_block(std::size_t factor_bits, Precision precision) {
  return std::max<std::uint64_t>(1, (3000 + static_cast<std::uint64_t>(precision)) / (factor_bits + 1));
}

bool prefer_log_gamma(double count, std::size_t factor_bits, Precision precision) {
  return count > 16 && log_gamma_ratio_seconds(factor_bits, precision) <
                           product_ratio_seconds(count, factor_bits, precision);
}

Cost exact_sum_cost(const HistogramBounds& bounds, const PlacementLaw& law, const Context& context) {
  if (law.too_few) return {};
  const Cost sum = unweighted_exact_cost(bounds, law, context);
  // The sum keeps about thirty copies of its fraction.
  return sum + weighting_cost(bounds, law, sum.bytes / 4);
}

Cost interval_sum_cost(const HistogramBounds& bounds, const PlacementLaw& law, Precision precision) {
  if (has_short_weights(law))
    return unweighted_interval_cost(bounds, law, precision) + weighting_cost(bounds, law, 0);
  const double each = 3 * log_gamma_ratio_seconds(bit_length(law.cells), precision + interval_guard_bits);
  return {bounds.entries * each, unweighted_interval_cost(bounds, law, precision).bytes};
}

}  // namespace safesquares
