// Dominating placements. Some piece must attack the safe cell that has the fewest attackers left, so the
// search branches on those. A candidate's gain is the number of safe cells that it attacks.
#include "placements/search/search_tree.hpp"

namespace safesquares {
namespace {

class DominatingRule {
 public:
  DominatingRule(const SearchSpace& space, Target /*target*/) : space_(&space) {}

  template <typename Loops>
  void open(Loops loops, SearchNode& node, SearchTally& tally) const {
    const std::size_t safe = loops.count(node.safe.data());
    if (safe == 0) tally.count_completions(node, node.candidates.data());
    if (safe == 0 || node.remaining == 0 || !drop_weak_candidates(loops, node, safe, tally)) return;

    Word* attackers = tally.sets[0].data();
    loops.intersect(attackers, node.candidates.data(), row(loops, hardest_cell(loops, node)));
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
          least, loops.count_common(node.candidates.data(), row(loops, cell)) << 32U | cell);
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
        loops.intersect(lasts, lasts, row(loops, cell));
        return loops.any(lasts);
      });
      if (found) count_last_two(loops, node, vertex, lasts, tally);
    });
  }

  const SearchSpace* space_;
};

}  // namespace

SearchEngine dominating_engine() { return engine_of<DominatingRule>(); }

}  // namespace safesquares
