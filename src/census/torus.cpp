// The attackers that every cell of a torus has. The displacements form a group, so there are as many as the
// cells that a piece attacks.
//
// - "subgroups": a rider's direction reaches a cyclic subgroup. Their union is counted from the orders of
//   their intersections in pairs, without walking along any of them.
// - "planes": whole turns round a torus change a signed sum by any multiple of g, the gcd of the sides. So a
//   hyper-bishop reaches the displacements with a signed sum of 0 modulo g: for each choice of the others,
//   the last coordinate may be any of their signed sums.
// - "residues" tries every displacement.
#include "census/torus.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "census/census_job.hpp"
#include "census/orbits.hpp"
#include "census/sorted_tuples.hpp"

namespace safesquares {
namespace {

/// A displacement inside (Z/L)^k, L being the lcm of the sides: its nonzero coordinates by axis.
using Residue = std::map<std::size_t, Integer>;

class TorusGroup {
 public:
  explicit TorusGroup(const Board& board) : sides_(board.sides()) {
    for (const Integer& side : sides_) period_ = lcm(period_, side);
  }

  Residue residue_of(const Displacement& displacement) const {
    Residue residue;
    Integer wrapped;
    for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
      mpz_fdiv_r(raw(wrapped), raw(displacement[axis]), raw(sides_[axis]));
      if (!wrapped.is_zero()) residue[axis] = wrapped * (period_ / sides_[axis]);
    }
    return residue;
  }

  /// The order of the subgroup that the two generate follows from the Smith form of the matrix with these two
  /// rows.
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

/// Only beside lines is a king listed as its leaps; otherwise it has a closed count.
Moves listed_moves(const Moves& moves) {
  return moves.has(PartKind::rider) || moves.has(PartKind::oriented_ray) ? moves
                                                                         : moves.without({PartKind::king});
}

Integer count_by_subgroups(const Board& board, const Moves& moves, const Context& context) {
  const Moves listed = listed_moves(moves);
  std::vector<Part> parts = parts_of(listed, board.dimension(), context);
  Integer block = 1;
  if (moves.has(PartKind::king) && !listed.has(PartKind::king)) {
    const TorusGroup group(board);
    for (const Integer& side : board.sides()) block *= std::min(side, Integer(3));
    std::erase_if(parts, [&](const Part& leap) { return group.is_king_move(group.residue_of(leap.offset)); });
  }
  return block - 1 + count_round_torus(board, parts, context);
}

/// Sorts a displacement's coordinates by their residues up to sign. A queen leaves zero to its rook.
template <typename Count>
AxisClasses<Count> residue_classes(const AxisGroup& group, std::size_t modulus, bool without_zero) {
  const auto turns = static_cast<Count>(group.side / modulus);
  AxisClasses<Count> classes{group.axes.size(), std::vector<Count>(modulus / 2 + 1, 2 * turns)};
  if (modulus % 2 == 0) classes.sizes.back() = turns;
  classes.sizes.front() = without_zero ? Count(turns - 1) : turns;
  return classes;
}

template <typename Count>
Integer count_in_wrapped_planes(const CensusJob& job, double seconds_each, const Context& context) {
  const auto modulus = static_cast<std::size_t>(to_int64(job.common_divisor()));
  const bool queen = job.moves.has(PartKind::axis_planes);
  std::vector<AxisClasses<Count>> classes;
  classes.reserve(job.groups.size());
  for (const AxisGroup& group : job.groups) classes.push_back(residue_classes<Count>(group, modulus, queen));
  const std::vector<Count> last_axis = classes.back().sizes;
  --classes.back().axes;

  struct Worker {
    SignedSums sums;
    Count reached;
  };
  std::vector<Worker> workers(static_cast<std::size_t>(context.threads()), {SignedSums::modulo(modulus), 0});
  Orbits<Count>(std::move(classes))
      .for_each(context, seconds_each,
                [&](std::size_t worker, std::size_t, const Tuple& tuple, const Count& cells) {
                  Count completions = 0;
                  for (const std::size_t sum : workers[worker].sums.of(tuple)) completions += last_axis[sum];
                  workers[worker].reached += cells * completions;
                });
  Integer attackers = queen ? hyper_rook_attackers(job.board) : Integer();
  for (const Worker& worker : workers) attackers += worker.reached;
  return attackers;
}

}  // namespace

Integer count_round_torus(const Board& board, std::span<const Part> parts, const Context& context) {
  const TorusGroup group(board);
  std::set<Residue> generators;
  std::set<Residue> leaps;
  for (const Part& part : parts) {
    Residue step = group.residue_of(part.generators.empty() ? part.offset : part.generators.front());
    if (!step.empty()) (part.generators.empty() ? leaps : generators).insert(std::move(step));
  }
  Integer attackers = 1;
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

bool planes_wrap_as_on_torus(const Moves& moves, const Board& board) {
  Integer turn;
  for (std::size_t axis = 0; axis < board.sides().size(); ++axis) {
    if (board.wraps()[axis]) turn = gcd(turn, board.sides()[axis]);
  }
  return as_hyper_piece(moves) && turn == step_gcd(board.sides());
}

UniformPlan plan_cylinder_planes(const CensusJob& job) {
  if (!planes_wrap_as_on_torus(job.moves, job.board)) return std::nullopt;
  const CensusJob torus({job.board.as_torus(), job.kinds, job.model}, Context().with_threads(job.threads));
  const UniformPlan planes = plan_torus_planes(torus);
  const UniformPlan cosets = plan_torus_cosets(torus);
  return planes && (!cosets || planes->cost.seconds < cosets->cost.seconds) ? planes : cosets;
}

UniformPlan plan_torus_subgroups(const CensusJob& job) {
  const int k = job.board.dimension();
  const PartCounts parts = count_parts(listed_moves(job.moves), k);
  const double coordinates = (2 * parts.lines + parts.leaps) * k;
  const Cost cost{
      (20 * parts.lines * (parts.lines / 2 + parts.leaps) + coordinates) * seconds_per::map_operation,
      coordinates * (100 + job.number_bytes())};
  return Plan<Integer>{.cost = cost, .run = std::bind_front(count_by_subgroups, job.board, job.moves)};
}

UniformPlan plan_torus_planes(const CensusJob& job) {
  const std::optional<QueenParts> parts = as_hyper_piece(job.moves);
  if (!parts || !parts->bishop) return std::nullopt;
  const double residues = approximate(job.common_divisor() / 2 + 1);
  double orbits = 1;
  for (const AxisGroup& group : job.groups) {
    const std::size_t axes = group.axes.size() - (&group == &job.groups.back() ? 1 : 0);
    orbits = std::min(1e300, orbits * SortedTuples::count(residues, axes));
  }
  const double k = job.board.dimension();
  const double seconds_each =
      (2 * k + 6 * std::min(residues, std::exp2(std::min(k - 2, 100.0)))) * job.operation_seconds();
  const auto count =
      job.fits_words() ? count_in_wrapped_planes<std::uint64_t> : count_in_wrapped_planes<Integer>;
  return Plan<Integer>{.cost = {orbits * seconds_each, residues * k * (job.number_bytes() + 16)},
                       .run = std::bind_front(count, job, seconds_each)};
}

UniformPlan plan_torus_residues(const CensusJob& job) {
  const auto run = [job](const Context& context) {
    const AttackTable table(job.board, job.moves, OwnCell::unsafe, context);
    const Point corner(table.grid().dimension());
    Point other = corner;
    std::int64_t attackers = 1;
    while (table.grid().advance(other)) attackers += table.attacks(other, corner) ? 1 : 0;
    return Integer(attackers);
  };
  return Plan<Integer>{.cost = AttackTable::cost(job.board, job.moves), .run = run};
}

}  // namespace safesquares
