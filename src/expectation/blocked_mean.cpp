// The method "rays", for several kinds with blocking.
//
// The cells around a cell split into disjoint rays. Which cells are occupied, and which kind
// stands on each, are independent. An occupancy asks a few of its pieces, such as the first on each ray, to
// be of a harmless kind. So the chance is the sum, over those demands, of the share of the occupancies that
// make them times the chance that so many pieces drawn from the army meet them.
//
// Occupancies are counted by polynomials in Y = 1 + y, where y marks a piece: Y^F stands for F cells that may
// be occupied at will, and the first piece on a ray of L cells is Y^L - 1.
#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <numeric>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "board/lines.hpp"
#include "board/move_set.hpp"
#include "expectation/mean_methods.hpp"

namespace safesquares {
namespace {

/// One piece must be of a harmless kind.
struct PieceDemand {
  KindSet harmless;
  /// It stands on one known cell, which is a factor y that the polynomial leaves out.
  bool on_known_cell;
  auto operator<=>(const PieceDemand&) const =
      default;  // NOLINT(readability-implicit-bool-conversion): generated code
};
using Demands = std::vector<PieceDemand>;
/// Maps each sorted list of demands to the coefficients of the powers of Y.
using Occupancies = std::map<Demands, std::map<std::int64_t, Integer>>;

Occupancies free_cells(std::int64_t cells, const Integer& weight = 1) { return {{{}, {{cells, weight}}}}; }

/// Terms with more demands than there are pieces are left out.
void add_joint_occupancies(Occupancies& sum, const Occupancies& left, const Occupancies& right,
                           std::int64_t pieces) {
  for (const auto& [left_demands, left_terms] : left) {
    for (const auto& [right_demands, right_terms] : right) {
      if (std::ssize(left_demands) + std::ssize(right_demands) > pieces) continue;
      Demands demands;
      std::ranges::merge(left_demands, right_demands, std::back_inserter(demands));
      auto& terms = sum[demands];
      for (const auto& [left_power, a] : left_terms) {
        for (const auto& [right_power, b] : right_terms)
          mpz_addmul(raw(terms[left_power + right_power]), raw(a), raw(b));
      }
    }
  }
}

/// Counts the occupancies of the rays around a cell.
class BlockedRays {
 public:
  explicit BlockedRays(const Problem& army) : army_(army), grid_(army.board), pieces_(to_int64(army.p)) {
    std::vector<Piece> pieces;
    pieces.reserve(army.kinds.size());
    for (const Kind& kind : army.kinds) pieces.push_back(kind.piece);
    lines_ = kinds_by_line(pieces, army.board.dimension());
    for (std::size_t kind = 0; kind < pieces.size(); ++kind) {
      const Moves moves = unmerged_moves_of(pieces[kind], army.board.dimension());
      for (const bool rides : {true, false}) {
        for (const Displacement& step : moves.steps(rides ? PartKind::oriented_ray : PartKind::oriented_step))
          add_oriented(step, rides, KindSet{1} << kind);
      }
    }
  }

  /// Adds the occupancies of the whole board under which the cell may be safe.
  void add_around(const Cell& cell, const Integer& weight, Occupancies& sum, const Context& context) const {
    std::int64_t elsewhere =
        to_int64(army_.board.cell_count()) - (attacks_own_cell(army_.model.own_cell()) ? 1 : 0);
    Occupancies on_rays = free_cells(0, weight);
    const auto add_ray = [&](Occupancies& so_far, const Displacement& direction, const KindsOnLine& moves) {
      const std::int64_t length = cells_on_ray(cell, direction, moves);
      const std::vector<std::int64_t> holes = holes_on_ray(cell, direction, length);
      elsewhere -= length - std::ssize(holes);
      so_far = product(so_far, along_ray(moves, length, holes, context), context);
    };
    for (const auto& [step, moves] : lines_) {
      // Rays of one kind make the same demands, so their product stays small.
      Occupancies on_lines = free_cells(0);
      for (const Displacement& direction : fitting_directions(step, army_.board)) {
        if (!oriented_.contains(direction)) add_ray(on_lines, direction, moves);
      }
      on_rays = product(on_rays, on_lines, context);
    }
    for (const auto& [direction, moves] : oriented_) add_ray(on_rays, direction, moves);
    add_joint_occupancies(sum, on_rays, free_cells(elsewhere), pieces_);
  }

  /// The cost of `add_around` for one cell.
  Cost cost() const {
    const auto pieces = static_cast<double>(pieces_);
    const double side = approximate(*std::ranges::max_element(army_.board.sides()));
    double demands = 1;
    double all_sorts = 0;
    double rays = 0;
    double rider_rays = 0;
    double steps = 0;
    const auto add = [&](double directions, const KindsOnLine& moves) {
      if (directions == 0) return;
      const auto sorts = static_cast<double>(moves.riders.size() + moves.leapers.size());
      all_sorts += sorts;
      demands = std::min(
          demands * count_from_bits(binomial_bits(std::min(directions, pieces) + sorts, sorts)), 1e50);
      rays += directions;
      if (!moves.riders.empty()) rider_rays += directions;
      if (!moves.riders.empty() && !only_single_steps(moves.riders)) steps += directions * side * side;
    };
    for (const auto& [step, moves] : lines_) add(count_fitting_directions(step, army_.board), moves);
    for (const auto& [direction, moves] : oriented_) add(1, moves);
    // All lines together make no more demands than there are pieces.
    demands = std::min(demands, count_from_bits(binomial_bits(pieces + all_sorts, all_sorts)));
    const double powers =
        steps > 0 ? rider_rays * side : std::min(count_from_bits(rider_rays), 1 + rider_rays * side);
    return {demands * (powers + steps) * seconds_per::map_operation + rays * 25 * seconds_per::map_operation +
                (grid_.holes().empty() ? 0 : rider_rays * side * seconds_per::word_operation),
            demands * (200 + rider_rays * side * 100) + rays * 200};
  }

 private:
  /// The piece attacks a cell from the opposite direction, where other kinds may stand too.
  void add_oriented(const Displacement& step, bool rides, KindSet kind) {
    const Integer multiple = step_gcd(step);
    Displacement direction;
    Step line;
    for (const Integer& length : step) {
      direction.push_back(-length / multiple);
      if (!length.is_zero()) line.push_back(abs(direction.back()));
    }
    std::sort(line.begin(), line.end());
    KindsOnLine& moves =
        oriented_.try_emplace(direction, lines_.contains(line) ? lines_.at(line) : KindsOnLine())
            .first->second;
    (rides ? moves.riders : moves.leapers)[multiple] |= kind;
  }

  static bool only_single_steps(const KindsByMultiple& riders) {
    return riders.size() == 1 && riders.contains(1);
  }

  Occupancies product(const Occupancies& left, const Occupancies& right, const Context& context) const {
    context.throw_if_stopped();
    Occupancies result;
    add_joint_occupancies(result, left, right, pieces_);
    return result;
  }

  /// Counts the cells of the ray on which a piece may matter.
  std::int64_t cells_on_ray(const Cell& cell, const std::vector<Integer>& direction,
                            const KindsOnLine& moves) const {
    Integer length = moves.riders.empty() ? moves.leapers.rbegin()->first : army_.board.cell_count();
    for (std::size_t axis = 0; axis < cell.size(); ++axis) {
      if (direction[axis].is_zero()) continue;
      const Integer room = direction[axis] > 0 ? army_.board.sides()[axis] - cell[axis] : cell[axis] - 1;
      length = std::min(length, Integer(room / abs(direction[axis])));
    }
    return to_int64(length);
  }

  /// Lists the distances of the removed cells among the ray's first `length`, in ascending order.
  std::vector<std::int64_t> holes_on_ray(const Cell& cell, const Displacement& direction,
                                         std::int64_t length) const {
    std::vector<std::int64_t> holes;
    if (grid_.holes().empty() || length == 0) return holes;
    Point step;
    for (const Integer& leg : direction) step.push_back(to_int64(leg));
    const std::int64_t start = grid_.index_of(cell);
    const std::int64_t stride = grid_.index_of(step);
    for (std::int64_t distance = 1; distance <= length; ++distance) {
      if (grid_.is_hole(start + distance * stride)) holes.push_back(distance);
    }
    return holes;
  }

  /// Walks outward. The state is the set of riders that nothing has blocked yet.
  Occupancies along_ray(const KindsOnLine& moves, std::int64_t length, const std::vector<std::int64_t>& holes,
                        const Context& context) const {
    const bool simple = moves.riders.empty() || only_single_steps(moves.riders);
    const Integer last_leap = moves.leapers.empty() ? Integer(0) : moves.leapers.rbegin()->first;
    const std::int64_t walked = simple && last_leap < length ? to_int64(last_leap) : length;
    std::map<KindsByMultiple, Occupancies> states{{moves.riders, free_cells(0)}};
    for (std::int64_t distance = 1; distance <= walked; ++distance) {
      context.throw_if_stopped();
      if (std::ranges::binary_search(holes, distance)) continue;
      const auto leap = moves.leapers.find(distance);
      std::map<KindsByMultiple, Occupancies> next;
      for (const auto& [open, so_far] : states) {
        const PieceOnRay piece = piece_on_ray(open, distance);
        const KindSet harmless =
            army_.all_kinds() & ~piece.attackers & ~(leap == moves.leapers.end() ? 0 : leap->second);
        add_joint_occupancies(next[open], so_far, free_cells(harmless == army_.all_kinds() ? 1 : 0), pieces_);
        if (harmless != army_.all_kinds() && harmless != 0)
          add_joint_occupancies(next[piece.still_open], so_far, {{{{harmless, true}}, {{0, 1}}}}, pieces_);
      }
      states = std::move(next);
    }
    Occupancies whole;
    const std::int64_t rest = length - walked - (holes.end() - std::ranges::upper_bound(holes, walked));
    for (const auto& [open, so_far] : states) {
      Occupancies beyond = free_cells(open.empty() ? rest : 0);
      const KindSet harmless = open.empty() ? 0 : army_.all_kinds() & ~open.begin()->second;
      if (rest > 0 && harmless != 0) beyond[{{harmless, false}}] = {{0, -1}, {rest, 1}};
      add_joint_occupancies(whole, so_far, beyond, pieces_);
    }
    return whole;
  }

  Problem army_;
  Grid grid_;
  std::int64_t pieces_;
  std::map<Step, KindsOnLine> lines_;
  /// These are the rays from a cell on which an oriented piece attacks it, with all the kinds that do.
  std::map<Displacement, KindsOnLine> oriented_;
};

/// Draws as many pieces as there are demands. That is a restricted placement of the demands on the pieces.
Rational chance_of_meeting(const Demands& demands, const Problem& army, RestrictedPlacements& counter,
                           const Context& context) {
  std::map<KindSet, std::int64_t> alike;
  for (const PieceDemand& demand : demands) ++alike[demand.harmless];
  if (alike.size() >= 32)
    throw TooLargeError("the army has too many different moves for an exact mean with blocking");
  std::vector<std::int64_t> counts;
  std::vector<KindSet> meets(army.kinds.size());
  Integer orders = 1;
  for (const auto& [harmless, count] : alike) {
    for (std::size_t kind = 0; kind < meets.size(); ++kind)
      meets[kind] |= (harmless >> kind & 1U) << counts.size();
    counts.push_back(count);
    orders *= factorial(static_cast<std::uint64_t>(count));
  }
  CellClasses pieces;
  for (std::size_t kind = 0; kind < meets.size(); ++kind)
    pieces[meets[kind]] += to_int64(army.kinds[kind].count);
  return fraction(orders * counter.count(pieces, counts, context),
                  falling_factorial(to_int64(army.p), demands.size()));
}

Rational sum_over_demands(const Occupancies& occupancies, const Problem& army, const Context& context) {
  std::vector<const Occupancies::value_type*> entries;
  for (const auto& entry : occupancies) entries.push_back(&entry);
  const auto workers = static_cast<std::size_t>(context.threads());
  std::vector<RestrictedPlacements> counters(workers);
  std::vector<Rational> sums(workers);
  parallel_for_workers(context, entries.size(), [&](std::size_t entry, std::size_t worker) {
    const auto& [demands, terms] = *entries[entry];
    const std::int64_t others =
        to_int64(army.p) - std::ranges::count(demands, true, &PieceDemand::on_known_cell);
    Integer ways;
    for (const auto& [cells, coefficient] : terms) {
      context.throw_if_stopped();
      ways += coefficient * binomial(cells, others);
    }
    sums[worker] += ways * chance_of_meeting(demands, army, counters[worker], context);
  });
  const Integer& cells = army.board.cell_count();
  return std::accumulate(sums.begin(), sums.end(), Rational()) /
         Integer(cells * binomial(cells, to_int64(army.p)));
}

}  // namespace

FractionPlan plan_blocked_mean(const MeanJob& job, double /*seconds_to_beat*/, const Context& context) {
  if (!job.blocking || must_list(job, context)) return std::nullopt;
  const BlockedRays rays(job);
  const Cost each = rays.cost();
  const double limbs = 1 + approximate(job.p) * static_cast<double>(bit_length(job.board.cell_count())) / 64;
  const Cost binomials{each.bytes / 100 * std::pow(limbs, 1.5) * seconds_per::integer_operation, 200 * limbs};
  const auto run = [job, rays](const Context& running) {
    std::vector<Occupancies> sums(static_cast<std::size_t>(running.threads()));
    for_each_cell_class(job, running, [&](std::size_t worker, const Cell& cell, const Integer& weight) {
      rays.add_around(cell, weight, sums[worker], running);
    });
    for (const Occupancies& part : std::span(sums).subspan(1))
      add_joint_occupancies(sums.front(), part, free_cells(0), to_int64(job.p));
    return sum_over_demands(sums.front(), job, running);
  };
  return Plan<Rational>{.cost = Cost{count_cell_classes(job) * each.seconds, 4 * each.bytes} + binomials,
                        .run = run};
}

}  // namespace safesquares
