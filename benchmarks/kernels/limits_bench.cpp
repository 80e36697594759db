#include <benchmark/benchmark.h>

#include "census/line_moments.hpp"
#include "numbers/integers.hpp"
#include "safesquares/limit.hpp"

namespace safesquares {
namespace {

void line_bishop_expansion(benchmark::State& state) {
  const CubeFamily family(static_cast<int>(state.range(0)));
  const Piece piece = Piece::parse("line-bishop");
  const Context context = Context().with_threads(1);
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(expansion(family, piece, static_cast<int>(state.range(1)), {}, context));
  }
}
BENCHMARK(line_bishop_expansion)->Args({3, 10})->Args({3, 40})->Args({50, 10})->Unit(benchmark::kMillisecond);

void ring_matrix_squaring(benchmark::State& state) {
  const Integer n = power(10, 18);
  const Interval tilt(std::int64_t{3}, 256);
  const Context context;
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(deficit_moments(n, static_cast<int>(state.range(0)), tilt,
                                             static_cast<std::size_t>(state.range(1)), context));
  }
}
BENCHMARK(ring_matrix_squaring)->Args({3, 4})->Args({3, 40})->Args({50, 0})->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace safesquares
