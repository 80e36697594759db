#include "expectation/sum_costs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "expectation/live_entries.hpp"
#include "expectation/miss_sum.hpp"

namespace safesquares {
namespace {

/// GMP counts an integer's limbs in an int, and aborts past that.
constexpr double most_integer_bits = 0x1p36;

double interval_operation_seconds(double precision) { return 1.5e-7 + 3 * seconds_per::product(precision); }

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

/// The part of a histogram that can be missed.
struct LiveShape {
  double entries = 0;
  double span = 0;
  /// The factors in the longest R(a).
  double length = 0;
};

/// The factors in the numerator of R(a), and in its denominator.
Integer placement_factors(const Draw& draw, const Integer& attackers) {
  switch (draw.placement) {
    case Placement::distinct:
      return std::min(draw.pieces, attackers);
    case Placement::independent:
      return draw.pieces;
  }
  unknown_enumerator();
}

LiveShape live_shape(const HistogramShape& shape, const Draw& draw) {
  const Integer most = std::min(shape.most, most_missable(draw));
  if (shape.least > most) return {};
  const double span = approximate(most - shape.least);

  return {std::min(shape.entries, span + 1), span,
          most.is_zero() ? 0 : approximate(placement_factors(draw, most))};
}

double factor_bits_of(const Draw& draw) { return static_cast<double>(bit_length(draw.cells)); }

}  // namespace

std::uint64_t steps_per_block(std::size_t factor_bits, Precision precision) {
  return std::max<std::uint64_t>(1, (3000 + static_cast<std::uint64_t>(precision)) / (factor_bits + 1));
}

std::size_t entries_per_chunk(std::size_t entries) { return std::max<std::size_t>(4096, entries / 64); }

bool prefer_log_gamma(double count, std::size_t factor_bits, Precision precision) {
  return count > 16 && log_gamma_ratio_seconds(factor_bits, precision) <
                           product_ratio_seconds(count, factor_bits, precision);
}

double miss_sum_bits(const HistogramShape& shape, const Draw& draw) {
  return (live_shape(shape, draw).length + 2) * factor_bits_of(draw);
}

Cost miss_sum_cost(const HistogramShape& shape, const Draw& draw, const Context& context) {
  const LiveShape live = live_shape(shape, draw);
  double bits = miss_sum_bits(shape, draw);
  if (by_definition(context))
    bits = (approximate(placement_factors(draw, draw.cells - draw.pieces)) + 2) * factor_bits_of(draw);
  if (bits > most_integer_bits) {
    return {std::numeric_limits<double>::infinity(),
            std::max(bits * 4, 2 * static_cast<double>(context.max_memory()))};
  }
  const double tree = seconds_per::product_tree(bits);
  // The remainder tree keeps a copy of the denominator on each level; FFT products and printing need several
  // more.
  const double bytes = bits / 8 * (20 + std::log2(bits));
  if (by_definition(context)) return {(2 * shape.entries + 12) * tree, bytes};
  switch (draw.placement) {
    case Placement::distinct:
      break;
    case Placement::independent: {
      const double powers = std::min<double>(live.entries, context.threads());
      return {live.entries * (1e-7 + seconds_per::product(bits / 2)) + 6 * tree,
              bits / 8 * (16 + 8 * powers)};
    }
  }
  const double clusters = std::min(live.entries, 1 + live.span / (live.length + 1));
  const double split_share = std::min(1.0, live.span / (live.length + 1)) * (live.entries > clusters ? 3 : 0);
  const double sieve_bytes = live.length * (factor_bits_of(draw) > 64 ? 48 : 8);
  return {clusters * (5e-7 + (1 + split_share) * tree) + live.entries * 4e-8 + 6 * tree,
          bytes + sieve_bytes + 16 * clusters + bits * std::min<double>(clusters - 1, context.threads())};
}

Cost miss_sum_interval_cost(const HistogramShape& shape, const Draw& draw, Precision precision) {
  const LiveShape live = live_shape(shape, draw);
  const std::size_t factor_bits = bit_length(draw.cells);
  const Precision working = precision + interval_guard_bits;
  const auto pieces_bits = static_cast<double>(bit_length(draw.pieces));
  const double bits = static_cast<double>(working) + pieces_bits;
  const double chunks = std::min(65.0, 1 + live.entries / 4096);
  const double bytes = bits / 8 * (100 + 2 * chunks);
  switch (draw.placement) {
    case Placement::distinct:
      break;
    case Placement::independent:
      return {(live.entries + 1) * (6 + pieces_bits) * interval_operation_seconds(bits), bytes};
  }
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
      prefer_log_gamma(live.length, factor_bits, working) ? std::pow(bits / factor_bits_of(draw), 2) : 0;
  return {chunks * ratio_seconds(live.length) + std::min(by_steps, by_entries) + live.entries * 4e-8,
          bytes + series_bytes};
}

}  // namespace safesquares
