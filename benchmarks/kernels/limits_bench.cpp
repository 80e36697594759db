#include <benchmark/benchmark.h>

#include "safesquares/limit.hpp"

namespace safesquares {
namespace {

void limit_of_mean(benchmark::State& state, const char* piece) {
  const CubeFamily family(static_cast<int>(state.range(0)));
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(limit(family, Piece::parse(piece)));
}
BENCHMARK_CAPTURE(limit_of_mean, nightrider, "nightrider")->DenseRange(2, 5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(limit_of_mean, line_queen, "line-queen")
    ->Arg(100)
    ->Arg(1000)
    ->Unit(benchmark::kMillisecond);

void limit_of_variance(benchmark::State& state, const char* piece) {
  const CubeFamily family(static_cast<int>(state.range(0)));
  for ([[maybe_unused]] auto round : state)
    benchmark::DoNotOptimize(limit_scaled_variance(family, Piece::parse(piece)));
}
BENCHMARK_CAPTURE(limit_of_variance, nightrider, "nightrider")->Arg(2)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(limit_of_variance, line_queen, "line-queen")->Arg(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(limit_of_variance, hyper_bishop, "hyper-bishop")->Arg(3)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace safesquares
