// The rule of each goal, which says where the `SearchTree` branches and when it prunes.
#include "placements/search/branch_and_bound.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>

namespace safesquares {
namespace {

/// Two reductions feed each other at a node: a candidate goes if it would leave fewer safe cells than the
/// best placement known, and a cell is given up if too few candidates spare it. Candidates that cost nothing
/// are idle: they are counted by binomials, not branched on.
class SafestRule {
 public:
  SafestRule(const SearchSpace& space, SearchTarget target)
      : space_(&space), raises_best_(target.mode == SearchMode::count), best_(target.safe) {}

  template <typename Loops>
  void open(Loops loops, SearchNode& node, SearchTally& tally) const {
    std::size_t best = best_.load(std::memory_order_relaxed);
    Word* candidates = node.candidates.data();
    std::size_t safe = 0;
    std::size_t count = 0;
    do {
      safe = loops.count(node.safe.data());
      if (safe < best) return;
      count = node.remaining == 0 ? 0 : drop_costly_candidates(loops, node, safe - best, tally);
      if (count < node.remaining) return;
    } while (give_up_cells(loops, node, count, tally));

    Word* idle = tally.sets[0].data();
    loops.clear(idle);
    std::size_t idle_count = 0;
    for (std::size_t index = 0; index < count; ++index) {
      const std::size_t vertex = tally.members[index];
      if (tally.scores[vertex] == 0) {
        set_bit(idle, vertex);
        ++idle_count;
      } else if (has_bit(space_->leaders(), vertex)) {
        node.picks.push_back(vertex);
      }
    }
    if (idle_count >= node.remaining && tally.count_completions(node, idle, safe)) {
      while (raises_best_ && best < safe &&
             !best_.compare_exchange_weak(best, safe, std::memory_order_relaxed)) {
      }
      return;
    }
    // The costliest go first: their branches die soon, and later ones are rid of them.
    sort_by_score(node.picks, tally);
    node.branches = std::min(node.picks.size(), loops.count(candidates) - node.remaining + 1);
  }

 private:
  /// Lists the candidates that are left in `members`, with their losses in `scores`, and counts them.
  template <typename Loops>
  std::size_t drop_costly_candidates(Loops loops, SearchNode& node, std::size_t spare,
                                     SearchTally& tally) const {
    const Word* rows = space_->graph().rows.data();
    const Word* safe = node.safe.data();
    std::size_t count = 0;
    tally.ticks += loops.count(node.candidates.data()) * (3 + loops.words());
    loops.keep_members(node.candidates.data(), [&](std::size_t vertex) {
      const std::size_t loss = loops.count_common(safe, rows + vertex * loops.words());
      tally.scores[vertex] = static_cast<std::uint32_t>(loss);
      tally.members[count] = static_cast<std::uint32_t>(vertex);
      count += loss <= spare ? 1 : 0;
      return loss <= spare;
    });
    return count;
  }

  /// Says whether any cell was given up.
  template <typename Loops>
  bool give_up_cells(Loops loops, SearchNode& node, std::size_t candidates, SearchTally& tally) const {
    if (node.remaining == 0) return false;
    const Word* columns = space_->graph().column(0);
    const std::size_t may_skip = candidates - node.remaining;
    const std::size_t before = loops.count(node.safe.data());
    tally.ticks += before * (3 + loops.words());
    loops.keep_members(node.safe.data(), [&](std::size_t cell) {
      return loops.count_common(node.candidates.data(), columns + cell * loops.words()) <= may_skip;
    });
    return loops.count(node.safe.data()) < before;
  }

  const SearchSpace* space_;
  bool raises_best_;
  mutable std::atomic<std::size_t> best_;
};

/// Some piece must attack the safe cell that has the fewest attackers left, so the search branches on those.
/// A candidate's gain is the number of safe cells that it attacks.
class DominatingRule {
 public:
  DominatingRule(const SearchSpace& space, SearchTarget /*target*/)
      : space_(&space), columns_(space.graph().column(0)) {}

  template <typename Loops>
  void open(Loops loops, SearchNode& node, SearchTally& tally) const {
    const std::size_t safe = loops.count(node.safe.data());
    if (safe == 0) tally.count_completions(node, node.candidates.data());
    if (safe == 0 || node.remaining == 0 || !drop_weak_candidates(loops, node, safe, tally)) return;

    Word* attackers = tally.sets[0].data();
    loops.intersect(attackers, node.candidates.data(), column(loops, hardest_cell(loops, node)));
    tally.ticks += safe * (3 + loops.words());
    if (node.remaining == 2 && space_->is_whole()) return finish_with_two(loops, node, attackers, tally);
    loops.intersect(attackers, attackers, space_->leaders());
    loops.each_member(attackers, [&](std::size_t vertex) { node.picks.push_back(vertex); });
    // The strongest go first, so that the bounds of later branches are lower.
    sort_by_score(node.picks, tally);
    node.branches = node.picks.size();
  }

 private:
  template <typename Loops>
  const Word* row(Loops loops, std::size_t vertex) const {
    return space_->graph().rows.data() + vertex * loops.words();
  }
  template <typename Loops>
  const Word* column(Loops loops, std::size_t vertex) const {
    return columns_ + vertex * loops.words();
  }

  /// The highest gains must add up to the safe cells. Says whether they do, and drops the candidates that
  /// fall short even beside the best others. A cycle's gain is shared among its pieces.
  template <typename Loops>
  bool drop_weak_candidates(Loops loops, SearchNode& node, std::size_t safe, SearchTally& tally) const {
    const bool whole = space_->is_whole();
    std::size_t highest = 0;
    std::fill_n(tally.histogram.begin(), safe + 1, 0);
    tally.ticks += loops.count(node.candidates.data()) * (4 + loops.words());
    loops.each_member(node.candidates.data(), [&](std::size_t vertex) {
      std::size_t gain = loops.count_common(node.safe.data(), row(loops, vertex));
      if (!whole) gain = (gain + space_->cycle_length(vertex) - 1) / space_->cycle_length(vertex);
      tally.scores[vertex] = static_cast<std::uint32_t>(gain);
      ++tally.histogram[gain];
      highest = std::max(highest, gain);
    });
    std::size_t total = 0;
    std::size_t wanted = node.remaining;
    std::size_t lowest = highest;
    for (; lowest > 0; --lowest) {
      const std::size_t taken = std::min<std::size_t>(wanted, tally.histogram[lowest]);
      total += taken * lowest;
      wanted -= taken;
      if (wanted == 0) break;
    }
    if (total < safe) return false;
    const std::size_t needed = total - lowest < safe ? safe - (total - lowest) : 0;
    loops.keep_members(node.candidates.data(),
                       [&](std::size_t vertex) { return tally.scores[vertex] >= needed; });
    return node.remaining * 3 < highest || shares_suffice(loops, node, highest, tally);
  }

  /// A cell whose best attacker gains g takes up at least 1/g of a piece. This bound is the better one for
  /// many weak pieces. Shares are rounded down.
  template <typename Loops>
  bool shares_suffice(Loops loops, const SearchNode& node, std::size_t highest, SearchTally& tally) const {
    constexpr std::uint64_t one_piece = std::uint64_t{1} << 31U;
    tally.layers.assign((highest + 1) * loops.words(), 0);
    loops.each_member(node.candidates.data(), [&](std::size_t vertex) {
      Word* layer = &tally.layers[tally.scores[vertex] * loops.words()];
      loops.unite(layer, layer, row(loops, vertex));
    });
    tally.ticks += (loops.count(node.candidates.data()) + 3 * highest) * (3 + loops.words());
    Word* unpriced = tally.sets[0].data();
    loops.copy(unpriced, node.safe.data());
    std::uint64_t shares = 0;
    for (std::size_t gain = highest; gain > 0; --gain) {
      const Word* layer = &tally.layers[gain * loops.words()];
      shares += loops.count_common(unpriced, layer) * (one_piece / gain);
      loops.subtract(unpriced, unpriced, layer);
    }
    return shares <= node.remaining * one_piece;
  }

  template <typename Loops>
  std::size_t hardest_cell(Loops loops, const SearchNode& node) const {
    std::uint64_t least = ~std::uint64_t{0};
    loops.each_member(node.safe.data(), [&](std::size_t cell) {
      least = std::min<std::uint64_t>(
          least, loops.count_common(node.candidates.data(), column(loops, cell)) << 32U | cell);
    });
    return static_cast<std::uint32_t>(least);
  }

  /// The last piece must attack all that the one before it leaves.
  template <typename Loops>
  void finish_with_two(Loops loops, SearchNode& node, const Word* attackers, SearchTally& tally) const {
    Word* left = tally.sets[1].data();
    Word* lasts = tally.sets[2].data();
    loops.each_member(attackers, [&](std::size_t vertex) {
      tally.ticks += 12 + 6 * loops.words();
      clear_bit(node.candidates.data(), vertex);
      loops.subtract(left, node.safe.data(), row(loops, vertex));
      loops.copy(lasts, node.candidates.data());
      const bool found = loops.all_members(left, [&](std::size_t cell) {
        loops.intersect(lasts, lasts, column(loops, cell));
        return loops.any(lasts);
      });
      if (found) count_last_two(loops, node, vertex, lasts, tally);
    });
  }

  const SearchSpace* space_;
  const Word* columns_;
};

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

/// The board is cut into cliques, such as a queen's rows or a king's 2 x 2 blocks, each of which holds at
/// most one piece. The search branches on the clique with the fewest cells left.
class PeacefulRule {
 public:
  PeacefulRule(const SearchSpace& space, SearchTarget target)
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

  /// Where no two of the cells attack each other, any choice among them will do, and binomials count those.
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

template <typename Use>
auto with_search_tree(SearchGoal goal, const SearchSpace& space, SearchTarget target, Use use) {
  switch (goal) {
    case SearchGoal::safest:
      return use(SearchTree<SafestRule>(space, target));
    case SearchGoal::dominating:
      return use(SearchTree<DominatingRule>(space, target));
    case SearchGoal::peaceful:
      return use(SearchTree<PeacefulRule>(space, target));
  }
  unknown_enumerator();
}

}  // namespace

TreeEstimate estimate_branch_and_bound(SearchGoal goal, const SearchSpace& space, SearchTarget target,
                                       const Context& context) {
  return with_search_tree(goal, space, target,
                          [&](const auto& tree) { return estimate_tree(tree, context); });
}

void run_branch_and_bound(SearchGoal goal, const SearchSpace& space, SearchTarget target,
                          SearchFindings& findings, WorkCounter& work) {
  const auto gather = [&](auto& walkers) {
    if (target.mode == SearchMode::first) {
      const auto task = [](auto& walker) { return walker.tally().solved_task.value_or(SIZE_MAX); };
      std::ranges::min_element(walkers, {}, task)->tally().add_to(findings);
      return;
    }
    for (auto& walker : walkers) walker.tally().add_to(findings);
  };
  with_search_tree(goal, space, target, [&](const auto& tree) { run_tree(tree, work, gather); });
}

std::size_t count_cliques(const SearchSpace& space) {
  return fewest_cliques(space).size() / space.graph().words;
}

}  // namespace safesquares
