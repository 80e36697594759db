// Counts the placements of an army in which each cell admits only some kinds.
//
// The kinds are placed one after another, the largest last. Classes that the remaining kinds cannot tell
// apart are merged, so a state is the number of free cells in each merged class, and the last kind is one
// binomial.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "expectation/mean_methods.hpp"

namespace safesquares {
namespace {

using FreeCells = std::vector<std::int64_t>;
using WaysByFreeCells = std::map<FreeCells, Integer>;

std::vector<std::size_t> by_ascending_count(std::span<const std::int64_t> counts) {
  std::vector<std::size_t> order(counts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t kind) { return counts[kind]; });
  return order;
}

/// Gives the classes as the remaining kinds see them, without those that admit none.
CellClasses merged(const CellClasses& classes, KindSet remaining) {
  CellClasses result;
  for (const auto& [admitted, cells] : classes) {
    if ((admitted & remaining) != 0 && cells > 0) result[admitted & remaining] += cells;
  }
  return result;
}

/// Places one kind, in every way to share its pieces among the classes that admit it.
class KindPlacer {
 public:
  KindPlacer(const CellClasses& before, const CellClasses& after, KindSet kind, const Context& context)
      : classes_after_(after.size()), context_(context) {
    for (const auto& [admitted, cells] : before) {
      if ((admitted & kind) != 0) open_.push_back(target_.size());
      target_.push_back(static_cast<std::size_t>(std::distance(after.begin(), after.find(admitted & ~kind))));
    }
  }

  WaysByFreeCells place(const WaysByFreeCells& states, std::int64_t pieces) {
    for (const auto& [free, ways] : states) {
      free_ = free;
      share(0, pieces, ways);
    }
    return std::move(next_);
  }

 private:
  void share(std::size_t index, std::int64_t left, const Integer& ways) {
    if (left == 0) {
      FreeCells free(classes_after_ + 1);
      for (std::size_t from = 0; from < free_.size(); ++from) free[target_[from]] += free_[from];
      free.pop_back();
      next_[std::move(free)] += ways;
    }
    if (left == 0 || index == open_.size()) return;
    context_.throw_if_stopped();
    const std::int64_t cells = free_[open_[index]];
    for (std::int64_t here = index + 1 == open_.size() ? left : 0; here <= std::min(left, cells); ++here) {
      free_[open_[index]] = cells - here;
      share(index + 1, left - here, here == 0 ? ways : ways * choose(cells, here));
    }
    free_[open_[index]] = cells;
  }

  const Integer& choose(std::int64_t cells, std::int64_t pieces) {
    std::vector<Integer>& row = binomial_rows_[cells];
    if (row.empty()) row.emplace_back(1);
    for (auto r = std::ssize(row); r <= pieces; ++r) row.push_back(row.back() * (cells - r + 1) / r);
    return row[static_cast<std::size_t>(pieces)];
  }

  /// The classes that admit the kind, and for every class the one that it merges into.
  std::vector<std::size_t> open_;
  std::vector<std::size_t> target_;
  std::size_t classes_after_;
  const Context& context_;
  FreeCells free_;
  WaysByFreeCells next_;
  std::map<std::int64_t, std::vector<Integer>> binomial_rows_;
};

/// Counts the ways to write `total` as a sum of so many naturals.
double compositions(double total, double parts) {
  return parts < 1 ? 1 : count_from_bits(binomial_bits(total + parts - 1, parts - 1));
}

}  // namespace

Integer RestrictedPlacements::count(const CellClasses& classes, std::span<const std::int64_t> counts,
                                    const Context& context) {
  if (counts.empty()) return 1;
  const std::vector<std::size_t> order = by_ascending_count(counts);
  KindSet remaining = (KindSet{1} << counts.size()) - 1;
  CellClasses before = merged(classes, remaining);
  FreeCells start;
  for (const auto& [admitted, cells] : before) start.push_back(cells);
  WaysByFreeCells states{{start, 1}};
  for (const std::size_t kind : std::span(order).first(order.size() - 1)) {
    remaining &= ~(KindSet{1} << kind);
    CellClasses after = merged(before, remaining);
    states = KindPlacer(before, after, KindSet{1} << kind, context).place(states, counts[kind]);
    before = std::move(after);
  }
  constexpr std::size_t max_kept_binomials = 20'000;
  Integer total;
  for (const auto& [free, ways] : states) {
    context.throw_if_stopped();
    if (binomials_.size() > max_kept_binomials) binomials_.clear();
    const auto [entry, is_new] =
        binomials_.try_emplace({free.empty() ? 0 : free.front(), counts[order.back()]});
    if (is_new) entry->second = binomial(entry->first.first, entry->first.second);
    total += ways * entry->second;
  }
  return total;
}

Cost restricted_placements_cost(const CellClasses& classes, std::span<const std::int64_t> counts) {
  double cells = 2;
  for (const auto& [admitted, size] : classes) cells += static_cast<double>(size);
  KindSet remaining = (KindSet{1} << counts.size()) - 1;
  double states = 1;
  double placed = 0;
  double state_bytes = 0;
  Cost cost;
  for (const std::size_t kind : by_ascending_count(counts)) {
    const CellClasses before = merged(classes, remaining);
    const auto open =
        std::ranges::count_if(before, [&](const auto& entry) { return (entry.first >> kind & 1U) != 0; });
    const auto pieces = static_cast<double>(counts[kind]);
    remaining &= ~(KindSet{1} << kind);
    const double branches = std::min(states * compositions(pieces, static_cast<double>(open)), 1e100);
    placed += pieces;
    const double limbs = 1 + placed * std::log2(cells) / 64;
    // The last kind keeps its binomials, and the others a row of them for each number of free cells.
    const double kept = remaining == 0 ? std::min(states, 2e4)
                                       : pieces * static_cast<double>(open) * (1 + std::min(states, placed));
    const double each =
        1.5 * seconds_per::map_operation + 2 * std::pow(limbs, 1.6) * seconds_per::word_operation;
    cost = one_after_another(cost, {branches * each, states * state_bytes + kept * (200 + 8 * limbs)});
    state_bytes = 200 + 8 * limbs;
    states =
        std::min(branches, compositions(placed, static_cast<double>(merged(classes, remaining).size()) + 1));
  }
  return cost;
}

}  // namespace safesquares
