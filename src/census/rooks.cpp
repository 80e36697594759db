// The coefficient of t^j in prod (1 + (n_i - 1) t) counts the cells that differ from a given one on j axes. A
// rook's attackers are the first m + 1 coefficients, or all but the last k - m; the shorter sum is taken.
#include "census/rooks.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"

namespace safesquares {
namespace {

struct RookSum {
  RookSum(std::span<const AxisGroup> all, int m) {
    std::ptrdiff_t axes = 0;
    for (const AxisGroup& group : all) {
      if (group.side == 1) continue;
      groups.push_back(&group);
      axes += std::ssize(group.axes);
    }
    std::ranges::stable_sort(groups, {}, [](const AxisGroup* group) { return group->axes.size(); });
    counts_missed = axes - m <= m;
    terms = static_cast<std::size_t>(counts_missed ? std::max<std::ptrdiff_t>(axes - m, 0) : m + 1);
  }

  /// Calls visit(j, cells) for the cells that differ on j of the group's axes, or that agree on j of them.
  template <typename Visit>
  void for_each_term(const AxisGroup& group, const Context& context, const Visit& visit) const {
    const std::size_t axes = group.axes.size();
    const Integer others = group.side - 1;
    Integer cells = counts_missed ? power(others, axes) : Integer(1);
    for (std::size_t j = 0;; ++j) {
      context.throw_if_stopped();
      visit(j, cells);
      if (j == axes || j + 1 == terms) return;
      cells *= counts_missed ? Integer(axes - j) : Integer(others * (axes - j));
      const Integer divisor = counts_missed ? Integer(others * (j + 1)) : Integer(j + 1);
      mpz_divexact(raw(cells), raw(cells), raw(divisor));
    }
  }

  /// The group with the most axes is last, since its terms need not be kept.
  std::vector<const AxisGroup*> groups;
  bool counts_missed;
  std::size_t terms;
};

}  // namespace

std::optional<int> rook_dimension(const Moves& moves, int k) {
  const bool flat =
      moves.orbits().size() == 1 && moves.has(PartKind::flat) && moves.orbits()[0].step.size() == 1;
  return flat || is_rook(moves) ? std::optional(attack_dimension(moves, k)) : std::nullopt;
}

Integer rook_attackers(std::span<const AxisGroup> groups, int m, const Context& context) {
  const RookSum sum(groups, m);
  Integer all = 1;
  if (sum.counts_missed) {
    for (const AxisGroup& group : groups) all *= power(group.side, group.axes.size());
  }
  if (sum.terms == 0) return all;
  std::vector<Integer> product{1};
  for (const AxisGroup* group : std::span(sum.groups).first(sum.groups.size() - 1)) {
    std::vector<Integer> longer(std::min(sum.terms, product.size() + group->axes.size()));
    sum.for_each_term(*group, context, [&](std::size_t j, const Integer& cells) {
      for (std::size_t i = 0; i < product.size() && i + j < sum.terms; ++i)
        longer[i + j] += cells * product[i];
    });
    product = std::move(longer);
  }
  std::partial_sum(product.begin(), product.end(), product.begin());
  Integer counted;
  sum.for_each_term(*sum.groups.back(), context, [&](std::size_t j, const Integer& cells) {
    counted += cells * product[std::min(sum.terms - j, product.size()) - 1];
  });
  return sum.counts_missed ? all - counted : counted;
}

Cost rook_attackers_cost(std::span<const AxisGroup> groups, int m) {
  const RookSum sum(groups, m);
  const auto terms = static_cast<double>(sum.terms);
  // The product of long and short numbers is made from products of short ones.
  const auto times = [](double left, double right) {
    const double shorter = std::max(64.0, std::min(left, right));
    return seconds_per::allocation + std::max(left, right) / shorter * seconds_per::product(shorter) / 4;
  };
  Cost cost;
  double kept = 1;
  double kept_bits = 0;
  for (const AxisGroup* group : sum.groups) {
    const auto axes = static_cast<double>(group->axes.size());
    const auto side_bits = static_cast<double>(bit_length(group->side * group->axes.size()));
    const double bits = side_bits * (sum.counts_missed ? axes : std::min(axes, terms));
    const bool is_last = group == sum.groups.back();
    cost.seconds += std::min(axes + 1, terms) *
                    (2 * times(bits, side_bits) + (is_last ? 1 : kept) * times(bits, kept_bits));
    if (!is_last) kept = std::min(kept + axes, terms);
    kept_bits = sum.counts_missed ? kept_bits + bits : std::min(kept_bits + bits, terms * side_bits);
    cost.bytes = std::max(cost.bytes, (kept + 2) * (32 + kept_bits / 4));
  }
  return cost;
}

}  // namespace safesquares
