#include <benchmark/benchmark.h>

#include "placements/distribution_plan.hpp"
#include "placements/search_plan.hpp"
#include "placements/simulation_plan.hpp"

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
  run_beside_estimate(state, plan_distribution(Board::cube(n), Piece::parse(piece), n, {}, context), context);
}

void search_queens(benchmark::State& state, SearchGoal goal) {
  const Context context = one_thread_with("auto");
  const Integer n = state.range(0);
  const Integer p = goal == SearchGoal::dominating ? 0 : n;
  run_beside_estimate(state, plan_search(goal, Board::cube(n), Piece::parse("queen"), p, {}, context),
                      context);
}

void sample_queens(benchmark::State& state, const char* method) {
  const Context context = one_thread_with(method);
  const Integer n = state.range(0);
  run_beside_estimate(state, plan_simulation(Board::cube(n), Piece::parse("queen"), n, 10, 1, {}, context),
                      context);
}

BENCHMARK_CAPTURE(count_placements, subsets, "subsets", "queen")->Arg(8)->Arg(9);
BENCHMARK_CAPTURE(count_placements, portable, "portable", "queen")->Arg(8);
BENCHMARK_CAPTURE(count_placements, planes, "planes", "rook")->Arg(100);
BENCHMARK_CAPTURE(search_queens, safest, SearchGoal::safest)->Arg(11);
BENCHMARK_CAPTURE(search_queens, dominating, SearchGoal::dominating)->Arg(13);
BENCHMARK_CAPTURE(search_queens, peaceful, SearchGoal::peaceful)->Arg(14);
BENCHMARK_CAPTURE(sample_queens, steps, "steps")->Arg(1000);
BENCHMARK_CAPTURE(sample_queens, waves, "waves")->Arg(1000);
BENCHMARK_CAPTURE(sample_queens, stencil, "stencil")->Arg(1000);

}  // namespace
}  // namespace safesquares
