// Ways to mark the cells that pieces make unsafe. None of them uses a census.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/plan.hpp"
#include "placements/problem.hpp"

namespace safesquares {

/// One worker's board.
class Marker {
 public:
  virtual ~Marker() = default;
  /// The cell is numbered as in the board's `Grid`.
  virtual void place(std::int64_t cell, const Context& context) = 0;
  /// Clears the board, and says how many cells were safe.
  virtual std::int64_t take_safe_count(const Context& context) = 0;
};

using MarkerFactory = std::function<std::unique_ptr<Marker>()>;

/// The plan itself builds what all workers share.
struct MarkerPlan : Plan<MarkerFactory> {
  /// The time of one trial, and the memory of one worker.
  Cost trial;
};

/// Follows each piece's steps across the board. Needs `has_only_rays`.
std::vector<MarkerPlan> plan_step_markers(const PlacementProblem& problem);
/// Follows the steps of all pieces at once. Needs `has_only_rays`, and a board that does not wrap.
MarkerPlan plan_wave_marker(const PlacementProblem& problem);
/// Copies a picture of the piece's moves onto the board, 64 cells at a time.
MarkerPlan plan_stencil_marker(const PlacementProblem& problem);
/// Tests every cell against every piece.
MarkerPlan plan_definition_marker(const PlacementProblem& problem);

}  // namespace safesquares
