// The sums on one thread, beside their estimates, and the two sides of each threshold in sum_steps.hpp.
#include <benchmark/benchmark.h>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/census_plan.hpp"
#include "expectation/sum_steps.hpp"
#include "expectation/sums.hpp"

namespace safesquares {
namespace {

/// The arguments are k, n, and the precision in bits, where 0 asks for the fraction.
void sum_of_census(benchmark::State& state, const char* name, Placement placement) {
  const Context context = Context().with_threads(1);
  const Board board = Board::cube(state.range(1), static_cast<int>(state.range(0)));
  const Piece piece = Piece::parse(name);
  const Histogram histogram = plan_census({board, piece, {}}, context).run(context);
  const PlacementLaw law{board.cell_count(), *piece.default_p(board), placement};
  const Precision precision = state.range(2);
  while (state.KeepRunning()) {
    if (precision == 0) {
      benchmark::DoNotOptimize(to_text(sum_safe_probabilities(histogram, law, 1, context), context).size());
    } else {
      enclose_safe_probabilities(histogram, law, 1, precision, context);
    }
  }
  state.counters["estimated_seconds"] = precision == 0
                                            ? exact_sum_cost(bounds_of(histogram), law, context).seconds
                                            : interval_sum_cost(bounds_of(histogram), law, precision).seconds;
}

BENCHMARK_CAPTURE(sum_of_census, lines, "bishop", Placement::distinct)
    ->ArgsProduct({{2}, {100, 10'000, 300'000}, {0, 200, 10'000}});
BENCHMARK_CAPTURE(sum_of_census, planes, "hyper-bishop", Placement::distinct)
    ->ArgsProduct({{3}, {100, 1000}, {0, 200}})
    ->ArgsProduct({{5}, {40}, {0, 200}});
BENCHMARK_CAPTURE(sum_of_census, independent, "bishop", Placement::independent)
    ->ArgsProduct({{2}, {100, 3000}, {0, 200}});

void product(benchmark::State& state) {
  const Integer left = power(3, static_cast<std::uint64_t>(state.range(0)));
  const Integer right = left + 2;
  while (state.KeepRunning()) benchmark::DoNotOptimize(bit_length(left * right));
  state.counters["estimated_seconds"] = seconds_per::product(static_cast<double>(bit_length(left)));
}
BENCHMARK(product)->RangeMultiplier(16)->Range(256, 1 << 24);

/// Reduces the chance that n pieces miss n of n^2 cells.
void reduction(benchmark::State& state, bool by_sieve) {
  const Context context = Context().with_threads(1);
  const auto length = static_cast<std::uint64_t>(state.range(0));
  const Integer cells = power(length, 2);
  const Integer numerator = falling_factorial(cells - length, length) + factorial(length);
  while (state.KeepRunning()) {
    const Rational value = by_sieve ? reduce_by_sieve(numerator, {cells, length, 0}, context)
                                    : fraction(numerator, falling_factorial(cells, length));
    benchmark::DoNotOptimize(value.is_zero());
  }
  state.counters["bits"] = static_cast<double>(bit_length(numerator));
}
BENCHMARK_CAPTURE(reduction, sieve, true)->RangeMultiplier(4)->Range(256, 1 << 16);
BENCHMARK_CAPTURE(reduction, gcd, false)->RangeMultiplier(4)->Range(256, 1 << 16);

}  // namespace
}  // namespace safesquares
