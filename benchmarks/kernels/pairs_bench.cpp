#include <benchmark/benchmark.h>

#include "census/pairs/pair_plan.hpp"

namespace safesquares {
namespace {

void pair_census(benchmark::State& state, const char* method, const char* piece, int k, bool torus) {
  const Context context = Context().with_threads(1).with_method(method);
  const Board cube = Board::cube(state.range(0), k);
  const CensusPlan plan =
      plan_pair_census({torus ? cube.as_torus() : cube, Piece::parse(piece), {}}, context);
  while (state.KeepRunning()) benchmark::DoNotOptimize(plan.run(context).size());
  state.counters["estimated_seconds"] = plan.cost.seconds;
}

BENCHMARK_CAPTURE(pair_census, crossings_2d, "crossings", "queen", 2, false)->Arg(100)->Arg(300);
BENCHMARK_CAPTURE(pair_census, crossings_3d, "crossings", "line-bishop", 3, false)->Arg(30);
BENCHMARK_CAPTURE(pair_census, trapezoids, "trapezoids", "queen", 2, false)->Arg(300)->Arg(1000);
BENCHMARK_CAPTURE(pair_census, cosets, "cosets", "line-queen", 4, true)->Arg(1'000'000);
BENCHMARK_CAPTURE(pair_census, box_sums, "box-sums", "hyper-bishop", 3, false)->Arg(30);
BENCHMARK_CAPTURE(pair_census, autocorrelation, "autocorrelation", "queen", 2, true)->Arg(500);
BENCHMARK_CAPTURE(pair_census, near_pairs, "near-pairs", "knight", 4, false)->Arg(1'000'000'000);

}  // namespace
}  // namespace safesquares
