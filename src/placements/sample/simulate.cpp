#include "safesquares/simulate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/integers.hpp"
#include "board/board_shape.hpp"
#include "placements/sample/marker.hpp"
#include "placements/sample/simulation_plan.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

double approximate_root(const Rational& square) { return std::sqrt(square.convert_to<double>()); }

/// The markers are quickest along long rows, so the longest side comes last.
SampledProblem sampled_problem(const Board& board, const Piece& piece, const Integer& p, const Model& model) {
  SampledProblem problem{Problem(with_ascending_sides(board), piece, p, model)};
  if (bit_length(board.cell_count()) > 62) {
    throw TooLargeError(fmt::format("the board has {} cells, and a simulation takes fewer than 2^62",
                                    brief(board.cell_count())));
  }
  return problem;
}

Plan<SampleMoments> plan_best_marker(const SampledProblem& problem, const Trials& trials,
                                     const Context& context) {
  std::vector<Plan<SampleMoments>> plans;
  for (const auto plan_marker : {plan_mask_marker, plan_line_marker, plan_plane_marker, plan_step_marker,
                                 plan_stencil_marker, plan_definition_marker}) {
    MarkerPlan marking = plan_marker(problem);
    if (!marking) continue;
    marking->trial = marking->trial + RandomCells::cost(problem);
    plans.push_back(plan_trials(*marking, problem.board.cell_count(), trials, context));
  }
  return choose(std::move(plans), marking_methods(), context);
}

}  // namespace

std::span<const std::string_view> simulation_methods() {
  static constexpr std::array<std::string_view, 7> methods{"masks",   "lines",      "planes",  "steps",
                                                           "stencil", "definition", "portable"};
  return methods;
}

Plan<SampleMoments> plan_simulation(const Board& board, const Piece& piece, const Integer& p,
                                    const Trials& trials, const Model& model, const Context& context) {
  return plan_best_marker(sampled_problem(board, piece, p, model), trials, context);
}

Plan<SampleMoments> plan_coin_simulation(const Board& board, const Piece& piece, const Rational& chance,
                                         const Trials& trials, const Model& model, const Context& context) {
  SampledProblem problem = sampled_problem(board, piece, ceil_of(chance * board.cell_count()), model);
  problem.coins.emplace(to_int64(board.cell_count()), chance);
  return plan_best_marker(problem, trials, context);
}

Plan<SampleMoments> plan_simulation(const Problem& problem, const Trials& trials, const Context& context) {
  if (problem.has_several_kinds()) return armies::plan_simulation(problem, trials, context);
  const Piece& piece = problem.kinds.front().piece;
  if (problem.coin)
    return plan_coin_simulation(problem.board, piece, *problem.coin, trials, problem.model, context);
  return plan_simulation(problem.board, piece, problem.p, trials, problem.model, context);
}

Simulation simulate(const Board& board, const Piece& piece, const Integer& p, std::uint64_t trials,
                    std::uint64_t seed, const Model& model, const Context& context) {
  const SampleMoments moments =
      execute(plan_simulation(board, piece, p, {trials, seed}, model, context), context, "the simulation");
  const auto variance = moments.variance.convert_to<double>();
  return {moments.mean.convert_to<double>(), std::sqrt(variance / static_cast<double>(trials)), variance};
}

std::optional<SampleShape> simulate_shape(const Board& board, const Piece& piece, const Integer& p,
                                          std::uint64_t trials, std::uint64_t seed, const Model& model,
                                          const Context& context) {
  const std::optional<ExactShape> shape =
      execute(plan_simulation(board, piece, p, {trials, seed}, model, context), context, "the simulation")
          .shape();
  if (!shape) return std::nullopt;
  return SampleShape{(shape->skewed_left ? -1 : 1) * approximate_root(shape->squared_skewness),
                     approximate_root(shape->skewness_variance), shape->kurtosis.convert_to<double>(),
                     approximate_root(shape->kurtosis_variance)};
}

std::vector<std::int64_t> simulate_samples(const Board& board, const Piece& piece, const Integer& p,
                                           std::uint64_t trials, std::uint64_t seed, const Model& model,
                                           const Context& context) {
  std::vector<std::int64_t> samples;
  const auto keep = [&](std::span<const std::int64_t> safe) {
    samples.insert(samples.end(), safe.begin(), safe.end());
  };
  const Plan<SampleMoments> plan = plan_simulation(board, piece, p, {trials, seed, keep}, model, context);
  admit(plan.cost + Cost{0, 8 * static_cast<double>(trials)}, context, "the simulation");
  samples.reserve(trials);
  plan.run(context);
  return samples;
}

}  // namespace safesquares
