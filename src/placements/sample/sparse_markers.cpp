// The markers that keep no board, and so serve a few pieces on a vast one.
#include <algorithm>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/move_set.hpp"
#include "placements/judge.hpp"
#include "placements/sample/marker.hpp"

namespace safesquares {
namespace {

/// A cell is safe from hyper-rooks when it shares no coordinate with any of them. So the safe cells form a
/// smaller box, and a trial only counts the coordinates in use along each axis.
class PlaneMarker {
 public:
  explicit PlaneMarker(const std::shared_ptr<const Problem>& problem) : sides_(Grid(problem->board).sides()) {
    used_.reserve(sides_.size());
    for (const std::int64_t side : sides_)
      used_.emplace_back(side, std::min(static_cast<double>(side), expected_pieces(*problem)));
  }

  [[gnu::always_inline]] void place(std::size_t /*kind*/, CellSpan cells, const Context& /*context*/) {
    rest_.assign(cells.begin(), cells.end());
    coordinates_.resize(cells.size());
    for (std::size_t axis = sides_.size() - 1; axis > 0; --axis) {
      const Divider by_side(static_cast<std::uint64_t>(sides_[axis]));
      for (std::size_t index = 0; index < cells.size(); ++index) {
        const auto [rest, coordinate] = by_side(static_cast<std::uint64_t>(rest_[index]));
        coordinates_[index] = static_cast<std::int64_t>(coordinate);
        rest_[index] = static_cast<std::int64_t>(rest);
      }
      used_[axis].insert_each(coordinates_, [](std::size_t) {});
    }
    used_.front().insert_each(rest_, [](std::size_t) {});
  }

  std::int64_t take_safe_count(const Context& /*context*/) {
    std::int64_t safe = 1;
    for (std::size_t axis = 0; axis < sides_.size(); ++axis) safe *= sides_[axis] - used_[axis].take_count();
    return safe;
  }

 private:
  Point sides_;
  std::vector<CellSet> used_;
  std::vector<std::int64_t> rest_;
  std::vector<std::int64_t> coordinates_;
};

struct StepRules {
  Grid grid;
  bool attacks_own_cell;
  /// A trial marks about this many cells.
  double marks;
  std::vector<std::vector<Ray>> rays_by_kind = {};
};

/// Follows each piece's steps, and keeps only the cells that they reach.
class StepMarker {
 public:
  explicit StepMarker(std::shared_ptr<const StepRules> rules)
      : rules_(std::move(rules)),
        unsafe_(rules_->grid.size(), rules_->marks),
        from_(rules_->grid.dimension()) {}

  void place(std::size_t kind, CellSpan cells, const Context& context) {
    const Grid& grid = rules_->grid;
    std::uint16_t marks_since_poll = 0;
    const auto mark = [&](std::int64_t cell) {
      if (++marks_since_poll == 0) context.throw_if_stopped();
      if (!grid.is_hole(cell)) unsafe_.insert(cell);
      return true;
    };
    for (const std::int64_t cell : cells) {
      if (rules_->attacks_own_cell) mark(cell);
      // This is `Grid::point_at`, without its allocation.
      std::int64_t rest = cell;
      for (std::size_t axis = from_.size(); axis-- > 0; rest /= grid.sides()[axis])
        from_[axis] = rest % grid.sides()[axis];
      for (const Ray& ray : rules_->rays_by_kind[kind]) walk_ray(grid, ray, from_, cell, 1, mark);
    }
  }

  std::int64_t take_safe_count(const Context& /*context*/) {
    const Grid& grid = rules_->grid;
    return grid.size() - std::ssize(grid.holes()) - unsafe_.take_count();
  }

 private:
  std::shared_ptr<const StepRules> rules_;
  CellSet unsafe_;
  Point from_;
};

}  // namespace

MarkerPlan plan_plane_marker(const Problem& problem) {
  if (!attacks_only_axis_planes(problem) || !attacks_own_cell(problem.model.own_cell())) return std::nullopt;
  const double pieces = expected_pieces(problem);
  Cost trial;
  for (const Integer& side : problem.board.sides()) {
    const double length = approximate(side);
    trial = trial + CellSet::cost(length, std::min(length, pieces)) +
            Cost{(5 + pieces) * seconds_per::word_operation, 0};
  }
  const auto run = [=](const Context& /*running*/) { return samplers_with<PlaneMarker>(problem, problem); };
  return marker_plan(problem, {}, trial, run);
}

MarkerPlan plan_step_marker(const Problem& problem) {
  const int k = problem.board.dimension();
  Cost listing;
  double visits = 0;
  double starts = 0;
  for (std::size_t kind = 0; kind < problem.kinds.size(); ++kind) {
    const RayEstimate rays = estimate_rays(problem.board, moves_of(problem.kinds[kind].piece, k));
    const double pieces = expected_pieces(problem, kind);
    listing = listing + rays.cost;
    visits += pieces * (1 + rays.cells);
    starts += pieces * (rays.rays + k / 2.0) * seconds_per::random_access;
  }
  const double cells = approximate(box_cell_count(problem.board));
  const double marks = std::min(visits, cells);
  const Cost set = CellSet::cost(cells, marks + 1);
  const auto run = [=](const Context& running) {
    StepRules rules{Grid(problem.board), attacks_own_cell(problem.model.own_cell()), marks};
    rules.rays_by_kind.reserve(problem.kinds.size());
    for (const Kind& kind : problem.kinds)
      rules.rays_by_kind.push_back(rays_of(rules.grid, moves_of(kind.piece, k), running));
    return samplers_with<StepMarker>(problem, std::move(rules));
  };
  return marker_plan(problem, listing, {starts + set.seconds * visits / (marks + 1), set.bytes}, run);
}

}  // namespace safesquares
