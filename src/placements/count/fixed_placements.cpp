#include "placements/count/fixed_placements.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/integers.hpp"

namespace safesquares {
namespace {

class OrbitChooser {
 public:
  OrbitChooser(const Problem& problem, const Attacks& attacks, const Symmetry& symmetry,
               const Context& context)
      : context_(&context),
        attacks_(&attacks),
        grid_(problem.board),
        cells_(grid_, symmetry, attacks, context),
        by_size_(static_cast<std::size_t>(problem.p) + 1),
        free_(by_size_.size()),
        blocked_(cells_.orbits.size()) {
    for (std::size_t orbit = 0; orbit < cells_.orbits.size(); ++orbit) {
      if (!usable(orbit)) continue;
      by_size_[cells_.orbits[orbit].size].push_back(orbit);
      ++free_[cells_.orbits[orbit].size];
    }
  }

  /// Over all ways to go on with ascending sizes that add up to so many pieces.
  Integer count(std::size_t pieces) {
    if (pieces == 0) {
      // The last orbit is chosen in any order, so a placement comes once for each of its orbits of that size.
      return choose(0, 0) / std::ranges::count(sizes_, sizes_.back());
    }
    Integer sum = 0;
    for (std::size_t size = sizes_.empty() ? 1 : sizes_.back(); size <= pieces; ++size) {
      if (by_size_[size].empty()) continue;
      sizes_.push_back(size);
      sum += count(pieces - size);
      sizes_.pop_back();
    }
    return sum;
  }

 private:
  /// By their size.
  using Neighbours = std::vector<std::vector<std::size_t>>;

  bool usable(std::size_t orbit) const {
    return cells_.orbits[orbit].peaceful && cells_.orbits[orbit].size < by_size_.size();
  }

  /// With the orbit itself. Some may come twice.
  Neighbours neighbours_of(std::size_t orbit) const {
    Neighbours found(by_size_.size());
    found[cells_.orbits[orbit].size].push_back(orbit);
    attacks_->for_each_attacked(grid_, grid_.point_at(cells_.orbits[orbit].first), [&](std::size_t cell) {
      const std::size_t other = cells_.of_cell[cell];
      if (usable(other)) found[cells_.orbits[other].size].push_back(other);
    });
    return found;
  }

  void block(const Neighbours& neighbours, std::size_t position, int change) {
    for (std::size_t later = position + 1; later < sizes_.size(); ++later) {
      const std::size_t size = sizes_[later];
      if (later > position + 1 && size == sizes_[later - 1]) continue;
      for (const std::size_t orbit : neighbours[size]) {
        const bool was_free = blocked_[orbit] == 0;
        blocked_[orbit] += change;
        if (was_free || blocked_[orbit] == 0) free_[size] -= change;
      }
    }
  }

  Integer choose(std::size_t position, std::size_t first) {
    const std::size_t size = sizes_[position];
    if (position + 1 == sizes_.size()) return free_[size];
    Integer sum = 0;
    for (std::size_t index = first; index < by_size_[size].size(); ++index) {
      const std::size_t orbit = by_size_[size][index];
      if (blocked_[orbit] != 0) continue;
      context_->throw_if_stopped();
      // An orbit in the first position comes only once.
      Neighbours own;
      Neighbours& neighbours = position == 0 ? own : known_[orbit];
      if (neighbours.empty()) neighbours = neighbours_of(orbit);
      block(neighbours, position, 1);
      sum += choose(position + 1, sizes_[position + 1] == size ? index + 1 : 0);
      block(neighbours, position, -1);
    }
    return sum;
  }

  const Context* context_;
  const Attacks* attacks_;
  Grid grid_;
  CellOrbits cells_;
  std::vector<std::vector<std::size_t>> by_size_;
  std::vector<std::int64_t> free_;
  std::vector<int> blocked_;
  std::vector<std::size_t> sizes_;
  std::unordered_map<std::size_t, Neighbours> known_;
};

}  // namespace

Integer count_fixed_peaceful(const Problem& problem, const Attacks& attacks, const Symmetry& symmetry,
                             const Context& context) {
  return OrbitChooser(problem, attacks, symmetry, context).count(static_cast<std::size_t>(problem.p));
}

Cost fixed_peaceful_cost(const Problem& problem, const Symmetry& symmetry, double displacements) {
  const double cells = std::min(approximate(problem.board.cell_count()), 1e30);
  const double fixed = std::min(approximate(count_fixed_cells(problem.board, symmetry)), 1e30);
  const double moves = std::min(displacements, 1e30);
  const auto p = static_cast<int>(problem.p);
  const auto sets = [](double among, int size) { return std::pow(among, size) / std::tgamma(size + 1); };
  double seconds = 5e-8 * cells + (p > 3 ? cells / 2 : fixed) * moves * 8e-9;
  for (int pairs = 0; 2 * pairs <= p; ++pairs) {
    const double listed =
        pairs == 0 ? sets(fixed, p - 1) : sets(fixed, p - 2 * pairs) * sets(cells / 2, pairs - 1);
    seconds += listed * (6e-8 + 2e-9 * moves * (pairs == 0 ? fixed / cells : 1));
  }
  return {seconds, 40 * cells + (p > 4 ? cells / 2 : fixed) * (300 + 8 * moves)};
}

}  // namespace safesquares
