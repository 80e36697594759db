#include "safesquares/simulate.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <variant>

#include "board/grid.hpp"
#include "numbers/integers.hpp"
#include "placements/cell_set.hpp"
#include "placements/marker.hpp"
#include "placements/meter.hpp"
#include "placements/random.hpp"
#include "placements/ray_set.hpp"
#include "placements/simulation_plan.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Whether a bit for each cell is the quicker way to remember where pieces stand.
bool is_crowded(const PlacementProblem& problem) { return problem.board.cell_count() <= 2048 * problem.p; }

Cost draw_cost(const PlacementProblem& problem) {
  const double pieces = std::min(approximate(problem.p), 1e50);
  if (problem.independent()) return {5e-8 + 3e-9 * pieces, 0};
  if (is_crowded(problem)) return {5e-8 + 1e-8 * pieces, approximate(problem.board.cell_count()) / 8};
  return {5e-8 + pieces * SparseCells::seconds_per_cell, pieces * SparseCells::bytes_per_cell};
}

/// One worker's trials.
class alignas(128) Sampler {
 public:
  Sampler(const PlacementProblem& problem, std::unique_ptr<Marker> marker)
      : cells_(to_int64(problem.board.cell_count())),
        pieces_(to_int64(problem.p)),
        distinct_(!problem.independent()),
        marker_(std::move(marker)) {
    if (distinct_ && is_crowded(problem)) occupied_ = DenseCells(cells_);
  }

  void run_trial(RandomStream random, const Context& context) {
    std::visit([&](auto& occupied) { place_pieces(random, occupied, context); }, occupied_);
    safe_ = marker_->take_safe_count(context);
    sum += safe_;
    mpz_addmul(raw(sum_of_squares), raw(safe_), raw(safe_));
  }

  Integer sum;
  Integer sum_of_squares;

 private:
  /// Distinct cells come from Floyd's algorithm, which needs one draw for each piece however full the board.
  template <typename Cells>
  void place_pieces(RandomStream& random, Cells& occupied, const Context& context) {
    for (std::int64_t left = pieces_; left > 0; --left) {
      if (left % 4096 == 0) context.throw_if_stopped();
      const std::int64_t last = cells_ - (distinct_ ? left : 1);
      auto cell = static_cast<std::int64_t>(random.below(static_cast<std::uint64_t>(last) + 1));
      if (distinct_) {
        if (occupied.contains(cell)) cell = last;
        occupied.insert(cell);
      }
      marker_->place(cell, context);
    }
    occupied.take_count();
  }

  std::int64_t cells_;
  std::int64_t pieces_;
  bool distinct_;
  std::unique_ptr<Marker> marker_;
  std::variant<SparseCells, DenseCells> occupied_{SparseCells(0)};
  Integer safe_;
};

/// As many as there are threads, trials and memory for; at least one.
int workers_for(const MarkerPlan& marking, std::uint64_t trials, const Context& context) {
  const double fitting =
      (static_cast<double>(context.max_memory()) - marking.cost.bytes) / (marking.trial.bytes + 1);
  return static_cast<int>(
      std::clamp<double>(std::min(fitting, static_cast<double>(trials)), 1, context.threads()));
}

SampleMoments run_trials(const PlacementProblem& problem, const MarkerPlan& marking, std::uint64_t trials,
                         std::uint64_t seed, const Context& context) {
  const MarkerFactory make_marker = marking.run(context);
  const double trial_seconds = marking.trial.seconds;
  const int workers = workers_for(marking, trials, context);
  Meter meter(workers < context.threads() ? context.with_threads(workers) : context,
              trial_seconds * static_cast<double>(trials));
  std::vector<std::optional<Sampler>> samplers(meter.workers());
  const auto batch = static_cast<std::uint64_t>(2e-3 / trial_seconds) + 1;
  meter.share_out((trials - 1) / batch + 1, [&](std::size_t task, std::size_t worker) {
    if (!samplers[worker]) samplers[worker].emplace(problem, make_marker());
    const std::uint64_t count = std::min(batch, trials - task * batch);
    for (std::uint64_t trial = 0; trial < count; ++trial) {
      samplers[worker]->run_trial(RandomStream(seed, task * batch + trial), context);
    }
    auto ticks = static_cast<std::uint64_t>(
        std::min(1e15, static_cast<double>(count) * trial_seconds / seconds_per_tick));
    meter.poll(ticks);
  });

  Integer sum = 0;
  Integer sum_of_squares = 0;
  for (const std::optional<Sampler>& sampler : samplers) {
    if (!sampler) continue;
    sum += sampler->sum;
    sum_of_squares += sampler->sum_of_squares;
  }
  const Integer& cells = problem.board.cell_count();
  return {fraction(sum, cells * trials),
          fraction(sum_of_squares * trials - sum * sum, cells * cells * trials * (trials - 1))};
}

}  // namespace

std::span<const std::string_view> simulation_methods() {
  static constexpr std::array<std::string_view, 5> methods{"steps", "sparse-steps", "waves", "stencil",
                                                           "definition"};
  return methods;
}

Plan<SampleMoments> plan_simulation(const Board& board, const Piece& piece, const Integer& p,
                                    std::uint64_t trials, std::uint64_t seed, const Model& model,
                                    const Context& context) {
  const PlacementProblem problem(board, piece, p, model);
  if (trials < 2) throw InputError(fmt::format("trials is {}; a standard error needs 2 or more", trials));
  if (bit_length(board.cell_count()) > 62) {
    throw TooLargeError(fmt::format("the board has {} cells, and a simulation takes fewer than 2^62; {}",
                                    brief(board.cell_count()),
                                    "try a smaller n, or mean with --decimal-only"));
  }
  std::vector<MarkerPlan> markings;
  if (has_only_rays(problem.moves)) {
    markings = plan_step_markers(problem);
    if (!board.is_torus()) markings.push_back(plan_wave_marker(problem));
  }
  markings.push_back(plan_stencil_marker(problem));
  markings.push_back(plan_definition_marker(problem));

  std::vector<Plan<SampleMoments>> plans;
  for (MarkerPlan& marking : markings) {
    marking.trial = marking.trial + draw_cost(problem);
    const Cost all_trials{marking.trial.seconds * static_cast<double>(trials),
                          marking.trial.bytes * workers_for(marking, trials, context)};
    plans.push_back({marking.method, marking.cost + all_trials, [=](const Context& running) {
                       return run_trials(problem, marking, trials, seed, running);
                     }});
  }
  return choose(std::move(plans), simulation_methods(), context);
}

Simulation simulate(const Board& board, const Piece& piece, const Integer& p, std::uint64_t trials,
                    std::uint64_t seed, const Model& model, const Context& context) {
  const SampleMoments moments = execute(plan_simulation(board, piece, p, trials, seed, model, context),
                                        context, "the simulation", try_fewer_trials);
  const auto variance = moments.variance.convert_to<double>();
  return {moments.mean.convert_to<double>(), std::sqrt(variance / static_cast<double>(trials)), variance};
}

}  // namespace safesquares
