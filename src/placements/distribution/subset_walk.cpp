// Counts sets of cells by their size, and by the number of cells that pieces on them leave safe.
//
// The walk goes depth first over ascending sets. Each node filters its parent's candidates: one that would
// leave too few cells safe is dropped, and one that would change nothing is idle. Idle cells are never
// branched on; binomials stand for them at the end.
#include <array>
#include <bit>
#include <numeric>
#include <unordered_map>

#include "base/integers.hpp"
#include "placements/backtracking.hpp"
#include "placements/distribution/methods.hpp"

namespace safesquares {
namespace {

/// The sets of one node: its picks, with any of its idle cells. Marked cells lie in the first pick's orbit.
struct SetFamily {
  std::uint16_t picks = 0;
  std::uint16_t marked_picks = 0;
  std::uint16_t marked_idle = 0;
  std::uint16_t other_idle = 0;
};

/// It holds, for each family, a count for each number of safe cells.
class WalkTally {
 public:
  explicit WalkTally(std::size_t cells) : cells_(cells) {}
  void begin_task() {}

  std::uint64_t* counts_of(SetFamily family) {
    const auto key = std::bit_cast<std::uint64_t>(family);
    Recent& recent = recent_[key * 0x9e3779b97f4a7c15 >> (word_bits - recent_bits)];
    if (recent.key != key) recent = {key, look_up(key)};
    return recent.counts;
  }
  const auto& families() const { return families_; }

  std::uint64_t ticks = 0;

 private:
  static constexpr std::size_t recent_bits = 10;
  /// No family has the key 0, as it has a pick.
  struct Recent {
    std::uint64_t key = 0;
    std::uint64_t* counts = nullptr;
  };

  [[gnu::noinline]] std::uint64_t* look_up(std::uint64_t key) {
    return families_.try_emplace(key, cells_ + 1).first->second.data();
  }

  std::size_t cells_;
  std::unordered_map<std::uint64_t, std::vector<std::uint64_t>> families_;
  std::array<Recent, std::size_t{1} << recent_bits> recent_{};
};

class SubsetTree {
 public:
  using Tally = WalkTally;
  struct Node {
    std::size_t branches = 0;
    SetFamily family;
    /// The size of the first pick's orbit, and how many of the candidates lie in it; they come first.
    std::size_t weight = 0;
    std::size_t marked = 0;
    Bits safe;
    std::vector<std::uint32_t> candidates;
  };

  SubsetTree(const AttackGraph& graph, WalkLimits limits)
      : graph_(&graph), rows_(limits.reversed ? graph.column(0) : graph.row(0)), limits_(limits) {}

  std::size_t words() const { return graph_->words; }
  Tally tally() const { return Tally(graph_->size()); }
  Node root() const {
    Node node;
    node.branches = limits_.most_size == 0 ? 0 : graph_->orbits.size();
    node.safe = bit_range(0, graph_->size(), graph_->size());
    node.candidates.resize(graph_->size());
    std::iota(node.candidates.begin(), node.candidates.end(), 0);
    return node;
  }

  template <typename Loops>
  void enter(Loops loops, const Node& parent, std::size_t branch, Node& node, Tally& tally) const {
    if (node.safe.empty()) make_room(node);
    SetFamily family = parent.family;
    std::size_t weight = parent.weight;
    std::size_t marked_end = parent.marked;
    std::size_t end = parent.branches;
    if (family.picks == 0) {
      const Orbit orbit = graph_->orbits[branch];
      branch = orbit.begin;
      weight = orbit.size();
      marked_end = orbit.end;
      end = graph_->size();
    }
    ++family.picks;
    family.marked_picks += branch < marked_end ? 1 : 0;
    const std::uint32_t* first = parent.candidates.data() + branch + 1;
    const std::uint32_t* middle = parent.candidates.data() + std::max(branch + 1, marked_end);
    const std::uint32_t* last = parent.candidates.data() + end;

    const Word* rows = rows_;
    Word* safe = node.safe.data();
    loops.subtract(safe, parent.safe.data(), rows + first[-1] * loops.words());
    const std::size_t safe_count = loops.count(safe);
    const auto loss_to = [&](std::size_t vertex) {
      return loops.count_common(safe, rows + vertex * loops.words());
    };
    node.branches = 0;
    tally.ticks += node_ticks + loops.words();
    if (safe_count < limits_.least_safe) return;
    if (family.picks < limits_.most_size) tally.ticks += (end - branch) * (1 + loops.words());

    if (family.picks + 1U == limits_.most_size) {
      const auto count_leaves = [&](const std::uint32_t* from, const std::uint32_t* to, int marked) {
        if (from == to) return;
        SetFamily leaves = family;
        ++leaves.picks;
        leaves.marked_picks += marked;
        std::uint64_t* counts = tally.counts_of(leaves);
        for (; from != to; ++from) counts[safe_count - loss_to(*from)] += weight;
      };
      count_leaves(first, middle, 1);
      count_leaves(middle, last, 0);
    } else if (family.picks < limits_.most_size) {
      const std::size_t spare = safe_count - limits_.least_safe;
      std::uint32_t* kept = node.candidates.data();
      std::size_t count = 0;
      const auto filter = [&](const std::uint32_t* from, const std::uint32_t* to) {
        std::uint16_t idle = 0;
        for (; from != to; ++from) {
          const std::size_t loss = loss_to(*from);
          kept[count] = *from;
          count += loss - 1 < spare ? 1 : 0;  // a loss of 0 wraps round, and is not kept
          idle += loss == 0 ? 1 : 0;
        }
        return idle;
      };
      family.marked_idle += filter(first, middle);
      node.marked = count;
      family.other_idle += filter(middle, last);
      node.branches = count;
      node.family = family;
      node.weight = weight;
    }
    tally.counts_of(family)[safe_count] += weight;
  }

 private:
  static constexpr std::size_t node_ticks = 24;

  [[gnu::noinline]] void make_room(Node& node) const {
    node.safe.resize(graph_->words);
    node.candidates.resize(graph_->size());
  }

  const AttackGraph* graph_;
  const Word* rows_;
  WalkLimits limits_;
};

/// Calls `add(extra, C(idle, extra))` for each number of idle cells, up to `most`, that may join a set.
template <typename Add>
void for_idle_subsets(std::size_t idle, std::size_t most, Add add) {
  Integer ways = 1;
  for (std::size_t extra = 0; extra <= std::min(idle, most); ++extra) {
    add(extra, ways);
    ways *= idle - extra;
    ways /= extra + 1;
  }
}

using FamilyCounts = std::map<std::uint64_t, std::map<std::size_t, std::uint64_t>>;

/// Expands the marked idle cells, which decide a set's share of its orbit, and then the others.
SubsetTable expand_families(const FamilyCounts& families, std::size_t most_size, const Context& context) {
  std::size_t most_marked = 0;
  for (const auto& [key, counts] : families) {
    const auto family = std::bit_cast<SetFamily>(key);
    most_marked = std::max<std::size_t>(most_marked, family.marked_picks + family.marked_idle);
  }
  const std::vector<Integer> shares = orbit_shares(std::min(most_marked, most_size));

  std::map<std::pair<std::size_t, std::size_t>, SafeCounts> by_size_and_idle;
  for (const auto& entry : families) {
    const auto family = std::bit_cast<SetFamily>(entry.first);
    for_idle_subsets(family.marked_idle, most_size - family.picks,
                     [&](std::size_t extra, const Integer& ways) {
                       context.throw_if_stopped();
                       const Integer factor = ways * shares[family.marked_picks + extra];
                       SafeCounts& sums = by_size_and_idle[{family.picks + extra, family.other_idle}];
                       for (const auto& [safe, count] : entry.second)
                         mpz_addmul_ui(raw(sums[safe]), raw(factor), count);
                     });
  }
  SubsetTable table(1);
  for (const auto& entry : by_size_and_idle) {
    const std::size_t size = entry.first.first;
    for_idle_subsets(entry.first.second, most_size - size, [&](std::size_t extra, const Integer& ways) {
      context.throw_if_stopped();
      if (table.size() <= size + extra) table.resize(size + extra + 1);
      for (const auto& [safe, sum] : entry.second)
        mpz_addmul(raw(table[size + extra][safe]), raw(sum), raw(ways));
    });
  }
  for (SafeCounts& row : table) {
    for (auto& [safe, sum] : row) sum /= shares.front();
  }
  return table;
}

}  // namespace

SubsetTable walk_subsets(const AttackGraph& graph, WalkLimits limits, WorkCounter& work) {
  const SubsetTree tree(graph, limits);
  auto walkers = walkers_for(tree, work);
  run_tree(tree, walkers, work);
  FamilyCounts families;
  for (auto& walker : walkers) {
    for (const auto& [key, counts] : walker.tally().families()) {
      for (std::size_t safe = limits.least_safe; safe < counts.size(); ++safe) {
        if (counts[safe] != 0) families[key][safe] += counts[safe];
      }
    }
  }
  SubsetTable table = expand_families(families, limits.most_size, work.context());
  table.front()[graph.size()] = 1;
  return table;
}

double walk_seconds(const AttackGraph& graph, WalkLimits limits, const Context& context) {
  return estimate_tree(SubsetTree(graph, limits), context).seconds;
}

}  // namespace safesquares
