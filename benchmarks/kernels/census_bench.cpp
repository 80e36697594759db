// Each census method on one thread, beside the estimate by which it is chosen or refused.
#include <benchmark/benchmark.h>

#include "census/census_plan.hpp"

namespace safesquares {
namespace {

void cell_census(benchmark::State& state, const char* method, const char* piece, bool torus = false) {
  const Context one_thread = Context().with_threads(1).with_method(method);
  const Board board = Board::cube(state.range(1), static_cast<int>(state.range(0)));
  const CensusPlan plan =
      plan_census({torus ? board.as_torus() : board, Piece::parse(piece), {}}, one_thread);
  state.counters["estimated_seconds"] = plan.cost.seconds;
  while (state.KeepRunning()) benchmark::DoNotOptimize(plan.run(one_thread).size());
}

// The arguments are k and n.
BENCHMARK_CAPTURE(cell_census, series, "series", "line-bishop")
    ->Args({2, 1'000'000})
    ->Args({10, 1000})
    ->Args({12, 2000})
    ->Args({32, 6});
BENCHMARK_CAPTURE(cell_census, lines, "lines", "line-queen")->Args({3, 300})->Args({6, 40})->Args({32, 6});
BENCHMARK_CAPTURE(cell_census, planes, "planes", "hyper-bishop")
    ->Args({3, 300})
    ->Args({3, 1000})
    ->Args({3, 2000});
BENCHMARK_CAPTURE(cell_census, rays, "rays", "nightrider")->Args({2, 3000})->Args({3, 200})->Args({5, 30});
BENCHMARK_CAPTURE(cell_census, cones, "cones", "nightrider")
    ->Args({2, 1'000'000})
    ->Args({3, 100'000})
    ->Args({4, 3000});
BENCHMARK_CAPTURE(cell_census, leaps, "rays", "king+knight")->Args({8, 1000})->Args({25, 3});
BENCHMARK_CAPTURE(cell_census, prefix, "prefix", "hyper-queen")
    ->Args({3, 300})
    ->Args({4, 100})
    ->Args({6, 36})
    ->Args({12, 8})
    ->Args({32, 4});
BENCHMARK_CAPTURE(cell_census, prefix_steps, "prefix", "nightrider")
    ->Args({2, 3000})
    ->Args({3, 200})
    ->Args({5, 30});
BENCHMARK_CAPTURE(cell_census, subgroups, "subgroups", "nightrider", true)
    ->Args({3, 1'000'000})
    ->Args({8, 12});
BENCHMARK_CAPTURE(cell_census, wrapped_planes, "planes", "hyper-queen", true)->Args({3, 1000})->Args({6, 40});
BENCHMARK_CAPTURE(cell_census, residues, "residues", "hyper-queen", true)->Args({3, 100})->Args({6, 8});
BENCHMARK_CAPTURE(cell_census, definition, "definition", "queen")->Args({2, 50})->Args({4, 7});

}  // namespace
}  // namespace safesquares
