// Branch and bound over bit sets, for the safest, the dominating and the peaceful placements of one kind. All
// goals share one tree. Each supplies a rule, whose `open(loops, node, tally)` records a node's solutions,
// prunes it, or lists its picks.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/integers.hpp"
#include "board/symmetry.hpp"
#include "placements/attack_graph.hpp"
#include "placements/backtracking.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

/// What a search chooses from: all placements, or those that one symmetry maps onto themselves. Then a piece
/// on a vertex brings pieces onto its whole cycle, its row holds all that these attack, and its column all
/// their attackers. Every set in such a search is made of whole cycles.
class SearchSpace {
 public:
  /// Makes the space of all placements, in which each cycle is one vertex.
  SearchSpace(AttackGraph graph, Grid grid);
  SearchSpace fixed_by(const Symmetry& symmetry, const Context& context) const;

  const AttackGraph& graph() const { return graph_; }
  const Grid& grid() const { return grid_; }
  /// Whether this is all placements, so that the search goes by orbits.
  bool is_whole() const { return whole_; }

  std::size_t cycle_length(std::size_t vertex) const { return lengths_[vertex]; }
  /// The first vertex of each cycle.
  const Word* leaders() const { return leaders_.data(); }
  /// The vertices whose cycles hold no two pieces that attack each other.
  const Bits& peaceful_cycles() const { return peaceful_cycles_; }

  template <typename Visit>
  void each_in_cycle(std::size_t vertex, Visit visit) const {
    for (std::size_t left = lengths_[vertex]; left > 0; --left, vertex = next_[vertex]) visit(vertex);
  }

 private:
  AttackGraph graph_;
  Grid grid_;
  bool whole_ = true;
  std::vector<std::size_t> next_;
  std::vector<std::size_t> lengths_;
  Bits leaders_;
  Bits peaceful_cycles_;
};

/// What a search does with its solutions.
enum class SearchMode {
  first,  ///< It ends at the first one.
  count,
  list,  ///< It counts and keeps them. The space must not use orbits.
};

struct SearchTarget {
  /// There is at least one piece.
  std::size_t pieces = 1;
  /// The goal `safest` ignores the placements that leave fewer cells safe.
  std::size_t safe = 0;
  SearchMode mode = SearchMode::count;
  /// Whether every number of pieces counts, in place of `pieces`. The goal `safest` does not take this.
  bool any_number = false;
};

/// The best solutions that a search has met.
struct SearchFindings {
  std::size_t safe = 0;
  /// The count is whole once the search is over. Until then it is a lower bound.
  Rational placements;
  /// The set is empty if there is no solution.
  Bits witness;
  /// `SearchMode::list` keeps the solutions here, in no fixed order.
  std::vector<Vertices> listed;
};

// The goal `peaceful` needs a conflict graph in which each vertex attacks itself.

TreeEstimate estimate_branch_and_bound(SearchGoal goal, const SearchSpace& space, SearchTarget target,
                                       const Context& context);
/// Adds to the findings, also when it is interrupted.
void run_branch_and_bound(SearchGoal goal, const SearchSpace& space, SearchTarget target,
                          SearchFindings& findings, WorkCounter& work);

/// How many cliques the peaceful search cuts the board into. Each holds at most one piece.
std::size_t count_cliques(const SearchSpace& space);

struct SearchNode {
  /// Branch i takes `picks[i]` and none before it. One more branch than picks takes none at all.
  std::size_t branches = 0;
  std::vector<std::size_t> picks;
  bool is_root = false;
  /// How many pieces are still to be placed.
  std::size_t remaining = 0;
  /// The size of the first pick's orbit, and how many of the chosen lie in it; 1 and 1 without orbits.
  std::size_t weight = 1;
  std::size_t chosen_marked = 1;
  /// The vertices of that orbit are marked.
  Bits marked;
  Bits chosen;
  Bits candidates;
  Bits safe;
};

/// Makes a child of the root: a piece on the orbit's first vertex, or without orbits the empty board.
[[gnu::noinline]] void start_search_node(const SearchSpace& space, std::size_t pieces, std::size_t orbit,
                                         SearchNode& node);

/// The solutions that one worker has met, and its scratch space.
class SearchTally : public WorkerTally {
 public:
  SearchTally(const SearchSpace& space, SearchTarget target, const std::vector<Integer>& shares);

  /// To save time, `count_last_two` offers only each task's first solution as a witness.
  void begin_task() { wants_witness = true; }

  /// Counts solutions that add `more_marked` pieces in the first pick's orbit.
  void count(const SearchNode& node, std::size_t more_marked, std::uint64_t solutions) {
    if (solutions == 0) return;
    mpz_addmul_ui(raw(shares_counted_), raw((*shares_)[node.chosen_marked + more_marked]),
                  solutions * node.weight);
  }
  /// Counts the ways to place the remaining pieces anywhere in `pool`, which leave `safe` cells, and says
  /// whether there are any. Only the solutions with the most safe cells are kept.
  [[gnu::noinline]] bool count_completions(const SearchNode& node, const Word* pool, std::size_t safe = 0);
  /// Offers the chosen vertices with the first `count` of `pool`, and maybe one more.
  [[gnu::noinline]] void offer_witness(const Bits& chosen, const Word* pool, std::size_t count,
                                       std::optional<std::size_t> extra = {});

  bool has_witness() const { return !witness_.empty(); }
  /// About how many solutions have been counted.
  double placements() const { return approximate(shares_counted_) / approximate(shares_->front()); }
  void add_to(SearchFindings& findings);

  /// Under `SearchMode::first`, this worker found its solution in this task.
  std::optional<std::size_t> solved_task;
  bool wants_witness = true;
  std::array<Bits, 3> sets;
  /// These have an entry for each vertex, and one more.
  std::vector<std::uint32_t> scores;
  std::vector<std::uint32_t> histogram;
  std::vector<std::uint32_t> members;
  Bits layers;

 private:
  Integer count_choices(const SearchNode& node, const Word* pool) const;

  const SearchSpace* space_;
  SearchTarget target_;
  const std::vector<Integer>* shares_;
  std::size_t safe_ = 0;
  Integer shares_counted_;
  Bits witness_;
  std::vector<Vertices> listed_;
};

/// Sorts by descending score, and then by vertex.
[[gnu::noinline]] void sort_by_score(std::vector<std::size_t>& vertices, SearchTally& tally);

/// Counts the solutions that end with `vertex` and any one of `lasts`.
template <typename Loops>
void count_last_two(Loops loops, const SearchNode& node, std::size_t vertex, const Word* lasts,
                    SearchTally& tally) {
  const std::size_t count = loops.count(lasts);
  if (count == 0) return;
  const std::size_t marked_first = has_bit(node.marked.data(), vertex) ? 1 : 0;
  const std::size_t marked_lasts = loops.count_common(lasts, node.marked.data());
  tally.count(node, marked_first, count - marked_lasts);
  tally.count(node, marked_first + 1, marked_lasts);
  tally.ticks += 24;
  if (tally.wants_witness) tally.offer_witness(node.chosen, lasts, 1, vertex);
}

template <typename Rule>
class SearchTree {
 public:
  using Node = SearchNode;
  using Tally = SearchTally;

  SearchTree(const SearchSpace& space, SearchTarget target)
      : space_(&space), target_(target), rule_(space, target) {
    // So many that three or more always remain, and no rule takes its shortcut for the last two pieces.
    if (target.any_number) target_.pieces = space.graph().size() + 3;
    const std::size_t largest_orbit = space.graph().orbits.front().size();
    shares_ = orbit_shares(space.is_whole() ? std::min(target_.pieces, largest_orbit) : 1);
  }

  std::size_t words() const { return space_->graph().words; }
  Tally tally() const { return {*space_, target_, shares_}; }
  Node root() const {
    Node node;
    node.branches = space_->is_whole() ? space_->graph().orbits.size() : 1;
    node.is_root = true;
    return node;
  }

  template <typename Loops>
  void enter(Loops loops, const Node& parent, std::size_t branch, Node& node, Tally& tally) const {
    if (parent.is_root || node.chosen.empty())
      start_search_node(*space_, target_.pieces, parent.is_root ? branch : 0, node);
    node.branches = 0;
    if (target_.mode == SearchMode::first && earliest_.is_over_for(tally.task)) return;
    node.picks.clear();
    if (!parent.is_root) {
      node.remaining = parent.remaining;
      node.weight = parent.weight;
      node.chosen_marked = parent.chosen_marked;
      loops.copy(node.marked.data(), parent.marked.data());
      loops.copy(node.chosen.data(), parent.chosen.data());
      loops.copy(node.candidates.data(), parent.candidates.data());
      loops.copy(node.safe.data(), parent.safe.data());
      for (std::size_t index = 0; index < std::min(branch + 1, parent.picks.size()); ++index) {
        space_->each_in_cycle(parent.picks[index],
                              [&](std::size_t out) { clear_bit(node.candidates.data(), out); });
      }
      tally.ticks += 40 + 4 * (loops.words() + branch);
      if (branch < parent.picks.size() && !place(loops, parent.picks[branch], node)) return;
    }
    rule_.open(loops, node, tally);
    if (target_.mode == SearchMode::first && tally.has_witness()) {
      tally.solved_task = tally.task;
      earliest_.claim(tally.task);
    }
  }

 private:
  template <typename Loops>
  bool place(Loops loops, std::size_t pick, Node& node) const {
    if (space_->cycle_length(pick) > node.remaining) return false;
    node.remaining -= space_->cycle_length(pick);
    node.chosen_marked += has_bit(node.marked.data(), pick) ? 1 : 0;
    space_->each_in_cycle(pick, [&](std::size_t vertex) { set_bit(node.chosen.data(), vertex); });
    loops.subtract(node.safe.data(), node.safe.data(), space_->graph().row(pick));
    return true;
  }

  const SearchSpace* space_;
  SearchTarget target_;
  mutable EarliestTask earliest_;
  Rule rule_;
  std::vector<Integer> shares_;
};

}  // namespace safesquares
