// The safest placements. Two reductions feed each other at a node: a candidate goes if it would leave fewer
// safe cells than the best placement known, and a cell is given up if too few candidates spare it.
// Candidates that cost nothing are idle: they are counted by binomials, not branched on.
#include <atomic>

#include "placements/search/search_tree.hpp"

namespace safesquares {
namespace {

class SafestRule {
 public:
  SafestRule(const SearchSpace& space, Target target)
      : space_(&space), raises_best_(target.extent == Extent::count), best_(target.safe) {}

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
    loops.subtract(idle, idle, idle);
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
    const Word* rows = space_->graph().rows.data();
    const std::size_t may_skip = candidates - node.remaining;
    const std::size_t before = loops.count(node.safe.data());
    tally.ticks += before * (3 + loops.words());
    loops.keep_members(node.safe.data(), [&](std::size_t cell) {
      return loops.count_common(node.candidates.data(), rows + cell * loops.words()) <= may_skip;
    });
    return loops.count(node.safe.data()) < before;
  }

  const SearchSpace* space_;
  bool raises_best_;
  mutable std::atomic<std::size_t> best_;
};

}  // namespace

SearchEngine safest_engine() { return engine_of<SafestRule>(); }

}  // namespace safesquares
