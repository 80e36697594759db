#include <benchmark/benchmark.h>

#include "limits/cubature/gauss_rule.hpp"
#include "limits/cubature/hyper_limit.hpp"
#include "limits/cubature/simplices.hpp"

namespace safesquares {
namespace {

/// By k and digits. The digits pick the arithmetic: one limb, two, or more.
void hyper_bishop_integral(benchmark::State& state) {
  const Plan<Interval> plan =
      plan_slices_limit(cubature::Slices::of_hyper_bishop(std::vector<Integer>(state.range(0), 1)), 1,
                        static_cast<int>(state.range(1)));
  const Context context = Context().with_threads(1);
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(plan.run(context));
  state.counters["estimated_ms"] = 1000 * plan.cost.seconds;
}
BENCHMARK(hyper_bishop_integral)
    ->Args({3, 20})
    ->Args({3, 100})
    ->Args({4, 25})
    ->Args({5, 8})
    ->Args({5, 20})
    ->Args({6, 4})
    ->Unit(benchmark::kMillisecond);

void chamber_cutting(benchmark::State& state) {
  const Context context;
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(
        cubature::chamber_simplices(cubature::Exponent(cubature::Sides(state.range(0), 1)), context));
  }
}
BENCHMARK(chamber_cutting)->DenseRange(5, 7)->Unit(benchmark::kMillisecond);

/// By points and bits.
void proven_gauss_rule(benchmark::State& state) {
  const Context context;
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(
        cubature::gauss_rule(3, static_cast<int>(state.range(0)), state.range(1), context));
  }
}
BENCHMARK(proven_gauss_rule)->Args({10, 128})->Args({40, 384})->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace safesquares
