// Ways to mark the cells that pieces make unsafe. None of them uses a census.
//
// A marker is one worker's board. `place(kind, cells, context)` adds some pieces of one kind, and
// `take_safe_count(context)` clears the board and says how many cells were safe. It can be copied.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "placements/sample/cover_trial.hpp"
#include "placements/sample/random_cells.hpp"
#include "placements/sample/simulation_plan.hpp"
#include "placements/sample/vector_code.hpp"

namespace safesquares {

/// Runs one worker's trials: it finds the values of those from `first` on. Trial t draws from
/// `RandomStream(seed, t)`.
using Sampler = std::function<void(std::uint64_t seed, std::uint64_t first, std::span<std::int64_t> values,
                                   const Context& context)>;
/// A trial's value is its safe cells or, where draws are given, its cover time.
using SamplerFactory = std::function<Sampler(const std::optional<CoverDraws>&)>;

/// The plan itself builds what all workers share.
struct SamplerPlan : Plan<SamplerFactory> {
  /// The time of one trial, and the memory of one worker.
  Cost trial;
  std::optional<CoverDraws> cover = {};
};

/// Throws `InputError` for fewer than two trials.
Plan<SampleMoments> plan_trials(const SamplerPlan& sampling, const Integer& unit, const Trials& trials,
                                const Context& context);

/// Runs `Trial::value(random, context)` in the best machine code that the processor has.
template <typename Trial>
class alignas(128) TrialSampler {
 public:
  explicit TrialSampler(Trial trial) : trial_(std::move(trial)) {}

  void operator()(std::uint64_t seed, std::uint64_t first, std::span<std::int64_t> values,
                  const Context& context) {
    if (has_vector_code() && !portable_code(context)) {
      run_vector_code(seed, first, values, context);
    } else {
      run_inline(seed, first, values, context);
    }
  }

 private:
  SAFESQUARES_VECTOR_CODE void run_vector_code(std::uint64_t seed, std::uint64_t first,
                                               std::span<std::int64_t> values, const Context& context) {
    run_inline(seed, first, values, context);
  }

  [[gnu::always_inline]] void run_inline(std::uint64_t seed, std::uint64_t number,
                                         std::span<std::int64_t> values, const Context& context) {
    for (std::int64_t& value : values) value = trial_.value(RandomStream(seed, number++), context);
  }

  Trial trial_;
};

template <typename Marker>
struct MarkedTrial {
  [[gnu::always_inline]] std::int64_t value(RandomStream random, const Context& context) {
    cells.place_trial(random, marker, context);
    return marker.take_safe_count(context);
  }

  RandomCells cells;
  Marker marker;
};

/// Makes a `Marker` for each worker, from what they all share.
template <typename Marker, typename Shared>
SamplerFactory samplers_with(const Problem& problem, Shared shared) {
  return [problem, kept = std::make_shared<const Shared>(std::move(shared))](
             const std::optional<CoverDraws>& cover) -> Sampler {
    if (cover) return TrialSampler(CoverTrial(*cover, Marker(kept)));
    return TrialSampler(MarkedTrial<Marker>{RandomCells(problem), Marker(kept)});
  };
}

using MarkerPlan = std::optional<SamplerPlan>;

/// Makes a marker's plan from the cost of what the workers share and that of marking one trial. It adds the
/// cost of drawing the cells.
inline SamplerPlan marker_plan(const Problem& problem, Cost shared, Cost marking,
                               std::function<SamplerFactory(const Context&)> run) {
  return {{{}, shared, std::move(run)}, marking + RandomCells::cost(problem)};
}

/// Unites the pieces' attacks from a table with a set for each cell, on a small board.
MarkerPlan plan_mask_marker(const Problem& problem);
/// Keeps a bit for each line or flat, and reads each row of the board off those.
MarkerPlan plan_line_marker(const Problem& problem);
/// Multiplies the numbers of empty planes across each axis, for hyper-rooks and so for rooks at k = 2.
MarkerPlan plan_plane_marker(const Problem& problem);
/// Follows each piece's steps, and keeps no board.
MarkerPlan plan_step_marker(const Problem& problem);
/// Copies a picture of the piece's moves onto the board. It wins only for predicates.
MarkerPlan plan_stencil_marker(const Problem& problem);
/// Tests every cell against every piece of a single kind, and walks the rays of an army, which may be
/// blocked.
MarkerPlan plan_definition_marker(const Problem& problem);

}  // namespace safesquares
