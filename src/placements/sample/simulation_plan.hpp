// Plans a simulation.
#pragma once

#include <span>
#include <string_view>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "placements/sample/trials.hpp"
#include "safesquares/simulate.hpp"

namespace safesquares {

/// The names that `Context::with_method` can force here. For one seed they all give the same result.
std::span<const std::string_view> simulation_methods();
/// The same without the last, "portable", which forces no way of marking cells.
inline std::span<const std::string_view> marking_methods() {
  return simulation_methods().first(simulation_methods().size() - 1);
}

/// Samples a single kind, a coin-toss board or an army.
Plan<SampleMoments> plan_simulation(const Problem& problem, const Trials& trials, const Context& context);

namespace armies {
// BRIDGE: use safesquares::plan_simulation
Plan<SampleMoments> plan_simulation(const Problem& army, const Trials& trials, const Context& context);
}  // namespace armies
// BRIDGE: use plan_simulation(problem, trials, context)
Plan<SampleMoments> plan_simulation(const Board& board, const Piece& piece, const Integer& p,
                                    const Trials& trials, const Model& model, const Context& context);
// BRIDGE: use plan_simulation(problem.with_coin(chance), trials, context)
Plan<SampleMoments> plan_coin_simulation(const Board& board, const Piece& piece, const Rational& chance,
                                         const Trials& trials, const Model& model, const Context& context);

}  // namespace safesquares
