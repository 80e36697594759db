// Ways to mark the cells that pieces make unsafe. None of them uses a census.
//
// A marker is one worker's board. `place(cells, context)` adds some pieces, and `take_safe_count(context)`
// clears the board and says how many cells were safe.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "placements/sample/random_cells.hpp"
#include "placements/sample/sampled_problem.hpp"
#include "placements/sample/trials.hpp"
#include "placements/sample/vector_code.hpp"

namespace safesquares {

/// Runs `Trial::safe_cells(random, context)` in the best machine code that the processor has.
template <typename Trial>
class TrialSampler final : public Sampler {
 public:
  explicit TrialSampler(Trial trial) : trial_(std::move(trial)) {}

  void run(std::uint64_t seed, std::uint64_t first, std::span<std::int64_t> safe,
           const Context& context) override {
    if (has_vector_code() && !portable_code(context)) {
      run_vector_code(seed, first, safe, context);
    } else {
      run_inline(seed, first, safe, context);
    }
  }

 private:
  SAFESQUARES_VECTOR_CODE void run_vector_code(std::uint64_t seed, std::uint64_t first,
                                               std::span<std::int64_t> safe, const Context& context) {
    run_inline(seed, first, safe, context);
  }

  [[gnu::always_inline]] void run_inline(std::uint64_t seed, std::uint64_t number,
                                         std::span<std::int64_t> safe, const Context& context) {
    for (std::int64_t& count : safe) count = trial_.safe_cells(RandomStream(seed, number++), context);
  }

  Trial trial_;
};

template <typename Marker>
struct MarkedTrial {
  [[gnu::always_inline]] std::int64_t safe_cells(RandomStream random, const Context& context) {
    for (std::int64_t left = cells.start_trial(random, context); left > 0; left -= RandomCells::portion) {
      if (left > RandomCells::portion) context.throw_if_stopped();
      marker.place(cells.next(random, left), context);
    }
    return marker.take_safe_count(context);
  }

  RandomCells cells;
  Marker marker;
};

/// Makes a `Marker` for each worker, from what they all share.
template <typename Marker, typename Shared>
SamplerFactory samplers_with(const SampledProblem& problem, Shared shared) {
  return [problem, kept = std::make_shared<const Shared>(std::move(shared))] {
    using Trial = MarkedTrial<Marker>;
    return std::make_unique<TrialSampler<Trial>>(Trial{RandomCells(problem), Marker(kept)});
  };
}

/// Each is empty where its marker does not apply. A trial's cost leaves out the drawing of the cells.
using MarkerPlan = std::optional<SamplerPlan>;
/// Unites the pieces' attacks from a table with a set for each cell. Any piece, on a small board.
MarkerPlan plan_mask_marker(const SampledProblem& problem);
/// Keeps a bit for each line or plane, and reads each row of the board off those. Any piece but a predicate.
MarkerPlan plan_line_marker(const SampledProblem& problem);
/// Multiplies the numbers of empty planes across each axis. Hyper-rooks, and so rooks at k = 2.
MarkerPlan plan_plane_marker(const SampledProblem& problem);
/// Follows each piece's steps, and keeps no board. Riders, leapers and kings.
MarkerPlan plan_step_marker(const SampledProblem& problem);
/// Copies a picture of the piece's moves onto the board. Any piece, but it wins only for predicates.
MarkerPlan plan_stencil_marker(const SampledProblem& problem);
/// Tests every cell against every piece.
MarkerPlan plan_definition_marker(const SampledProblem& problem);

}  // namespace safesquares
