// The distribution for any piece, from walks over subsets.
//
// Let T[a][b] count the sets of a cells on which pieces leave b cells safe, and let U[s][f] count the sets of
// s cells that f cells do not attack. Counting in two ways the pairs of a placement and a set of s cells that
// it leaves safe gives
//
//     sum_b T[p][b] x^b  =  sum_s (x - 1)^s  sum_f U[s][f] C(f, p).
//
// U is T with every attack turned round. The left side needs the sets of p cells. The right needs only the
// sets with f >= p, and for strong pieces those are far fewer: about a thousandth as many for 8 queens.
// The signed counts are the sum over s of (-1)^s U[s], in which most sets cancel.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <memory>
#include <numeric>
#include <span>
#include <unordered_map>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "placements/backtracking.hpp"
#include "placements/distribution/domination.hpp"
#include "placements/distribution/methods.hpp"

namespace safesquares {
namespace {

/// A walk counts the sets of at most `max_size` cells that leave at least `least_safe`.
struct WalkLimits {
  std::size_t max_size = 0;
  std::size_t least_safe = 0;
  /// Whether every attack is turned round, so that the "safe" cells are those that attack no member of a set.
  bool reversed = false;
  /// Whether the table has one row, the sum of (-1)^size. Sets that cancel in pairs are then left out.
  bool cancels = false;
};

/// The sets of one node: its picks, with any of its idle cells. Marked cells lie in the first pick's orbit.
struct SetFamily {
  std::uint16_t picks = 0;
  std::uint16_t marked_picks = 0;
  std::uint16_t marked_idle = 0;
  std::uint16_t other_idle = 0;
};

/// A worker's tally holds, for each family, a count for each number of safe cells.
class WalkTally : public WorkerTally {
 public:
  explicit WalkTally(std::size_t cells) : cells_(cells) {}

  std::uint64_t* counts_of(SetFamily family) {
    const auto key = std::bit_cast<std::uint64_t>(family);
    Recent& recent = recent_[key * 0x9e3779b97f4a7c15 >> (word_bits - recent_bits)];
    if (recent.key != key) recent = {key, look_up(key)};
    return recent.counts;
  }
  const auto& families() const { return families_; }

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

/// The walk goes depth first over ascending sets. Each node filters its parent's candidates: one that would
/// leave too few cells safe is dropped, and one that would change nothing is idle. Idle cells are never
/// branched on; binomials stand for them at the end.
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
    node.branches = limits_.max_size == 0 ? 0 : graph_->orbits.size();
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
    if (family.picks < limits_.max_size) tally.ticks += (end - branch) * (1 + loops.words());

    if (family.picks + 1U == limits_.max_size) {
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
    } else if (family.picks < limits_.max_size) {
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
      // Taking or leaving an idle cell changes only the sign; a marked one would change the weight too.
      if (limits_.cancels && family.other_idle > 0) return;
      if (limits_.cancels) {
        tally.ticks += count * (24 + loops.words());
        put_strongest_first({kept, node.marked}, loss_to);
        put_strongest_first({kept + node.marked, kept + count}, loss_to);
      }
      node.branches = count;
      node.family = family;
      node.weight = weight;
    }
    tally.counts_of(family)[safe_count] += weight;
  }

 private:
  static constexpr std::size_t node_ticks = 24;

  /// A strong pick makes weaker candidates idle, but only those that come after it. Vertices and losses both
  /// fit in 16 bits.
  static void put_strongest_first(std::span<std::uint32_t> candidates, const auto& loss_to) {
    for (std::uint32_t& vertex : candidates) vertex |= static_cast<std::uint32_t>(loss_to(vertex)) << 16U;
    std::ranges::sort(candidates, std::greater());
    for (std::uint32_t& vertex : candidates) vertex &= 0xffffU;
  }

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
SubsetTable expand_families(const FamilyCounts& families, WalkLimits limits, const Context& context) {
  const std::size_t max_size = limits.max_size;
  std::size_t max_marked = 0;
  for (const auto& [key, counts] : families) {
    const auto family = std::bit_cast<SetFamily>(key);
    max_marked = std::max<std::size_t>(max_marked, family.marked_picks + family.marked_idle);
  }
  const std::vector<Integer> shares = orbit_shares(std::min(max_marked, max_size));

  std::map<std::pair<std::size_t, std::size_t>, SafeCounts> by_size_and_idle;
  for (const auto& entry : families) {
    const auto family = std::bit_cast<SetFamily>(entry.first);
    for_idle_subsets(family.marked_idle, max_size - family.picks,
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
    for_idle_subsets(entry.first.second, max_size - size, [&](std::size_t extra, const Integer& ways) {
      context.throw_if_stopped();
      // Where sets have cancelled, the shares are whole only in the signed sum of all sizes.
      const std::size_t row = limits.cancels ? 0 : size + extra;
      const auto add = limits.cancels && (size + extra) % 2 == 1 ? mpz_submul : mpz_addmul;
      if (table.size() <= row) table.resize(row + 1);
      for (const auto& [safe, sum] : entry.second) add(raw(table[row][safe]), raw(sum), raw(ways));
    });
  }
  for (SafeCounts& row : table) {
    for (auto& [safe, sum] : row) sum /= shares.front();
  }
  return table;
}

/// The table ends at the largest size that occurs. `least_safe` is at most the graph's size.
SubsetTable walk_subsets(const AttackGraph& graph, WalkLimits limits, WorkCounter& work) {
  FamilyCounts families;
  run_tree(SubsetTree(graph, limits), work, [&](auto& walkers) {
    work.context().throw_if_stopped();
    for (auto& walker : walkers) {
      for (const auto& [key, counts] : walker.tally().families()) {
        for (std::size_t safe = limits.least_safe; safe < counts.size(); ++safe) {
          if (counts[safe] != 0) families[key][safe] += counts[safe];
        }
      }
    }
  });
  SubsetTable table = expand_families(families, limits, work.context());
  table.front()[graph.size()] += 1;
  return table;
}

double walk_seconds(const AttackGraph& graph, WalkLimits limits, const Context& context) {
  return estimate_tree(SubsetTree(graph, limits), context).seconds;
}

/// Row p of T, from the entries of U with f >= p.
SafeCounts row_from_safe_sets(const SubsetTable& safe_sets, std::size_t p, const Context& context) {
  SafeCounts placements_within;
  std::vector<Integer> terms(safe_sets.size());
  for (std::size_t size = 0; size < terms.size(); ++size) {
    context.throw_if_stopped();
    for (auto sets = safe_sets[size].lower_bound(p); sets != safe_sets[size].end(); ++sets) {
      const auto [ways, is_new] = placements_within.try_emplace(sets->first);
      if (is_new) ways->second = binomial(sets->first, p);
      terms[size] += sets->second * ways->second;
    }
  }
  while (terms.back().is_zero()) terms.pop_back();
  substitute_x_less_one(terms, context);
  SafeCounts row;
  for (std::size_t safe = 0; safe < terms.size(); ++safe) {
    if (!terms[safe].is_zero()) row.emplace(safe, terms[safe]);
  }
  return row;
}

/// T for two graphs side by side, from row `least` to row `most`.
SubsetTable join_tables(const SubsetTable& left, const SubsetTable& right, std::size_t least,
                        std::size_t most, const Context& context) {
  SubsetTable joined(std::min(most + 1, left.size() + right.size() - 1));
  for (std::size_t here = 0; here < left.size(); ++here) {
    for (std::size_t there = least - std::min(least, here); there < right.size() && here + there <= most;
         ++there) {
      for (const auto& [safe, count] : left[here]) {
        context.throw_if_stopped();
        for (const auto& [more_safe, ways] : right[there]) {
          mpz_addmul(raw(joined[here + there][safe + more_safe]), raw(count), raw(ways));
        }
      }
    }
  }
  return joined;
}

/// Pieces in different components never meet, so each has its own walk, and the tables are multiplied.
class ComponentWalks {
 public:
  ComponentWalks(const Problem& problem, const Context& context)
      : cells_(static_cast<std::size_t>(problem.board.cell_count())),
        max_pieces_(static_cast<std::size_t>(problem.max_occupied())),
        min_pieces_(problem.independent() ? 0 : max_pieces_),
        parts_(components_of(attack_graph(problem, context), context)) {
    std::size_t joined = 0;
    for (const AttackGraph& part : parts_) {
      ranges_.push_back(cheapest_range(part, context));
      const auto entries = [&](std::size_t size) {
        return static_cast<double>((std::min(max_pieces_, size) - least_within(size) + 1) *
                                   std::min(size + 1, cells_ / 8 + 8));
      };
      if (joined > 0) seconds_ += entries(joined) * entries(part.size()) * seconds_per::random_access;
      joined += part.size();
    }
  }

  double seconds() const { return seconds_; }

  SubsetTable table(const Context& context) const {
    WorkCounter work(context, seconds_);
    SubsetTable table{{{0, 1}}};
    std::size_t joined = 0;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      joined += parts_[index].size();
      table = join_tables(table, subset_rows(parts_[index], ranges_[index], work), least_within(joined),
                          max_pieces_, context);
    }
    return table;
  }

 private:
  /// The fewest pieces that a part of this size can hold.
  std::size_t least_within(std::size_t size) const {
    return min_pieces_ - std::min(min_pieces_, cells_ - size);
  }

  RowRange cheapest_range(const AttackGraph& part, const Context& context) {
    constexpr std::size_t too_small_to_matter = 10;
    const std::size_t most = std::min(max_pieces_, part.size());
    RowRange best{least_within(part.size()), most, most + 1};
    if (part.size() <= too_small_to_matter) return best;
    double least_seconds = walk_seconds(part, {most, 0}, context);
    // A later split makes the left side slower and the right side quicker, so the best is where they cross.
    for (std::size_t low = std::max<std::size_t>(best.least, 1), high = most + 1; low < high;) {
      const std::size_t split = std::midpoint(low, high - 1);
      const double left = split > best.least ? walk_seconds(part, {split - 1, 0}, context) : 0;
      const double right = walk_seconds(part, {part.size(), split, true}, context);
      if (left + right < least_seconds) best.split = split;
      least_seconds = std::min(least_seconds, left + right);
      if (std::min(left, right) > 1e20) break;
      if (left < right) {
        low = split + 1;
      } else {
        high = split;
      }
    }
    seconds_ += least_seconds;
    return best;
  }

  std::size_t cells_;
  std::size_t max_pieces_;
  std::size_t min_pieces_;
  std::vector<AttackGraph> parts_;
  std::vector<RowRange> ranges_;
  double seconds_ = 0;
};

/// The sets that every cell attacks are left out, since all signed counts add up to 0.
WalkLimits signed_limits(const AttackGraph& graph) { return {graph.size(), 1, true, true}; }

}  // namespace

double signed_walk_seconds(const AttackGraph& graph, const Context& context) {
  return walk_seconds(graph, signed_limits(graph), context);
}

SignedSetCounts walk_signed_sets(const AttackGraph& graph, WorkCounter& work) {
  const SubsetTable table = walk_subsets(graph, signed_limits(graph), work);
  SignedSetCounts counts(graph.size() + 1);
  for (const auto& [free, sets] : table.front()) counts[free] = sets;
  counts.front() = -std::accumulate(counts.begin() + 1, counts.end(), Integer(0));
  return counts;
}

SubsetTable subset_rows(const AttackGraph& graph, RowRange range, WorkCounter& work) {
  SubsetTable table;
  if (range.split > range.least) table = walk_subsets(graph, {range.split - 1, 0}, work);
  table.resize(range.most + 1);
  if (range.split > range.most) return table;
  const SubsetTable safe_sets = walk_subsets(graph, {graph.size(), range.split, true}, work);
  for (std::size_t size = range.split; size <= range.most; ++size) {
    table[size] = row_from_safe_sets(safe_sets, size, work.context());
  }
  return table;
}

std::optional<CountsPlan> plan_subset_distribution(const Problem& problem, const Context& context) {
  check_graph_size(problem.board);
  const double cells = approximate(problem.board.cell_count());
  const double occupied = approximate(problem.max_occupied());
  Cost cost = attack_graph_cost(problem);
  std::shared_ptr<const ComponentWalks> walks;
  double walking = 0;
  if (graph_is_quick(problem, context)) {
    walks = std::make_shared<ComponentWalks>(problem, context);
    walking = walks->seconds();
  } else {
    const double sets =
        count_from_bits(binomial_bits(cells, std::min(occupied, problem.independent() ? cells / 2 : cells)));
    walking = sets * cells / word_bits / 4 * seconds_per_tick;
  }
  const double rows = problem.independent() ? occupied + 1 : 1;
  // The walk keeps a row of counts for each `SetFamily`; few pieces make few families.
  const double families =
      std::min({2 * occupied * cells, walking / seconds_per_tick / 100, 5e4, std::pow(2 * occupied, 3)});
  cost = cost + Cost{walking + rows * cells * problem.placement_bits() / 50 * seconds_per::word_operation,
                     context.threads() * (2e4 + families * 16 * cells)};
  const auto run = [=](const Context& running) {
    return counts_from_table(walks ? walks->table(running) : ComponentWalks(problem, running).table(running),
                             problem, running);
  };
  return CountsPlan{{{}, cost, run}, cells + 1};
}

}  // namespace safesquares
