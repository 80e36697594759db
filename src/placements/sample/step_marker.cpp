// Follows each piece's steps, and keeps only the cells that they reach: for a few pieces on a vast board.
#include <algorithm>

#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "placements/sample/cell_set.hpp"
#include "placements/sample/marker.hpp"
#include "placements/sample/ray_set.hpp"

namespace safesquares {
namespace {

struct StepRules : RaySet {
  /// About how many cells a trial marks.
  double marks;
};

class StepMarker {
 public:
  explicit StepMarker(std::shared_ptr<const StepRules> set)
      : set_(std::move(set)),
        unsafe_(set_->grid.size(), set_->marks),
        from_(set_->grid.dimension()),
        at_(from_) {}

  void place(CellSpan cells, const Context& context) {
    for (const std::int64_t cell : cells) place_one(cell, context);
  }

  std::int64_t take_safe_count(const Context& /*context*/) {
    return set_->grid.size() - unsafe_.take_count();
  }

 private:
  void place_one(std::int64_t cell, const Context& context) {
    if (attacks_own_cell(set_->own_cell)) unsafe_.insert(cell);
    std::int64_t rest = cell;
    for (std::size_t axis = from_.size(); axis-- > 0;) {
      from_[axis] = rest % set_->grid.sides()[axis];
      rest /= set_->grid.sides()[axis];
    }
    for (const Ray& ray : set_->rays) follow(ray, cell, context);
  }

  /// Marks straight runs of cells, each up to an edge. On a torus, the next run starts across that edge.
  void follow(const Ray& ray, std::int64_t cell, const Context& context) {
    constexpr std::int64_t longest_run = 1 << 20;
    const Point& sides = set_->grid.sides();
    const Point& strides = set_->grid.strides();
    std::int64_t stride = 0;
    for (const auto& [axis, move] : ray.legs) {
      at_[axis] = from_[axis];
      stride += move * strides[axis];
    }
    for (std::int64_t left = ray.max_steps; left > 0;) {
      std::int64_t run = std::min(left, longest_run);
      for (const auto& [axis, move] : ray.legs) {
        run = std::min(run, (move > 0 ? sides[axis] - 1 - at_[axis] : at_[axis]) / std::abs(move));
      }
      for (std::int64_t step = 1; step <= run; ++step) unsafe_.insert(cell + step * stride);
      marks_ += run + 1;
      if (marks_ > longest_run) {
        context.throw_if_stopped();
        marks_ = 0;
      }
      left -= run;
      if (left == 0 || (!set_->grid.is_torus() && run < longest_run)) return;
      const std::int64_t steps = set_->grid.is_torus() ? run + 1 : run;
      for (const auto& [axis, move] : ray.legs) {
        const std::int64_t next = ((at_[axis] + steps * move) % sides[axis] + sides[axis]) % sides[axis];
        cell += (next - at_[axis]) * strides[axis];
        at_[axis] = next;
      }
      unsafe_.insert(cell);
      left -= steps - run;
    }
  }

  std::shared_ptr<const StepRules> set_;
  CellSet unsafe_;
  Point from_;
  Point at_;
  std::int64_t marks_ = 0;
};

}  // namespace

MarkerPlan plan_step_marker(const SampledProblem& problem) {
  if (!has_only_rays(problem.moves)) return std::nullopt;
  const double cells = approximate(problem.board.cell_count());
  const RayEstimate rays = estimate_rays(problem.board, problem.moves);
  const double pieces = std::min(approximate(problem.p), 1e50);
  const double marks = std::min(pieces * (1 + rays.cells), cells);
  const Cost set = CellSet::cost(cells, marks + 1);
  const double starts = pieces * (1e-8 * rays.rays + 5e-9 * problem.board.dimension());
  const auto run = [=](const Context& running) {
    return samplers_with<StepMarker>(problem, StepRules{rays_of(problem, running), marks});
  };
  return SamplerPlan{{"steps", rays.cost, run},
                     {starts + set.seconds * pieces * (1 + rays.cells) / (marks + 1), set.bytes}};
}

}  // namespace safesquares
