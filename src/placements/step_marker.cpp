#include <algorithm>
#include <numeric>
#include <set>

#include "board/grid.hpp"
#include "numbers/integers.hpp"
#include "placements/cell_set.hpp"
#include "placements/marker.hpp"

namespace safesquares {
namespace {

/// A direction, by the axes along which it moves. On a torus these moves are reduced modulo the sides.
struct Ray {
  std::vector<std::pair<std::size_t, std::int64_t>> moves;
  std::int64_t most_steps = 1;
  friend auto operator<=>(const Ray&, const Ray&) = default;
};

struct RaySet {
  Grid grid;
  OwnCell own_cell;
  std::vector<Ray> rays;
};

/// A king's moves are leaps of one cell along any number of axes.
std::vector<Step> leaps_of(const PlacementProblem& problem) {
  std::vector<Step> leaps = problem.moves.leapers;
  if (!problem.moves.king) return leaps;
  Step ones;
  for (const Integer& side : problem.board.sides()) {
    if (side == 1) continue;
    ones.emplace_back(1);
    leaps.push_back(ones);
  }
  return leaps;
}

/// Empty when the direction reaches no other cell.
std::optional<Ray> ray_along(const std::vector<Integer>& direction, bool repeats, const Grid& grid) {
  Ray ray;
  std::int64_t period = 1;
  for (std::size_t axis = 0; axis < direction.size(); ++axis) {
    const std::int64_t side = grid.sides()[axis];
    if (!grid.is_torus() && abs(direction[axis]) >= side) return std::nullopt;
    const std::int64_t move = to_int64(direction[axis] % side);
    if (move != 0) ray.moves.emplace_back(axis, move);
    period = std::lcm(period, side / std::gcd(side, move));
  }
  if (ray.moves.empty()) return std::nullopt;
  if (repeats) ray.most_steps = grid.is_torus() ? period - 1 : grid.size();
  return ray;
}

RaySet rays_of(const PlacementProblem& problem, const Context& context) {
  const Grid grid(problem.board);
  std::set<Ray> rays;
  const auto add = [&](const Step& step, bool repeats) {
    for (const std::vector<Integer>& direction : directions_of(step, problem.board.dimension())) {
      context.throw_if_stopped();
      const std::optional<Ray> ray = ray_along(direction, repeats, grid);
      // Round a torus, a rider reaches the same cells backwards.
      if (ray && !(repeats && grid.is_torus() && ray->moves.front().second < 0)) rays.insert(*ray);
    }
  };
  for (const Step& step : problem.moves.riders) add(step, true);
  for (const Step& step : leaps_of(problem)) add(step, false);
  return {grid, problem.model.own_cell(), {rays.begin(), rays.end()}};
}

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
      if ((marks_ += run + 1) > longest_run) {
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
  const Moves& moves = problem.moves;
  if (moves.axis_planes || moves.diagonal_planes || !moves.predicates.empty()) return {};
  const Board& board = problem.board;
  const double cells = approximate(board.cell_count());
  Integer period = 1;
  for (const Integer& side : board.sides()) period = lcm(period, side);

  double directions = 0;
  double marks = 1;
  for (const Step& step : leaps_of(problem)) directions += approximate(count_directions(step, board.dimension()));
  marks += directions;
  for (const Step& step : moves.riders) {
    const double count = approximate(count_directions(step, board.dimension()));
    const Integer length = board.is_torus() ? period : std::ranges::max(board.sides()) / step.back();
    directions += count;
    marks += count * approximate(length) / 2;
  }
  directions = std::min(directions, 1e50);
  const double pieces = std::min(approximate(problem.p), 1e50);
  marks = pieces * std::min(marks, 1e50);
  const double starts = pieces * (1e-8 * directions + 5e-9 * board.dimension());
  const Cost shared{directions * (1e-6 + 2e-7 * board.dimension()), directions * (200 + 80 * board.dimension())};
  const double seconds_per_mark = cells > 2e8 ? 6e-9 : 7e-10;
  return {plan_steps_on<DenseCells>("steps", problem, shared, {starts + marks * seconds_per_mark + 1e-11 * cells, cells / 8}),
          plan_steps_on<SparseCells>("sparse-steps", problem, shared,
                                     {starts + marks * SparseCells::seconds_per_cell,
                                      std::min(marks, cells) * SparseCells::bytes_per_cell})};
}

}  // namespace safesquares
