// On a torus the displacements form a group, and a rider's direction reaches a cyclic subgroup. Their union
// is counted from the orders of their intersections in pairs, without walking along any of them.
#include <algorithm>
#include <map>
#include <set>

#include "base/integers.hpp"
#include "census/torus.hpp"

namespace safesquares {
namespace {

/// A displacement inside (Z/L)^k, L being the lcm of the sides: its nonzero coordinates by axis.
using Residue = std::map<std::size_t, Integer>;

class TorusGroup {
 public:
  explicit TorusGroup(const Board& board) : sides_(board.sides()) {
    for (const Integer& side : sides_) period_ = lcm(period_, side);
  }

  /// With `one_way`, only one of each direction and its opposite.
  void add_directions(const Step& step, bool one_way, std::set<Residue>& residues) const {
    for (const std::vector<Integer>& direction : directions_of(step, static_cast<int>(sides_.size()))) {
      if (one_way && *std::ranges::find_if(direction, [](const Integer& x) { return !x.is_zero(); }) < 0)
        continue;
      Residue residue;
      for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
        Integer wrapped;
        mpz_fdiv_r(raw(wrapped), raw(direction[axis]), raw(sides_[axis]));
        if (!wrapped.is_zero()) residue[axis] = wrapped * (period_ / sides_[axis]);
      }
      if (!residue.empty()) residues.insert(std::move(residue));
    }
  }

  /// Of the subgroup that the two generate, from the Smith form of the matrix with these two rows.
  Integer order(const Residue& first, const Residue& second = {}) const {
    std::map<std::size_t, std::pair<Integer, Integer>> columns;
    for (const auto& [axis, value] : first) columns[axis].first = value;
    for (const auto& [axis, value] : second) columns[axis].second = value;
    Integer entries;
    Integer minors;
    for (auto column = columns.begin(); column != columns.end(); ++column) {
      const auto& [a, b] = column->second;
      entries = gcd(entries, gcd(a, b));
      for (auto other = columns.begin(); other != column; ++other) {
        minors = gcd(minors, a * other->second.second - b * other->second.first);
      }
    }
    return period_ / gcd(period_, entries) * (period_ / gcd(period_, minors / entries));
  }

  bool is_king_move(const Residue& residue) const {
    return std::ranges::all_of(residue, [&](const auto& entry) {
      return std::min(entry.second, period_ - entry.second) * sides_[entry.first] == period_;
    });
  }

 private:
  std::vector<Integer> sides_;
  Integer period_ = 1;
};

/// The size of a union of subgroups of one cyclic group, where two meet in one whose order is the gcd.
Integer union_in_cyclic_group(const std::set<Integer>& orders) {
  std::map<Integer, Integer> coefficients;
  for (const Integer& order : orders) {
    for (const auto& [other, coefficient] : std::map(coefficients))
      coefficients[gcd(other, order)] -= coefficient;
    coefficients[order] += 1;
  }
  Integer size;
  for (const auto& [order, coefficient] : coefficients) size += order * coefficient;
  return size;
}

Integer count_by_subgroups(const Board& board, const Moves& moves, const Context& context) {
  const TorusGroup group(board);
  std::set<Residue> generators;
  std::set<Residue> leaps;
  for (const Step& step : moves.riders()) group.add_directions(step, true, generators);
  // Only beside riders is a king taken as its leaps.
  for (const Step& step : leaps_of(moves, !moves.has(PartKind::rider) ? 0 : board.dimension()))
    group.add_directions(step, false, leaps);

  Integer attackers = 1;
  if (moves.has(PartKind::king) && !moves.has(PartKind::rider)) {
    for (const Integer& side : board.sides()) attackers *= std::min(side, Integer(3));
    std::erase_if(leaps, [&](const Residue& leap) { return group.is_king_move(leap); });
  }
  std::vector<std::pair<const Residue*, Integer>> counted;
  for (const Residue& generator : generators) {
    context.throw_if_stopped();
    const Integer order = group.order(generator);
    std::set<Integer> shared{1};
    for (const auto& [other, other_order] : counted)
      shared.insert(order * other_order / group.order(generator, *other));
    attackers += order - union_in_cyclic_group(shared);
    std::erase_if(leaps, [&](const Residue& leap) { return group.order(generator, leap) == order; });
    counted.emplace_back(&generator, order);
  }
  return attackers + leaps.size();
}

}  // namespace

std::optional<Plan<Integer>> plan_torus_subgroups(const CensusJob& job) {
  const Moves& moves = job.moves;
  if (!has_only_rays(moves)) return std::nullopt;
  const int k = job.board.dimension();
  double lines = 0;
  double leaps = moves.has(PartKind::king) && moves.has(PartKind::rider)
                     ? approximate(power(3, static_cast<std::uint64_t>(k)))
                     : 0;
  for (const Step& step : moves.riders()) lines += approximate(count_directions(step, k)) / 2;
  for (const Step& step : moves.leapers()) leaps += approximate(count_directions(step, k));
  const double coordinates = (2 * lines + leaps) * k;
  const Cost cost{lines * (lines / 2 + leaps) * 4e-6 + coordinates * 2e-7,
                  coordinates * (100 + job.number_bytes())};
  return Plan<Integer>{"subgroups", cost, [board = job.board, moves](const Context& context) {
                         return count_by_subgroups(board, moves, context);
                       }};
}

}  // namespace safesquares
