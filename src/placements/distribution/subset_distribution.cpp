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
#include <algorithm>
#include <cmath>
#include <memory>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "placements/distribution/methods.hpp"

namespace safesquares {
namespace {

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
  // From powers of x - 1 to powers of x, by Horner's rule.
  SafeCounts row;
  for (std::size_t safe = 0; safe < terms.size(); ++safe) {
    context.throw_if_stopped();
    for (std::size_t index = terms.size() - 1; index > safe; --index) terms[index - 1] -= terms[index];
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
        most_(static_cast<std::size_t>(problem.max_occupied())),
        least_(problem.independent() ? 0 : most_),
        parts_(components_of(attack_graph(problem, context), context)) {
    std::size_t joined = 0;
    for (const AttackGraph& part : parts_) {
      ranges_.push_back(cheapest_range(part, context));
      const auto entries = [&](std::size_t size) {
        return static_cast<double>((std::min(most_, size) - least_within(size) + 1) *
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
                          most_, context);
    }
    return table;
  }

 private:
  /// The fewest pieces that a part of this size can hold.
  std::size_t least_within(std::size_t size) const { return least_ - std::min(least_, cells_ - size); }

  RowRange cheapest_range(const AttackGraph& part, const Context& context) {
    constexpr std::size_t too_small_to_matter = 10;
    const std::size_t most = std::min(most_, part.size());
    RowRange best{least_within(part.size()), most, most + 1};
    if (part.size() <= too_small_to_matter) return best;
    double least_seconds = walk_seconds(part, {most, 0}, context);
    // A later split makes the left side slower and the right side quicker. Few are tried in a long range.
    for (std::size_t split = std::max<std::size_t>(best.least, 1); split <= most; split += 1 + split / 12) {
      const double left = split > best.least ? walk_seconds(part, {split - 1, 0}, context) : 0;
      if (left >= least_seconds || left > 1e20) break;
      const double both = left + walk_seconds(part, {part.size(), split, true}, context);
      if (both < least_seconds) best.split = split;
      least_seconds = std::min(least_seconds, both);
    }
    seconds_ += least_seconds;
    return best;
  }

  std::size_t cells_;
  std::size_t most_;
  std::size_t least_;
  std::vector<AttackGraph> parts_;
  std::vector<RowRange> ranges_;
  double seconds_ = 0;
};

}  // namespace

PlacementCounts counts_from_table(const SubsetTable& table, const Problem& problem, const Context& context) {
  if (!problem.independent()) return {table.back().begin(), table.back().end()};
  // Independent pieces occupy a given set of j cells in as many ways as the j-th difference of x^p at 0.
  const Integer& p = problem.p;
  std::vector<Integer> differences{p.is_zero() ? 1 : 0, 1};
  while (differences.size() < table.size()) {
    context.throw_if_stopped();
    differences.push_back(power(differences.size(), static_cast<std::uint64_t>(to_int64(p))));
  }
  to_forward_differences(differences, &context);
  PlacementCounts counts;
  for (std::size_t size = 0; size < table.size(); ++size) {
    for (const auto& [safe, sets] : table[size]) {
      context.throw_if_stopped();
      counts[safe] += sets * differences[size];
    }
  }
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
  // The walk keeps a row of counts for each `SetFamily` (subset_walk.cpp); few pieces make few families.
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
