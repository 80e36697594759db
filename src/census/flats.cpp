// The method "flats": the attackers of one cell for a piece with planes, without a table of the board.
//
// A hyper-bishop's planes meet in flats. A cell lies on some plane exactly when the coefficients of the flats
// through it add up to 1, and otherwise they add up to 0. On one flat, each group of axes reaches its sum in
// a number of ways that is piecewise polynomial. So along the flat's last basis vector the count is a sum of
// a few polynomials, for sides of any length.
#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <memory>
#include <numeric>
#include <span>
#include <utility>

#include "base/integers.hpp"
#include "base/lattice.hpp"
#include "base/parallel.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "census/census_job.hpp"

namespace safesquares {
namespace {

/// With 7 axes there are millions of flats.
constexpr int max_flat_axes = 6;

/// Axes that have the same signs in all the planes of a flat, or opposite ones in all, form a group. The flat
/// then restricts only the groups' signed sums.
struct DiagonalFlat {
  struct Member {
    std::size_t axis;
    bool negated;
  };

  std::int64_t coefficient;
  std::vector<std::vector<Member>> groups;
  /// The sums that the flat allows have a rank of at most 1 up to k = 5, and 2 at k = 6.
  Lattice<std::int64_t> sums;
};

/// Bit s stands for the plane whose normal has the minus signs of the bits of 2s.
using PlaneSet = std::uint32_t;
using PlaneNormal = std::vector<std::int64_t>;

/// Adds to the planes that are known to hold the points all others that do.
PlaneSet planes_holding(const Lattice<std::int64_t>& points, const std::vector<PlaneNormal>& normals,
                        PlaneSet known) {
  for (std::size_t plane = 0; plane < normals.size(); ++plane) {
    if ((known >> plane & 1U) != 0) continue;
    std::size_t row = 0;
    while (row < points.rank() && dot(points.row(row), normals[plane]) == 0) ++row;
    if (row == points.rank()) known |= PlaneSet{1} << plane;
  }
  return known;
}

DiagonalFlat group_axes(PlaneSet planes, std::int64_t coefficient, const std::vector<PlaneNormal>& normals) {
  const PlaneNormal& first = normals[static_cast<std::size_t>(std::countr_zero(planes))];
  // Each axis is keyed by the planes in which its sign is not that in the first.
  std::vector<PlaneSet> keys;
  std::vector<std::vector<DiagonalFlat::Member>> groups;
  for (std::size_t axis = 0; axis < first.size(); ++axis) {
    PlaneSet key = 0;
    for (std::size_t plane = 0; plane < normals.size(); ++plane) {
      if (normals[plane][axis] != first[axis]) key |= planes & PlaneSet{1} << plane;
    }
    const auto group = static_cast<std::size_t>(std::ranges::find(keys, key) - keys.begin());
    if (group == keys.size()) keys.push_back(key);
    groups.resize(keys.size());
    groups[group].push_back({axis, first[axis] < 0});
  }
  auto sums = Lattice<std::int64_t>::whole(keys.size());
  PlaneNormal on_groups(keys.size());
  for (PlaneSet rest = planes; rest != 0 && sums.rank() > 0; rest &= rest - 1) {
    for (std::size_t group = 0; group < keys.size(); ++group)
      on_groups[group] = (keys[group] >> std::countr_zero(rest) & 1U) == 0 ? 1 : -1;
    sums = sums.kernel(on_groups);
  }
  return {coefficient, std::move(groups), std::move(sums)};
}

std::vector<DiagonalFlat> diagonal_flats(std::size_t k, const Context& context) {
  std::vector<PlaneNormal> normals(std::size_t{1} << (k - 1), PlaneNormal(k));
  for (std::size_t plane = 0; plane < normals.size(); ++plane) {
    for (std::size_t axis = 0; axis < k; ++axis)
      normals[plane][axis] = (2 * plane >> axis & 1U) == 0 ? 1 : -1;
  }
  // These terms add up to the cells on no plane. Each plane in turn is taken out of every term so far.
  struct Term {
    Lattice<std::int64_t> points;
    std::int64_t coefficient;
  };
  std::map<PlaneSet, Term> missed{{0, {Lattice<std::int64_t>::whole(k), 1}}};
  for (std::size_t plane = 0; plane < normals.size(); ++plane) {
    context.throw_if_stopped();
    std::map<PlaneSet, Term> met;
    for (const auto& [planes, term] : missed) {
      Lattice<std::int64_t> points = term.points.kernel(normals[plane]);
      const PlaneSet holding = planes_holding(points, normals, planes | PlaneSet{1} << plane);
      met.try_emplace(holding, Term{std::move(points), 0}).first->second.coefficient -= term.coefficient;
    }
    // Merging leaves behind the flats that are there already.
    missed.merge(met);
    for (const auto& [planes, term] : met) missed.at(planes).coefficient += term.coefficient;
    std::erase_if(missed, [](const auto& entry) { return entry.second.coefficient == 0; });
  }
  std::vector<DiagonalFlat> flats;
  for (const auto& [planes, term] : missed) {
    if (planes != 0) flats.push_back(group_axes(planes, -term.coefficient, normals));
  }
  return flats;
}

/// The ways in which the displacements along some axes add up to each sum: the coefficients of a numerator
/// over (1 - z)^axes.
class SumCounter {
 public:
  void add_axis(const Integer& least, const Integer& most, bool without_zero) {
    std::map<Integer, Integer> product;
    for (const auto& [exponent, coefficient] : numerator_) {
      product[exponent + least] += coefficient;
      product[exponent + most + 1] -= coefficient;
      if (!without_zero) continue;
      product[exponent] -= coefficient;
      product[exponent + 1] += coefficient;
    }
    numerator_ = std::move(product);
    ++axes_;
  }

  std::size_t degree() const { return axes_ - 1; }

  Integer ways(const Integer& sum) const {
    Integer total;
    Integer term;
    for (const auto& [exponent, coefficient] : numerator_) {
      if (exponent > sum) break;
      term = sum - exponent + degree();
      mpz_bin_ui(raw(term), raw(term), degree());
      mpz_addmul(raw(total), raw(term), raw(coefficient));
    }
    return total;
  }

  /// Lists the t, in order, from which the ways to reach start + step t follow a new polynomial. Before the
  /// least, and from the greatest on, there are no ways.
  std::vector<Integer> cuts(const Integer& start, std::int64_t step) const {
    std::vector<Integer> found;
    found.reserve(numerator_.size());
    for (const auto& term : numerator_) {
      Integer& cut =
          found.emplace_back(step > 0 ? Integer(term.first - start) : Integer(start + 1 - term.first));
      mpz_cdiv_q_ui(raw(cut), raw(cut), static_cast<std::uint64_t>(std::abs(step)));
    }
    if (step < 0) std::reverse(found.begin(), found.end());
    return found;
  }

 private:
  std::map<Integer, Integer> numerator_{{0, 1}};
  std::size_t axes_ = 0;
};

/// Within a diagonal plane, no coordinate changes by more than all the others together.
Integer longest_planar_reach(const Board& board) {
  const Integer& longest = *std::ranges::max_element(board.sides());
  return std::min<Integer>(longest, std::accumulate(board.sides().begin(), board.sides().end(), -longest));
}

/// Counts the cells of a board on one flat through a cell.
class FlatCounter {
 public:
  FlatCounter(const DiagonalFlat& flat, const Board& board, const Cell& cell, bool without_zeros) {
    const Integer reach = longest_planar_reach(board);
    for (const std::vector<DiagonalFlat::Member>& group : flat.groups) {
      SumCounter& counter = groups_.emplace_back();
      for (const auto& [axis, negated] : group) {
        const Integer behind = std::min<Integer>(cell[axis] - 1, reach);
        const Integer ahead = std::min<Integer>(board.sides()[axis] - cell[axis], reach);
        counter.add_axis(-(negated ? ahead : behind), negated ? behind : ahead, without_zeros);
      }
    }
  }

  /// Counts over all sums that the rows of the basis from `row` on reach from `start`.
  Integer count(const Matrix<std::int64_t>& basis, std::size_t row, const std::vector<Integer>& start,
                const Context& context) const {
    if (basis.rows() == 0) return ways(start, {}, 0);
    const std::span<const std::int64_t> step = basis.row(row);
    if (row + 1 == basis.rows()) return count_along(start, step);
    // No later row changes the sum of the pivot's group.
    const std::size_t pivot = basis.pivot_column(row);
    const std::vector<Integer> cuts = groups_[pivot].cuts(start[pivot], step[pivot]);
    Integer total;
    std::vector<Integer> moved(start.size());
    for (Integer t = cuts.front(); t < cuts.back(); ++t) {
      context.throw_if_stopped();
      for (std::size_t group = 0; group < start.size(); ++group)
        moved[group] = start[group] + t * step[group];
      total += count(basis, row + 1, moved, context);
    }
    return total;
  }

 private:
  Integer ways(const std::vector<Integer>& start, std::span<const std::int64_t> step,
               const Integer& t) const {
    Integer product = 1;
    for (std::size_t group = 0; group < groups_.size() && !product.is_zero(); ++group)
      product *= groups_[group].ways(step.empty() ? start[group] : Integer(start[group] + t * step[group]));
    return product;
  }

  Integer count_along(const std::vector<Integer>& start, std::span<const std::int64_t> step) const {
    std::vector<Integer> cuts;
    Integer first;
    Integer end;
    std::size_t degree = 0;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (step[group] == 0) continue;
      std::vector<Integer> own = groups_[group].cuts(start[group], step[group]);
      if (cuts.empty() || own.front() > first) first = own.front();
      if (cuts.empty() || own.back() < end) end = own.back();
      if (first >= end) return 0;
      for (Integer& cut : own) cuts.push_back(std::move(cut));
      degree += groups_[group].degree();
    }
    std::erase_if(cuts, [&](const Integer& cut) { return cut <= first || cut > end; });
    std::sort(cuts.begin(), cuts.end());
    Integer total;
    for (const Integer& cut : cuts) {
      total +=
          sum_over_range([&](std::size_t t) { return ways(start, step, first + t); }, degree, cut - first);
      first = cut;
    }
    return total;
  }

  std::vector<SumCounter> groups_;
};

/// Where the piece has the axis planes too, the flats count only what lies outside those.
Integer count_on_planes(const CensusJob& job, const std::vector<DiagonalFlat>& flats, const Cell& cell,
                        const Context& context) {
  constexpr std::size_t task_length = 64;
  const bool with_axis_planes = job.moves.has(PartKind::axis_planes);
  std::vector<Integer> parts((flats.size() + task_length - 1) / task_length);
  parallel_for(context, parts.size(), [&](std::size_t task) {
    for (std::size_t at = task; at < flats.size(); at += parts.size()) {
      const DiagonalFlat& flat = flats[at];
      const FlatCounter counter(flat, job.board, cell, with_axis_planes);
      parts[task] += flat.coefficient *
                     counter.count(flat.sums.basis(), 0, std::vector<Integer>(flat.groups.size()), context);
    }
  });
  return std::accumulate(parts.begin(), parts.end(),
                         with_axis_planes ? hyper_rook_attackers(job.board) : Integer());
}

/// Gives the riders and leapers, none of which reaches a cell of the planes. A king gives the leaps that lie
/// outside them.
Moves steps_outside_planes(const Moves& moves, int k) {
  Moves steps = moves.without({PartKind::king, PartKind::axis_planes, PartKind::diagonal_planes});
  for (int axes = 1; moves.has(PartKind::king) && axes <= k; ++axes) {
    const Step ones(static_cast<std::size_t>(axes), 1);
    const bool in_planes = (moves.has(PartKind::axis_planes) && axes < k) ||
                           (moves.has(PartKind::diagonal_planes) && axes % 2 == 0);
    if (!in_planes && std::ranges::count(moves.riders(), ones) == 0) steps.add({PartKind::leaper, ones});
  }
  return steps;
}

Cost flats_cost(const CensusJob& job, double questions) {
  if (!job.moves.has(PartKind::diagonal_planes)) return {questions * 20 * seconds_per::allocation, 0};
  // Entry k is about the number of flats.
  constexpr std::array<double, max_flat_axes + 1> flats{0, 0, 3, 11, 50, 500, 12000};
  const double count = flats[job.board.sides().size()];
  // So many have two basis vectors, and need a loop over the first.
  const double looping = job.board.dimension() == 6 ? 1000 : 0;
  const double limbs = 1 + static_cast<double>(bit_length(job.board.cell_count())) / 1000;
  const double side = std::min(approximate(longest_planar_reach(job.board)), 1e100);
  const double each = (job.moves.has(PartKind::axis_planes) ? 3 : 1) * limbs * limbs *
                      (count * 160 + looping * side * 60) * seconds_per::allocation;
  return {count * 50 * seconds_per::map_operation + questions * each, count * 700};
}

}  // namespace

MapPlan plan_flats_map(const CensusJob& job, const MapUse& use) {
  const Moves& moves = job.moves;
  const int k = job.board.dimension();
  if (!moves.has_planes() || (moves.has(PartKind::diagonal_planes) && k > max_flat_axes)) return std::nullopt;
  CensusJob rest = job;
  rest.moves = steps_outside_planes(moves, k);
  const bool has_steps = rest.moves.has(PartKind::rider) || rest.moves.has(PartKind::leaper);
  const MapPlan steps = has_steps ? plan_rays_map(rest, use) : std::nullopt;
  if (has_steps && !steps) return std::nullopt;

  const auto run = [job, steps](const Context& context) -> AttackerMap {
    const auto flats = std::make_shared<const std::vector<DiagonalFlat>>(
        job.moves.has(PartKind::diagonal_planes) ? diagonal_flats(job.board.sides().size(), context)
                                                 : std::vector<DiagonalFlat>());
    return [job, flats, context, by_steps = steps ? steps->run(context) : AttackerMap()](const Cell& cell) {
      Integer attackers = count_on_planes(job, *flats, cell, context);
      // Both counts include the cell itself.
      if (by_steps) attackers += by_steps(cell) - 1;
      return attackers;
    };
  };
  return Plan<AttackerMap>{.cost = flats_cost(job, use.questions) + (steps ? steps->cost : Cost()),
                           .run = run};
}

}  // namespace safesquares
