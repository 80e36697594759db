#include <benchmark/benchmark.h>

#include "placements/count/counting_plans.hpp"

namespace safesquares {
namespace {

/// The arguments are n and p.
void count_by_structure(benchmark::State& state, const char* method, SearchGoal goal, const char* piece,
                        PieceCount pieces) {
  const Context context = Context().with_threads(1).with_method(method);
  const SearchTask task{goal,
                        {Board::cube(state.range(0)), Piece::parse(piece), state.range(1), {}},
                        pieces,
                        {true, false, false}};
  const Plan<SearchOutcome> plan =
      choose(counting_plans(task, context), method_names(counting_methods()), context);
  while (state.KeepRunning()) benchmark::DoNotOptimize(plan.run(context));
  state.counters["estimated_seconds"] = plan.cost.seconds;
}

BENCHMARK_CAPTURE(count_by_structure, kings, "frontier", SearchGoal::dominating, "king", PieceCount::optimum)
    ->Args({14, 0});
BENCHMARK_CAPTURE(count_by_structure, knights, "frontier", SearchGoal::peaceful, "knight", PieceCount::given)
    ->Args({12, 12});
BENCHMARK_CAPTURE(count_by_structure, bishops, "rook-numbers", SearchGoal::peaceful, "bishop",
                  PieceCount::any)
    ->Args({300, 0});
BENCHMARK_CAPTURE(count_by_structure, queens, "clusters", SearchGoal::peaceful, "queen", PieceCount::given)
    ->Args({1000, 3})
    ->Args({60, 4});

}  // namespace
}  // namespace safesquares
