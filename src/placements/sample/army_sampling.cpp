// Simulates an army of several kinds.
#include <memory>

#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "placements/army_board.hpp"
#include "placements/random.hpp"
#include "placements/sample/simulation_plan.hpp"

namespace safesquares::armies {
namespace {

std::vector<PlacedPiece> draw_cells(const Problem& army, std::int64_t cells, RandomStream random) {
  const bool distinct = !shares_cells(army.model.placement());
  std::vector<bool> taken(distinct ? static_cast<std::size_t>(cells) : 0);
  std::vector<PlacedPiece> pieces;
  for (std::size_t kind = 0; kind < army.kinds.size(); ++kind) {
    for (std::int64_t left = to_int64(army.kinds[kind].count); left > 0;) {
      const std::uint64_t cell = random.below(static_cast<std::uint64_t>(cells));
      if (distinct && taken[cell]) continue;
      if (distinct) taken[cell] = true;
      pieces.push_back({kind, static_cast<std::int64_t>(cell)});
      --left;
    }
  }
  return pieces;
}

class ArmySampler final : public Sampler {
 public:
  ArmySampler(Problem army, ArmyBoard board) : army_(std::move(army)), board_(std::move(board)) {}

  void run(std::uint64_t seed, std::uint64_t first, std::span<std::int64_t> safe,
           const Context& context) override {
    const std::int64_t cells = board_.grid().size();
    for (std::int64_t& count : safe) {
      const RandomStream random(seed, first++);
      board_.place(draw_cells(army_, cells, random), context);
      count = board_.safe_cells();
    }
  }

 private:
  Problem army_;
  ArmyBoard board_;
};

}  // namespace

Plan<SampleMoments> plan_simulation(const Problem& army, const Trials& trials, const Context& context) {
  const Cost board_cost = ArmyBoard::cost(army);
  const double worker_bytes =
      board_cost.bytes + approximate(army.board.cell_count()) + 40 * static_cast<double>(to_int64(army.p));
  const auto run = [=](const Context& running) -> SamplerFactory {
    return [army, board = ArmyBoard(army, running)] { return std::make_unique<ArmySampler>(army, board); };
  };
  const SamplerPlan walking{{"definition", board_cost, run},
                            {ArmyBoard::placing_seconds(army), worker_bytes}};
  return choose(std::vector{plan_trials(walking, army.board.cell_count(), trials, context)},
                marking_methods(), context);
}

}  // namespace safesquares::armies
