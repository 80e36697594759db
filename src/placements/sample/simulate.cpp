// Chooses the marker for a simulation, and answers the public functions with it.
#include "safesquares/simulate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/methods.hpp"
#include "census/census_plan.hpp"
#include "placements/changed_moves.hpp"
#include "placements/distribution/domination.hpp"
#include "placements/sample/marker.hpp"
#include "placements/sample/simulation_plan.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

double approximate_root(const Rational& square) { return std::sqrt(square.convert_to<double>()); }

constexpr Features any_single_kind = support::any_piece | support::any_board | Feature::coin;
constexpr std::array<Method<MarkerPlan(const Problem&)>, 6> markers{{
    {"masks", any_single_kind, plan_mask_marker},
    {"lines",
     support::steps | Feature::planes | Feature::flats | support::any_orientation | support::any_board |
         Feature::coin | Feature::several_kinds,
     plan_line_marker},
    {"planes", Feature::riders | Feature::planes | support::whole_board | Feature::coin, plan_plane_marker},
    {"steps",
     support::steps | support::any_orientation | support::any_board | Feature::coin | Feature::several_kinds,
     plan_step_marker},
    {"stencil", support::symmetric_pieces | support::whole_board | Feature::coin, plan_stencil_marker},
    {"definition", any_single_kind | support::armies, plan_definition_marker},
}};

/// The markers are quickest along long rows, so the longest side comes last, and oriented moves turn with the
/// board. An army's seeds have always numbered the cells of the board as it is given.
Problem with_longest_side_last(const Problem& problem) {
  std::vector<std::size_t> axes;
  for (const AxisGroup& group : axis_groups(problem.board))
    axes.insert(axes.end(), group.axes.begin(), group.axes.end());
  if (problem.has_several_kinds() || std::ranges::is_sorted(axes)) return problem;
  Moves moves;
  for (PartOrbit orbit : problem.moves.orbits()) {
    if (orbit.kind == PartKind::oriented_ray || orbit.kind == PartKind::oriented_step)
      std::ranges::transform(axes, orbit.step.begin(),
                             [step = orbit.step](std::size_t axis) { return step[axis]; });
    moves.add(std::move(orbit));
  }
  Problem turned = problem;
  turned.board = with_ascending_sides(problem.board);
  return with_moves(turned, std::move(moves));
}

/// An army's definition is no mere twin: it serves every army, and is at times the quickest. So it comes
/// first, where a refusal looks for a method to suggest, and a rival stays only if it is forced or better.
void prefer_definition(std::vector<Plan<SampleMoments>>& plans, const Context& context) {
  std::ranges::rotate(plans, plans.end() - 1);
  const double seconds = affordable(plans.front().cost, context) ? plans.front().cost.seconds : HUGE_VAL;
  std::erase_if(plans, [&](const Plan<SampleMoments>& plan) {
    const bool better = plan.cost.seconds < seconds && affordable(plan.cost, context);
    return !better && plan.method != "definition" && plan.method != context.method();
  });
}

std::vector<SamplerPlan> offered_markers(const Problem& problem) {
  return offered_plans(markers, problem.features(), "a simulation", problem);
}

void check_simulated_size(const Board& board) {
  if (const Integer in_box = box_cell_count(board); bit_length(in_box) > 62)
    throw TooLargeError(
        fmt::format("the board has {} cells, and a simulation takes fewer than 2^62", brief(in_box)));
}

/// A cell with a attackers is safe after t draws with a chance of about exp(-at/N), so w such cells are
/// covered after about (1 + ln w) N/a. This sets the length of a round and the estimate, but no result.
double draws_to_cover(const Problem& problem, const Context& context) {
  constexpr double quick_census_seconds = 0.2;
  const double cells = approximate(problem.board.cell_count());
  const CensusPlan plan = plan_census(problem, context);
  if (plan.cost.seconds > quick_census_seconds || !affordable(plan.cost, context))
    return (1 + std::log(cells)) * cells / approximate((plan.bounds.least + plan.bounds.most + 1) / 2);
  const Histogram census = plan.run(context);
  double draws = 1;
  double weakest = 0;
  for (std::size_t row = 0; row < census.size(); ++row) {
    weakest += approximate(census.weights[row]);
    draws = std::max(draws, (1 + std::log(weakest)) * cells / approximate(census.attackers[row]));
  }
  return draws;
}

/// Takes a marker's trials with the expected pieces and with twice as many, which tell the cost of marking
/// from that of counting.
Cost cover_trial_cost(const CoverDraws& draws, Cost once, Cost twice) {
  const double marking = std::clamp(twice.seconds - once.seconds, 0.0, once.seconds);
  const double round = CoverDraws::round_share * draws.expected + CoverDraws::portion;
  const double counts = draws.expected / round + 1 + std::log2(round);
  const double copying = (60 + once.bytes / 50) * seconds_per::word_operation;
  const double cells = approximate(box_cell_count(draws.problem.board));
  const Cost repeats = draws.drops_repeats() ? CellSet::cost(cells, draws.expected) : Cost();
  return repeats +
         Cost{2 * marking + counts * (once.seconds - marking + copying), 3 * once.bytes + 64 * round};
}

Simulation estimates_from(const Plan<SampleMoments>& plan, const Context& context) {
  const SampleMoments moments = execute(plan, context, "the simulation");
  const auto variance = moments.variance.convert_to<double>();
  return {moments.mean.convert_to<double>(), std::sqrt(variance / moments.sums[0].convert_to<double>()),
          variance};
}

std::optional<SampleShape> shape_from(const Plan<SampleMoments>& plan, const Context& context) {
  const std::optional<ExactShape> shape = execute(plan, context, "the simulation").shape();
  if (!shape) return std::nullopt;
  return SampleShape{(shape->skewed_left ? -1 : 1) * approximate_root(shape->squared_skewness),
                     approximate_root(shape->skewness_variance), shape->kurtosis.convert_to<double>(),
                     approximate_root(shape->kurtosis_variance)};
}

std::vector<std::int64_t> samples_from(decltype(plan_simulation) planner, const Problem& problem,
                                       Trials trials, const Context& context) {
  std::vector<std::int64_t> samples;
  trials.each = [&](std::span<const std::int64_t> values) {
    samples.insert(samples.end(), values.begin(), values.end());
  };
  const Plan<SampleMoments> plan = planner(problem, trials, context);
  check_resource_limits(plan.cost + Cost{0, 8 * static_cast<double>(trials.count)}, context,
                        "the simulation");
  samples.reserve(trials.count);
  plan.run(context);
  return samples;
}

}  // namespace

std::span<const std::string_view> simulation_methods() {
  static const std::vector<std::string_view> methods = [] {
    std::vector<std::string_view> names = method_names(markers);
    // This name chooses the machine code, and leaves the marker automatic.
    names.emplace_back("portable");
    return names;
  }();
  return methods;
}

Plan<SampleMoments> plan_simulation(const Problem& problem, const Trials& trials, const Context& context) {
  const Integer& cells = problem.board.cell_count();
  check_simulated_size(problem.board);
  if (problem.coin) CoinTosses::check(*problem.coin);
  const std::vector<SamplerPlan> offered = offered_markers(with_longest_side_last(problem));
  std::vector<Plan<SampleMoments>> plans;
  plans.reserve(offered.size());
  for (const SamplerPlan& marking : offered) plans.push_back(plan_trials(marking, cells, trials, context));
  if (problem.has_several_kinds()) prefer_definition(plans, context);
  return choose(std::move(plans), method_names(markers), context);
}

Plan<SampleMoments> plan_cover_simulation(const Problem& problem, const Trials& trials,
                                          const Context& context) {
  check_simulated_size(problem.board);
  // A forced method is meant for the marker, and not for a census.
  const Context automatic = context.with_method("auto");
  check_coverable(problem, automatic);
  const CoverDraws draws{with_longest_side_last(problem), draws_to_cover(problem, automatic)};
  const Problem independent = draws.problem.with_model(problem.model.with_placement(Placement::independent));
  std::vector<SamplerPlan> offered = offered_markers(independent.with_p(Integer(draws.expected)));
  const std::vector<SamplerPlan> twice = offered_markers(independent.with_p(Integer(2 * draws.expected)));
  std::vector<Plan<SampleMoments>> plans;
  for (std::size_t index = 0; index < offered.size(); ++index) {
    offered[index].trial = cover_trial_cost(draws, offered[index].trial, twice[index].trial);
    offered[index].cover = draws;
    plans.push_back(plan_trials(offered[index], 1, trials, context));
  }
  return choose(std::move(plans), method_names(markers), context);
}

Simulation simulate(const Board& board, const Piece& piece, const Integer& p, std::uint64_t trials,
                    std::uint64_t seed, const Model& model, const Context& context) {
  return estimates_from(plan_simulation({board, piece, p, model}, {trials, seed}, context), context);
}

std::optional<SampleShape> simulate_shape(const Board& board, const Piece& piece, const Integer& p,
                                          std::uint64_t trials, std::uint64_t seed, const Model& model,
                                          const Context& context) {
  return shape_from(plan_simulation({board, piece, p, model}, {trials, seed}, context), context);
}

std::vector<std::int64_t> simulate_samples(const Board& board, const Piece& piece, const Integer& p,
                                           std::uint64_t trials, std::uint64_t seed, const Model& model,
                                           const Context& context) {
  return samples_from(plan_simulation, {board, piece, p, model}, {trials, seed}, context);
}

Simulation simulate_cover(const Board& board, const Piece& piece, std::uint64_t trials, std::uint64_t seed,
                          const Model& model, const Context& context) {
  return estimates_from(plan_cover_simulation({board, piece, model}, {trials, seed}, context), context);
}

std::optional<SampleShape> simulate_cover_shape(const Board& board, const Piece& piece, std::uint64_t trials,
                                                std::uint64_t seed, const Model& model,
                                                const Context& context) {
  return shape_from(plan_cover_simulation({board, piece, model}, {trials, seed}, context), context);
}

std::vector<std::int64_t> simulate_cover_samples(const Board& board, const Piece& piece, std::uint64_t trials,
                                                 std::uint64_t seed, const Model& model,
                                                 const Context& context) {
  return samples_from(plan_cover_simulation, {board, piece, model}, {trials, seed}, context);
}

}  // namespace safesquares
