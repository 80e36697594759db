#include "placements/search/greedy.hpp"

#include <algorithm>
#include <utility>

namespace safesquares {

Vertices greedy_cover(const AttackGraph& graph, const Context& context) {
  const SetLoops loops(graph.words);
  Bits safe = bit_range(0, graph.size(), graph.size());
  Vertices cover;
  for (const std::size_t cell : graph.vertices_by_cell()) {
    if (!has_bit(safe.data(), cell)) continue;
    context.throw_if_stopped();
    std::pair<std::size_t, std::size_t> gain_and_attacker;
    with_best_popcount([&] {
      loops.each_member(graph.row(cell), [&](std::size_t vertex) {
        gain_and_attacker =
            std::max(gain_and_attacker, {loops.count_common(safe.data(), graph.row(vertex)), vertex});
      });
    });
    if (gain_and_attacker.first == 0) return {};
    cover.push_back(gain_and_attacker.second);
    loops.subtract(safe.data(), safe.data(), graph.row(cover.back()));
  }
  return cover;
}

Vertices greedy_peaceful(const AttackGraph& graph) {
  Bits attacked(graph.words);
  Vertices pieces;
  for (const std::size_t vertex : graph.vertices_by_cell()) {
    if (has_bit(attacked.data(), vertex)) continue;
    pieces.push_back(vertex);
    SetLoops(graph.words).unite(attacked.data(), attacked.data(), graph.row(vertex));
  }
  return pieces;
}

}  // namespace safesquares
