#include <algorithm>

#include "numbers/integers.hpp"
#include "placements/cell_set.hpp"
#include "placements/marker.hpp"
#include "placements/ray_set.hpp"

namespace safesquares {
namespace {

template <typename Cells>
class StepMarker final : public Marker {
 public:
  explicit StepMarker(std::shared_ptr<const RaySet> set)
      : set_(std::move(set)), unsafe_(set_->grid.size()), from_(set_->grid.dimension()), at_(from_) {}

  void place(std::int64_t cell, const Context& context) override {
    if (set_->own_cell == OwnCell::unsafe) unsafe_.insert(cell);
    std::int64_t rest = cell;
    for (std::size_t axis = from_.size(); axis-- > 0;) {
      from_[axis] = rest % set_->grid.sides()[axis];
      rest /= set_->grid.sides()[axis];
    }
    for (const Ray& ray : set_->rays) follow(ray, cell, context);
  }

  std::int64_t take_safe_count(const Context& /*context*/) override {
    return set_->grid.size() - unsafe_.take_count();
  }

 private:
  /// Marks straight runs of cells, each up to an edge. On a torus, the next run starts across that edge.
  void follow(const Ray& ray, std::int64_t cell, const Context& context) {
    constexpr std::int64_t longest_run = 1 << 20;
    const Point& sides = set_->grid.sides();
    const Point& strides = set_->grid.strides();
    std::int64_t stride = 0;
    for (const auto& [axis, move] : ray.moves) {
      at_[axis] = from_[axis];
      stride += move * strides[axis];
    }
    for (std::int64_t left = ray.most_steps; left > 0;) {
      std::int64_t run = std::min(left, longest_run);
      for (const auto& [axis, move] : ray.moves) {
        run = std::min(run, (move > 0 ? sides[axis] - 1 - at_[axis] : at_[axis]) / std::abs(move));
      }
      unsafe_.insert(cell + stride, stride, run);
      marks_ += run + 1;
      if (marks_ > longest_run) {
        context.throw_if_stopped();
        marks_ = 0;
      }
      left -= run;
      if (left == 0 || (!set_->grid.is_torus() && run < longest_run)) return;
      const std::int64_t steps = set_->grid.is_torus() ? run + 1 : run;
      for (const auto& [axis, move] : ray.moves) {
        const std::int64_t next = ((at_[axis] + steps * move) % sides[axis] + sides[axis]) % sides[axis];
        cell += (next - at_[axis]) * strides[axis];
        at_[axis] = next;
      }
      unsafe_.insert(cell);
      left -= steps - run;
    }
  }

  std::shared_ptr<const RaySet> set_;
  Cells unsafe_;
  Point from_;
  Point at_;
  std::int64_t marks_ = 0;
};

template <typename Cells>
MarkerPlan plan_steps_on(std::string method, const PlacementProblem& problem, Cost shared, Cost trial) {
  const auto run = [=](const Context& running) -> MarkerFactory {
    return [set = std::make_shared<const RaySet>(rays_of(problem, running))] {
      return std::make_unique<StepMarker<Cells>>(set);
    };
  };
  return {{std::move(method), shared, run}, trial};
}

}  // namespace

std::vector<MarkerPlan> plan_step_markers(const PlacementProblem& problem) {
  const double cells = approximate(problem.board.cell_count());
  const RayEstimate rays = estimate_rays(problem);
  const double pieces = std::min(approximate(problem.p), 1e50);
  const double marks = pieces * rays.marks;
  const double starts = pieces * (1e-8 * rays.directions + 5e-9 * problem.board.dimension());
  const double seconds_per_mark = cells > 2e8 ? 6e-9 : 7e-10;
  return {plan_steps_on<DenseCells>("steps", problem, rays.cost,
                                    {starts + marks * seconds_per_mark + 1e-11 * cells, cells / 8}),
          plan_steps_on<SparseCells>("sparse-steps", problem, rays.cost,
                                     {starts + marks * SparseCells::seconds_per_cell,
                                      std::min(marks, cells) * SparseCells::bytes_per_cell})};
}

}  // namespace safesquares
