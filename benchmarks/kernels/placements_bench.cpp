#include <benchmark/benchmark.h>

#include "placements/distribution/distribution_plan.hpp"
#include "placements/sample/simulation_plan.hpp"
#include "placements/search/search_plan.hpp"

namespace safesquares {
namespace {

Context one_thread_with(const char* method) { return Context().with_threads(1).with_method(method); }

template <typename Result>
void run_beside_estimate(benchmark::State& state, const Plan<Result>& plan, const Context& context) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(plan.run(context));
  state.counters["estimated_seconds"] = plan.cost.seconds;
}

// Each places n pieces on n x n.

void count_placements(benchmark::State& state, const char* method, const char* piece) {
  const Context context = one_thread_with(method);
  const Integer n = state.range(0);
  run_beside_estimate(state, plan_distribution({Board::cube(n), Piece::parse(piece), n, {}}, context),
                      context);
}

void search_queens(benchmark::State& state, SearchGoal goal) {
  const Context context = one_thread_with("auto");
  const Integer n = state.range(0);
  const SearchOptions options{goal, goal == SearchGoal::dominating ? PieceCount::optimum : PieceCount::given,
                              n};
  run_beside_estimate(state, plan_search({Board::cube(n), Piece::parse("queen"), {}}, options, context),
                      context);
}

void sample(benchmark::State& state, const char* method, const char* name, int k) {
  const Context context = one_thread_with(method);
  const Board board = Board::cube(state.range(0), k);
  const Trials trials{static_cast<std::uint64_t>(state.range(2)), 1};
  run_beside_estimate(
      state, plan_simulation({board, Piece::parse(name), state.range(1), {}}, trials, context), context);
}

BENCHMARK_CAPTURE(count_placements, subsets, "subsets", "queen")->Arg(8)->Arg(9);
BENCHMARK_CAPTURE(count_placements, portable, "portable", "queen")->Arg(8);
BENCHMARK_CAPTURE(count_placements, planes, "planes", "rook")->Arg(100);
BENCHMARK_CAPTURE(search_queens, safest, SearchGoal::safest)->Arg(11);
BENCHMARK_CAPTURE(search_queens, dominating, SearchGoal::dominating)->Arg(13);
BENCHMARK_CAPTURE(search_queens, peaceful, SearchGoal::peaceful)->Arg(14);
// The arguments are n, p and the trials.
BENCHMARK_CAPTURE(sample, masks, "masks", "queen", 2)->Args({8, 8, 1'000'000})->Args({30, 30, 100'000});
BENCHMARK_CAPTURE(sample, lines, "lines", "queen", 2)->Args({1000, 1000, 1000})->Args({10'000, 10'000, 50});
BENCHMARK_CAPTURE(sample, portable, "portable", "queen", 2)->Args({10'000, 10'000, 50});
BENCHMARK_CAPTURE(sample, lines_of_planes, "lines", "hyper-bishop", 3)->Args({200, 200, 50});
BENCHMARK_CAPTURE(sample, planes, "planes", "hyper-rook", 3)->Args({1000, 1000, 1000});
BENCHMARK_CAPTURE(sample, steps, "steps", "knight", 2)->Args({1'000'000, 1000, 100});
BENCHMARK_CAPTURE(sample, stencil, "stencil", "queen", 2)->Args({1000, 1000, 2});

}  // namespace
}  // namespace safesquares
