// A node decides one variable: a piece stands there, or none stands on any of its images under the symmetries
// that are left (orbital branching: Ostrowski, Linderoth, Rossi and Smriglio, 2011). Floating point only
// steers the search. A node is pruned, and a variable decided, by whole numbers alone.
#include "placements/search/relaxed_search.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <mutex>
#include <numeric>

#include "placements/backtracking.hpp"

namespace safesquares {
namespace {

/// Nodes are large, so the top of the tree is cut into fewer tasks than usual.
constexpr std::size_t relaxed_tasks = 48;
/// The objective is this far past the limit before the exact bound is expected to agree.
constexpr double cutoff_margin = 5e-3;

/// What the workers of one search have found.
struct RelaxedSolutions {
  bool wants_all = false;
  double max_bytes = 0;
  EarliestTask earliest;
  std::mutex mutex;
  std::set<Vertices> classes;
  std::size_t first_task = SIZE_MAX;
  std::optional<Vertices> first;
  /// Whether some solution lies below the limit.
  bool beats_limit = false;
};

class RelaxedTree {
 public:
  struct Node {
    std::size_t branches = 0;
    std::optional<std::size_t> variable;
    std::vector<Choice> choices;
    /// The symmetries that keep every branch taken so far.
    Vertices symmetries;
    Tableau tableau;
  };
  struct Tally : WorkerTally {
    std::vector<bool> row_is_met;
    std::vector<double> prices;
    DualBound bound;
    Tableau earlier;
  };

  /// Without `solutions` it only walks, as for an estimate.
  RelaxedTree(const CoveringLp& lp, const Tableau& root, std::int64_t limit, RelaxedSolutions* solutions)
      : lp_(&lp), root_(&root), limit_(limit), solutions_(solutions) {}

  static std::size_t words() { return 0; }
  Tally tally() const {
    Tally fresh;
    fresh.prices.resize(lp_->rows.size());
    return fresh;
  }
  Node root() const {
    Node node{1, {}, std::vector(lp_->variables, Choice::open), Vertices(lp_->symmetries.size()), *root_};
    std::iota(node.symmetries.begin(), node.symmetries.end(), 0);
    return node;
  }

  template <typename Loops>
  void enter(Loops /*loops*/, const Node& parent, std::size_t branch, Node& node, Tally& tally) const {
    open(parent, branch, node, tally);
  }

  void run(WorkCounter& work) const {
    const auto gather_nothing = [](const auto& /*walkers*/) {};
    run_tree(*this, work, gather_nothing, relaxed_tasks);
  }

  /// A guess at the share of a node's subtree that lies under a child. The two constants were fitted to the
  /// trees of queens and knights.
  double share_of(const Node& parent, std::size_t branch, const Node& child) const {
    if (!parent.variable) return 1;
    const auto open_in = [](const Node& node) {
      return static_cast<double>(std::ranges::count(node.choices, Choice::open));
    };
    // Without pruning, a variable would have a piece in this share of the placements.
    const double unpruned =
        static_cast<double>(std::abs(limit_) - std::ranges::count(parent.choices, Choice::piece)) /
        open_in(parent);
    const double with_piece = std::clamp(6 * unpruned, 1e-3, 0.5);
    return (branch == 0 ? with_piece : 1 - with_piece) * std::pow(open_in(child) / open_in(parent), 8);
  }

 private:
  double cutoff() const { return static_cast<double>(limit_) + cutoff_margin; }

  void take_branch(std::size_t variable, std::size_t branch, Node& node) const {
    const std::vector<Vertices>& images = lp_->symmetries;
    if (branch == 0) {
      node.choices[variable] = Choice::piece;
      std::erase_if(node.symmetries,
                    [&](std::size_t symmetry) { return images[symmetry][variable] != variable; });
      return;
    }
    for (const std::size_t symmetry : node.symmetries) {
      Choice& image = node.choices[images[symmetry][variable]];
      if (image == Choice::open) image = Choice::empty;
    }
  }

  /// Marks the rows that hold a piece, and makes the choices that follow. Says whether all rows can be met.
  bool propagate(std::vector<Choice>& choices, Tally& tally) const {
    tally.row_is_met.assign(lp_->rows.size(), false);
    const bool covering = lp_->sign > 0;
    for (std::size_t index = 0; index < lp_->rows.size(); ++index) {
      const Vertices& row = lp_->rows[index];
      tally.ticks += 12 * row.size();
      const auto count = [&](Choice choice) {
        return std::ranges::count_if(row, [&](std::size_t vertex) { return choices[vertex] == choice; });
      };
      const auto pieces = count(Choice::piece);
      if (covering ? pieces == 0 && count(Choice::open) == 0 : pieces > 1) return false;
      tally.row_is_met[index] = pieces > 0;
      if (covering || pieces == 0) continue;
      for (const std::size_t vertex : row) {
        if (choices[vertex] == Choice::open) choices[vertex] = Choice::empty;
      }
    }
    return true;
  }

  [[gnu::noinline]] void open(const Node& parent, std::size_t branch, Node& node, Tally& tally) const {
    node.branches = 0;
    if (solutions_ != nullptr && solutions_->earliest.is_over_for(tally.task)) return;
    node.choices = parent.choices;
    node.symmetries = parent.symmetries;
    if (parent.variable) take_branch(*parent.variable, branch, node);
    for (const Tableau* from = &parent.tableau;; from = &tally.earlier) {
      if (!propagate(node.choices, tally) || settle(node.choices, tally)) return;
      node.tableau.restrict_from(*from, node.choices, tally.row_is_met);
      node.tableau.solve(node.choices, cutoff(), 10 * node.choices.size(), tally.ticks);
      const std::int64_t room = room_below_limit(node.tableau, node.choices, tally);
      if (room < 0) return;
      const bool placed_more = decide_by_reduced_costs(node.choices, room, tally.bound);
      if (!placed_more && std::ranges::count(node.choices, Choice::open) > 0) break;
      std::swap(node.tableau, tally.earlier);
    }
    node.variable = node.tableau.branching_variable(node.choices);
    node.branches = 2;
  }

  /// Records the pieces if they are a solution. Says whether nothing is left to search.
  bool settle(const std::vector<Choice>& choices, const Tally& tally) const {
    const bool within_limit = lp_->sign * std::ranges::count(choices, Choice::piece) <= limit_;
    const bool keeps_rows = lp_->sign < 0 || std::ranges::count(tally.row_is_met, false) == 0;
    if (within_limit && keeps_rows && solutions_ != nullptr) record(choices, tally.task);
    return (within_limit && keeps_rows) || std::ranges::count(choices, Choice::open) == 0;
  }

  void record(const std::vector<Choice>& choices, std::size_t task) const {
    Vertices pieces;
    for (std::size_t vertex = 0; vertex < choices.size(); ++vertex) {
      if (choices[vertex] == Choice::piece) pieces.push_back(vertex);
    }
    if (solutions_->wants_all) pieces = *images_of(pieces, *lp_).begin();
    const std::lock_guard lock(solutions_->mutex);
    const bool has_room = lp_->sign < 0 && std::ranges::count(choices, Choice::open) > 0;
    if (solutions_->wants_all && (has_room || lp_->sign * std::ssize(pieces) < limit_)) {
      solutions_->beats_limit = true;
      solutions_->earliest.claim(0);
    } else if (solutions_->wants_all) {
      solutions_->classes.insert(pieces);
      if (static_cast<double>(solutions_->classes.size() * (100 + 8 * pieces.size())) >
          solutions_->max_bytes) {
        throw TooLargeError("the optimal placements are too many for the memory");
      }
    } else if (task < solutions_->first_task) {
      solutions_->first_task = task;
      solutions_->first = pieces;
      solutions_->earliest.claim(task);
    }
  }

  /// The limit less the exact bound. If it is negative, no solution agrees with the choices.
  std::int64_t room_below_limit(const Tableau& tableau, const std::vector<Choice>& choices,
                                Tally& tally) const {
    tableau.read_prices(tally.prices);
    tally.bound.compute(*lp_, choices, tally.prices);
    return limit_ * DualBound::one - tally.bound.objective;
  }

  /// A variable whose costlier value would use up the room takes the other. Says whether that placed a piece.
  static bool decide_by_reduced_costs(std::vector<Choice>& choices, std::int64_t room,
                                      const DualBound& bound) {
    bool placed = false;
    for (std::size_t vertex = 0; vertex < choices.size(); ++vertex) {
      if (choices[vertex] != Choice::open || std::abs(bound.reduced_costs[vertex]) <= room) continue;
      choices[vertex] = bound.reduced_costs[vertex] > 0 ? Choice::empty : Choice::piece;
      placed = placed || choices[vertex] == Choice::piece;
    }
    return placed;
  }

  const CoveringLp* lp_;
  const Tableau* root_;
  std::int64_t limit_;
  RelaxedSolutions* solutions_;
};

struct SampledNode {
  RelaxedTree::Node node;
  /// How many nodes of its level it stands for.
  double weight = 1;
  /// A guess at their share of the tree.
  double share = 1;
};

/// Of the two nodes with the least shares, one is drawn to stand for both, which keeps the estimate unbiased.
void thin_out(std::vector<SampledNode>& sample, std::size_t width, RandomStream& random) {
  while (sample.size() > width) {
    std::ranges::stable_sort(sample, std::greater(), &SampledNode::share);
    SampledNode& kept = sample[sample.size() - 2];
    const double both = kept.share + sample.back().share;
    if (random.unit() * both > kept.share) std::swap(kept, sample.back());
    kept.weight *= both / kept.share;
    kept.share = both;
    sample.pop_back();
  }
}

/// Single random paths die early in this tree, which is deep and has two branches. So a few nodes of each
/// level stand for all of it, and are drawn from the living children of those before (Rubinstein's stochastic
/// enumeration, 2013). They are drawn by their shares: an even draw takes a piece at every other step, and
/// dies out far above most of the leaves.
double estimate_by_levels(const RelaxedTree& tree, double max_seconds, double max_ticks,
                          const Context& context) {
  // The sample narrows once it has taken a noticeable time. Fewer than four nodes often die out together.
  constexpr double widest = 8;
  constexpr double narrowest = 4;
  constexpr double ticks_before_narrowing = 1e8;
  RandomStream random(1);
  RelaxedTree::Tally tally = tree.tally();
  std::vector<SampledNode> level{{tree.root()}};
  double seconds = 0;
  while (!level.empty()) {
    std::vector<SampledNode> living;
    for (const SampledNode& parent : level) {
      for (std::size_t branch = 0; branch < parent.node.branches; ++branch) {
        context.throw_if_stopped();
        const std::uint64_t before = tally.ticks;
        RelaxedTree::Node child;
        tree.enter(0, parent.node, branch, child, tally);
        seconds += parent.weight * static_cast<double>(tally.ticks - before) * seconds_per_tick;
        if (seconds > max_seconds || static_cast<double>(tally.ticks) > max_ticks) return HUGE_VAL;
        if (child.branches == 0) continue;
        const double share = parent.share * tree.share_of(parent.node, branch, child);
        living.push_back({std::move(child), parent.weight, share});
      }
    }
    const double width =
        std::clamp(widest * ticks_before_narrowing / static_cast<double>(tally.ticks + 1), narrowest, widest);
    thin_out(living, static_cast<std::size_t>(width), random);
    // The shares are rescaled, or those of a long path would underflow.
    const double all = std::transform_reduce(living.begin(), living.end(), 0.0, std::plus(),
                                             std::mem_fn(&SampledNode::share));
    for (SampledNode& node : living) node.share /= all;
    level = std::move(living);
  }
  return seconds;
}

double tableau_entries(const CoveringLp& lp) {
  return static_cast<double>((lp.rows.size() + 1) * (lp.variables + 1));
}

}  // namespace

std::set<Vertices> images_of(const Vertices& solution, const CoveringLp& lp) {
  std::set<Vertices> images;
  for (const Vertices& symmetry : lp.symmetries) {
    Vertices image;
    for (const std::size_t vertex : solution) image.push_back(symmetry[vertex]);
    std::ranges::sort(image);
    images.insert(std::move(image));
  }
  return images;
}

RelaxedSearch::RelaxedSearch(CoveringLp lp, const Context& context) : lp_(std::move(lp)), root_(lp_) {
  const std::vector choices(lp_.variables, Choice::open);
  constexpr std::size_t pivots_between_polls = 32;
  for (std::size_t pivots = 0; pivots < 10 * choices.size(); pivots += pivots_between_polls) {
    context.throw_if_stopped();
    std::uint64_t ticks = 0;
    root_.solve(choices, HUGE_VAL, pivots_between_polls, ticks);
  }
  std::vector<double> prices(lp_.rows.size());
  root_.read_prices(prices);
  DualBound bound;
  bound.compute(lp_, choices, prices);
  least_objective_ = bound.objective / DualBound::one + (bound.objective % DualBound::one > 0 ? 1 : 0);
}

double RelaxedSearch::setup_seconds(const CoveringLp& lp) {
  return 4 * static_cast<double>(lp.variables) * tableau_entries(lp) * seconds_per_tick;
}

Cost RelaxedSearch::cost(std::int64_t limit, double max_seconds, const Context& context) const {
  // Memory is counted in whole tableaus. Those at the top of the tree are nearly whole, and those on a path
  // shrink fast.
  const double nodes = relaxed_tasks + context.threads() * static_cast<double>(lp_.variables) / 8;
  // A bound that is far from the limit seldom pays on a large board, where its estimate takes many seconds.
  const bool weak = 5 * (limit - least_objective_) > std::abs(limit);
  const double max_ticks = weak && std::isfinite(max_seconds) ? 1e9 : HUGE_VAL;
  return {estimate_by_levels(RelaxedTree(lp_, root_, limit, nullptr), max_seconds, max_ticks, context),
          8 * nodes * tableau_entries(lp_)};
}

std::optional<Vertices> RelaxedSearch::find(std::int64_t limit, WorkCounter& work) const {
  RelaxedSolutions solutions;
  RelaxedTree(lp_, root_, limit, &solutions).run(work);
  return solutions.first;
}

std::optional<std::set<Vertices>> RelaxedSearch::optimal_classes(std::int64_t optimum,
                                                                 WorkCounter& work) const {
  RelaxedSolutions solutions;
  solutions.wants_all = true;
  solutions.max_bytes = static_cast<double>(work.context().max_memory()) / 2;
  RelaxedTree(lp_, root_, optimum, &solutions).run(work);
  if (solutions.beats_limit) return std::nullopt;
  return std::move(solutions.classes);
}

}  // namespace safesquares
