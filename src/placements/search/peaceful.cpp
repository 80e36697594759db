// Peaceful placements. The board is cut into cliques, such as a queen's rows or a king's 2 x 2 blocks, each
// of which holds at most one piece. The search branches on the clique with the fewest cells left.
#include <numeric>

#include "placements/search/search_tree.hpp"

namespace safesquares {
namespace {

/// Grows each clique greedily, with the cells ordered so that `fast_axis` varies fastest. The cliques lie
/// side by side.
Bits greedy_cliques(const SearchSpace& space, std::size_t fast_axis) {
  const AttackGraph& graph = space.graph();
  const std::int64_t stride = space.grid().strides()[fast_axis];
  const std::int64_t side = space.grid().sides()[fast_axis];
  std::vector<std::size_t> order(graph.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t vertex) {
    const std::int64_t cell = graph.cells[vertex];
    return std::pair(cell - cell / stride % side * stride, cell);
  });

  const SetLoops loops(graph.words);
  Bits cliques;
  Bits uncut = space.peaceful_cycles();
  for (auto start = order.begin(); start != order.end(); ++start) {
    if (!has_bit(uncut.data(), *start)) continue;
    cliques.resize(cliques.size() + graph.words);
    Word* clique = &cliques[cliques.size() - graph.words];
    Bits may_join = uncut;
    for (auto vertex = start; vertex != order.end(); ++vertex) {
      if (!has_bit(may_join.data(), *vertex)) continue;
      set_bit(clique, *vertex);
      clear_bit(uncut.data(), *vertex);
      space.each_in_cycle(*vertex, [&](std::size_t member) { clear_bit(may_join.data(), member); });
      loops.intersect(may_join.data(), may_join.data(), graph.row(*vertex));
      if (!loops.any(may_join.data())) break;
    }
  }
  return cliques;
}

Bits fewest_cliques(const SearchSpace& space) {
  Bits fewest;
  for (std::size_t axis = space.grid().dimension(); axis-- > 0;) {
    if (space.grid().sides()[axis] == 1 && !fewest.empty()) continue;
    Bits cliques = greedy_cliques(space, axis);
    if (fewest.empty() || cliques.size() < fewest.size()) fewest = std::move(cliques);
  }
  return fewest;
}

class PeacefulRule {
 public:
  PeacefulRule(const SearchSpace& space, Target target)
      : space_(&space), any_number_(target.any_number), cliques_(fewest_cliques(space)) {}

  template <typename Loops>
  void open(Loops loops, SearchNode& node, SearchTally& tally) const {
    Word* free = node.candidates.data();
    loops.intersect(free, free, node.safe.data());
    loops.intersect(free, free, space_->peaceful_cycles().data());
    if (node.remaining <= 1) {
      tally.count_completions(node, free);
    } else if (node.remaining == 2 && space_->is_whole()) {
      count_pairs(loops, node, tally);
    } else {
      branch_on_clique(loops, node, tally);
    }
  }

 private:
  template <typename Loops>
  void count_pairs(Loops loops, SearchNode& node, SearchTally& tally) const {
    Word* later = tally.sets[0].data();
    Word* lasts = tally.sets[1].data();
    loops.copy(later, node.candidates.data());
    loops.each_member(node.candidates.data(), [&](std::size_t vertex) {
      tally.ticks += 4 + 2 * loops.words();
      clear_bit(later, vertex);
      loops.subtract(lasts, later, space_->graph().row(vertex));
      count_last_two(loops, node, vertex, lasts, tally);
    });
  }

  /// If so, any choice among the cells will do, and binomials count the choices.
  template <typename Loops>
  bool none_attacks_another(Loops loops, const Word* cells, SearchTally& tally) const {
    return loops.all_members(cells, [&](std::size_t vertex) {
      tally.ticks += 3 + loops.words();
      return loops.count_common(cells, space_->graph().row(vertex)) == space_->cycle_length(vertex);
    });
  }

  template <typename Loops>
  void branch_on_clique(Loops loops, SearchNode& node, SearchTally& tally) const {
    const Word* free = node.candidates.data();
    std::size_t usable = 0;
    std::uint64_t smallest = ~std::uint64_t{0};
    for (std::size_t start = 0; start < cliques_.size(); start += loops.words()) {
      const std::uint64_t size = loops.count_common(free, &cliques_[start]);
      usable += size > 0 ? 1 : 0;
      smallest = std::min(smallest, (size - 1) << 32U | start);  // an empty clique wraps round, and loses
    }
    tally.ticks += 2 * cliques_.size();
    if (usable < node.remaining && !any_number_) return;
    const bool may_skip_clique = any_number_ || usable > node.remaining;
    if (may_skip_clique && usable == loops.count(free) && none_attacks_another(loops, free, tally)) {
      tally.count_completions(node, free);
      return;
    }
    Word* cells = tally.sets[0].data();
    loops.intersect(cells, free, &cliques_[static_cast<std::uint32_t>(smallest)]);
    loops.each_member(cells, [&](std::size_t vertex) { node.picks.push_back(vertex); });
    node.branches = node.picks.size() + (may_skip_clique ? 1 : 0);
  }

  const SearchSpace* space_;
  bool any_number_;
  Bits cliques_;
};

}  // namespace

std::size_t count_cliques(const SearchSpace& space) {
  return fewest_cliques(space).size() / space.graph().words;
}

SearchEngine peaceful_engine() { return engine_of<PeacefulRule>(); }

}  // namespace safesquares
