// A piece's moves on one board, in machine words, as rays that can be walked from any cell.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "board/attack_table.hpp"
#include "board/ray.hpp"

namespace safesquares {

/// The rays that lead to another cell, each once. The moves have only rays. Where a rider's line closes on
/// itself, one of its two directions is enough.
std::vector<Ray> rays_of(const Grid& grid, const Moves& moves, const Context& context);

/// What a plan knows of the rays before they are listed.
struct RayEstimate {
  /// The cost of `rays_of`.
  Cost cost;
  double rays = 0;
  /// The cells that the rays of one piece pass, on average.
  double cells = 0;
};
RayEstimate estimate_rays(const Board& board, const Moves& moves);

/// The directions of a step, less most of those that leave the board from every cell, as any does along a
/// side of 1.
std::vector<Displacement> fitting_directions(const Step& step, const Board& board);
double count_fitting_directions(const Step& step, const Board& board);
/// About how many cells lie ahead of a rider in one direction, on average.
double ray_length(const Board& board, const Step& step);

/// Lists the other cells that a piece attacks, or that attack a cell, for any piece on any board. It walks
/// rays where they are few, and otherwise tries every cell. A cell may come more than once.
class MoveSet {
 public:
  MoveSet(const Board& board, const Moves& moves, const Context& context);
  static Cost cost(const Board& board, const Moves& moves);
  /// The time of one call of `for_each_attacked`, if `visit` is quick.
  static double listing_seconds(const Board& board, const Moves& moves);

  const Grid& grid() const { return grid_; }

  template <typename Visit>
  void for_each_attacked(std::int64_t cell, Visit&& visit) const {
    for_each_related(cell, 1, visit);
  }
  /// Lists each cell once, in ascending order: the attacked ones if `sense` is 1, and the attackers if -1.
  std::vector<std::int64_t> related_once(std::int64_t cell, int sense) const;

 private:
  template <typename Visit>
  void for_each_related(std::int64_t cell, int sense, Visit& visit) const {
    if (table_) {
      for (const std::int64_t other : sense > 0 ? table_->attacked_from(cell) : table_->attackers_of(cell))
        visit(other);
      return;
    }
    const Point from = grid_.point_at(cell);
    for (const Ray& ray : rays_) {
      walk_ray(grid_, ray, from, cell, sense, [&](std::int64_t other) {
        if (!grid_.is_hole(other)) visit(other);
        return true;
      });
    }
  }

  Grid grid_;
  std::vector<Ray> rays_;
  std::optional<AttackTable> table_;
};

}  // namespace safesquares
