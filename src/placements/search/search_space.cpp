#include "placements/search/search_space.hpp"

#include <numeric>

namespace safesquares {

SearchSpace::SearchSpace(AttackGraph graph, Grid grid)
    : graph_(std::move(graph)),
      grid_(std::move(grid)),
      next_(graph_.size()),
      lengths_(graph_.size(), 1),
      leaders_(bit_range(0, graph_.size(), graph_.size())),
      peaceful_cycles_(leaders_) {
  std::iota(next_.begin(), next_.end(), 0);
}

SearchSpace SearchSpace::fixed_by(const Symmetry& symmetry, const Context& context) const {
  const std::size_t size = graph_.size();
  const auto cell_of = [&](std::size_t vertex) { return static_cast<std::size_t>(graph_.cells[vertex]); };
  const std::vector<std::int64_t> images = images_under(symmetry, grid_);
  const Vertices vertex_at = graph_.vertices_by_cell();

  SearchSpace fixed = *this;
  fixed.whole_ = false;
  for (std::size_t vertex = 0; vertex < size; ++vertex) {
    fixed.next_[vertex] = vertex_at[static_cast<std::size_t>(images[cell_of(vertex)])];
  }
  const SetLoops loops(graph_.words);
  for (std::size_t leader = 0; leader < size; ++leader) {
    if (!has_bit(fixed.leaders(), leader)) continue;
    context.throw_if_stopped();
    Word* row = fixed.graph_.row(leader);
    std::size_t length = 1;
    bool peaceful = true;
    for (std::size_t other = fixed.next_[leader]; other != leader; other = fixed.next_[other], ++length) {
      clear_bit(fixed.leaders_.data(), other);
      loops.unite(row, row, graph_.row(other));
      peaceful = peaceful && !has_bit(graph_.row(leader), other);
    }
    fixed.lengths_[leader] = length;
    fixed.each_in_cycle(leader, [&](std::size_t member) {
      fixed.lengths_[member] = length;
      loops.copy(fixed.graph_.row(member), row);
      if (!peaceful) clear_bit(fixed.peaceful_cycles_.data(), member);
    });
  }
  return fixed;
}

}  // namespace safesquares
