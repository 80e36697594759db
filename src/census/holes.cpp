// The method "convolution" finds the attackers of all cells in one product of two long integers. The method
// "corrected" starts from the whole board, and takes an attacker from each cell that a hole would attack.
#include "census/holes.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <numeric>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "board/move_set.hpp"
#include "census/rooks.hpp"

namespace safesquares {
namespace {

/// The kept cells and the moves are two polynomials, with a variable for each axis. Each is packed into an
/// integer, with a field of bits for each difference of two cells (Kronecker's substitution). Along an axis,
/// a cell x from 0 to n - 1 and a move d put a term at x + d + n - 1. The terms that are wanted lie from n -
/// 1 to 2n - 2, and those past that spill only into the first n - 1 fields of the next row.
class Convolution {
 public:
  Convolution(const CensusJob& job, const Context& context)
      : grid_(job.board), fields_(box_of_differences(job.board)), corner_(grid_.point_at(grid_.size() - 1)) {
    const AttackTable table(job.board, job.moves, OwnCell::unsafe, context);
    // No field of the product exceeds the number of terms in either factor.
    width_ = bit_length(std::min<Integer>(static_cast<std::int64_t>(table.count_differences(context)),
                                          job.board.cell_count()));
    Integer kept = packed(grid_, context,
                          [&](std::int64_t index, const Point& /*point*/) { return !grid_.is_hole(index); });
    const Integer reached = packed(fields_, context, [&](std::int64_t /*index*/, const Point& point) {
      return table.attacks(corner_, point);
    });
    mpz_mul(raw(product_), raw(kept), raw(reached));
  }

  const Grid& grid() const { return grid_; }

  std::uint64_t attackers(const Point& point) const {
    const std::size_t bit = first_bit(fields_.index_of(point) + fields_.index_of(corner_));
    const auto limb = static_cast<mp_size_t>(bit / 64);
    const __uint128_t both =
        __uint128_t{mpz_getlimbn(raw(product_), limb + 1)} << 64U | mpz_getlimbn(raw(product_), limb);
    return static_cast<std::uint64_t>(both >> bit % 64) & ((std::uint64_t{1} << width_) - 1);
  }

  /// There is no cost where GMP could not hold the product.
  static std::optional<Cost> cost(const CensusJob& job) {
    double fields = 1;
    for (const Integer& side : job.board.sides()) fields *= 2 * approximate(side) - 1;
    // The moves of each orthant all fit from one corner.
    const std::size_t width = bit_length(job.bounds.most) + job.board.sides().size();
    const double bits = fields * static_cast<double>(std::min(width, bit_length(job.board.cell_count())));
    if (bits > 1e10) return std::nullopt;
    return AttackTable::cost(job.board, job.moves) +
           Cost{fields * job.board.dimension() * 5 * seconds_per::word_operation + seconds_per::product(bits),
                1.5 * bits};
  }

 private:
  std::size_t first_bit(std::int64_t field) const { return static_cast<std::size_t>(field) * width_; }

  template <typename Test>
  Integer packed(const Grid& points, const Context& context, Test is_term) const {
    Integer number;
    mpz_realloc2(raw(number), first_bit(fields_.size()));
    Point point(points.dimension());
    for (std::int64_t index = 0; index < points.size(); ++index, points.advance(point)) {
      if (index % 4096 == 0) context.throw_if_stopped();
      if (is_term(index, point)) mpz_setbit(raw(number), first_bit(fields_.index_of(point)));
    }
    return number;
  }

  Grid grid_;
  Grid fields_;
  Point corner_;
  std::size_t width_ = 0;
  Integer product_;
};

Histogram census_by_convolution(const CensusJob& job, const Context& context) {
  const Convolution convolution(job, context);
  const Grid& grid = convolution.grid();
  std::vector<std::uint64_t> cells;
  Point point(grid.dimension());
  for (std::int64_t index = 0; index < grid.size(); ++index, grid.advance(point)) {
    if (index % 4096 == 0) context.throw_if_stopped();
    if (grid.is_hole(index)) continue;
    const std::uint64_t attackers = convolution.attackers(point);
    if (attackers >= cells.size()) cells.resize(attackers + 1);
    ++cells[attackers];
  }
  return Histogram::from_dense(0, cells);
}

/// Lists each kept cell once for each hole among its attackers, in ascending order.
std::vector<std::int64_t> attacked_from_holes(const CensusJob& job, const Context& context) {
  const MoveSet moves(job.board, job.moves, context);
  std::vector<std::int64_t> cells;
  for (const std::int64_t hole : moves.grid().holes()) {
    context.throw_if_stopped();
    const std::vector<std::int64_t> attacked = moves.related_once(hole, 1);
    cells.insert(cells.end(), attacked.begin(), attacked.end());
  }
  std::ranges::sort(cells);
  return cells;
}

/// What both plans of the method "corrected" need.
struct Correction {
  static std::optional<Correction> of(const CensusJob& job) {
    if (job.board.holes().empty() || bit_length(box_cell_count(job.board)) > 62) return std::nullopt;
    const auto holes = static_cast<double>(job.board.holes().size());
    const double listed = holes * approximate(job.bounds.most);
    const Cost listing{
        holes * MoveSet::listing_seconds(job.board, job.moves) + listed * 10 * seconds_per::random_access,
        listed * 32};
    const Problem whole(without_holes(job.board), job.kinds, job.model.with_own_cell(OwnCell::unsafe));
    return Correction{CensusJob(whole, Context().with_threads(job.threads)),
                      MoveSet::cost(job.board, job.moves) + listing,
                      std::min(holes + listed, approximate(box_cell_count(job.board)))};
  }

  CensusJob whole;
  /// The cost of `attacked_from_holes`.
  Cost cost;
  /// No more cells are removed, or lose an attacker.
  double changed_cells;
};

Histogram corrected_census(const CensusJob& job, const Histogram& whole, const AttackerMap& attackers,
                           const Context& context) {
  std::map<Integer, Integer> cells;
  for (std::size_t entry = 0; entry < whole.size(); ++entry)
    cells.emplace_hint(cells.end(), whole.attackers[entry], whole.weights[entry]);
  for (const Cell& hole : job.board.holes()) --cells[attackers(hole)];
  const Grid grid(job.board);
  const std::vector<std::int64_t> attacked = attacked_from_holes(job, context);
  for (auto first = attacked.begin(), last = first; first != attacked.end(); first = last) {
    context.throw_if_stopped();
    while (last != attacked.end() && *last == *first) ++last;
    const Integer count = attackers(grid.cell_at(*first));
    --cells[count];
    ++cells[count - (last - first)];
  }
  return Histogram::from_map(cells);
}

/// A rook cannot tell apart the coordinates that no hole has, so on each axis those form one class. Entry i
/// of `differing` counts the axes before `axis` on which these cells differ from hole i.
void tally_rook_classes(const Board& board, int m, std::size_t axis, const std::vector<int>& differing,
                        const Integer& cells, std::map<Integer, Integer>& by_loss, const Context& context) {
  if (axis == board.sides().size()) {
    if (std::ranges::min(differing) > 0)
      by_loss[std::ranges::count_if(differing, [m](int axes) { return axes <= m; })] += cells;
    return;
  }
  std::map<Integer, std::vector<std::size_t>> holes_at;
  for (std::size_t hole = 0; hole < differing.size(); ++hole)
    holes_at[board.holes()[hole][axis]].push_back(hole);
  std::vector<int> next = differing;
  for (int& axes : next) ++axes;
  if (const Integer others = board.sides()[axis] - holes_at.size(); others > 0)
    tally_rook_classes(board, m, axis + 1, next, cells * others, by_loss, context);
  for (const auto& [coordinate, holes] : holes_at) {
    context.throw_if_stopped();
    for (const std::size_t hole : holes) --next[hole];
    tally_rook_classes(board, m, axis + 1, next, cells, by_loss, context);
    for (const std::size_t hole : holes) ++next[hole];
  }
}

}  // namespace

HistogramPlan plan_corrected_rook_census(const CensusJob& job) {
  const std::optional<int> m = rook_dimension(job.moves, job.board.dimension());
  if (!m || job.board.holes().empty()) return std::nullopt;
  const auto holes = static_cast<double>(job.board.holes().size());
  double classes = 1;
  double seconds = 0;
  for (const Integer& side : job.board.sides()) {
    seconds += classes * holes * seconds_per::map_operation;
    classes = std::min(1e100, classes * std::min(holes + 1, approximate(side)));
  }
  seconds +=
      classes * (seconds_per::map_operation + job.operation_seconds() + holes * seconds_per::word_operation);
  const auto run = [job, m](const Context& context) {
    std::map<Integer, Integer> by_loss;
    tally_rook_classes(job.board, *m, 0, std::vector<int>(job.board.holes().size()), 1, by_loss, context);
    const Integer whole = rook_attackers(job.groups, *m, context);
    std::map<Integer, Integer> census;
    for (const auto& [loss, cells] : by_loss) census[whole - loss] = cells;
    return Histogram::from_map(census);
  };
  const Cost cost{seconds, holes * job.board.dimension() * (160 + job.number_bytes())};
  return Plan<Histogram>{.cost = rook_attackers_cost(job.groups, *m) + cost, .run = run};
}

MapPlan plan_corrected_rook_map(const CensusJob& job, const MapUse& use) {
  const std::optional<int> m = rook_dimension(job.moves, job.board.dimension());
  if (!m || job.board.holes().empty()) return std::nullopt;
  const auto run = [job, m](const Context& context) -> AttackerMap {
    return [board = job.board, m, whole = rook_attackers(job.groups, *m, context)](const Cell& cell) {
      return Integer(whole - std::ranges::count_if(board.holes(), [&](const Cell& hole) {
                       return std::inner_product(cell.begin(), cell.end(), hole.begin(), 0, std::plus(),
                                                 std::not_equal_to()) <= *m;
                     }));
    };
  };
  const double comparisons =
      use.questions * static_cast<double>(job.board.holes().size()) * job.board.dimension();
  return Plan<AttackerMap>{
      .cost = rook_attackers_cost(job.groups, *m) + Cost{comparisons * seconds_per::integer_operation, 0},
      .run = run};
}

HistogramPlan plan_convolution_census(const CensusJob& job) {
  const std::optional<Cost> cost = Convolution::cost(job);
  if (!cost) return std::nullopt;
  return Plan<Histogram>{.cost = *cost, .run = std::bind_front(census_by_convolution, job)};
}

MapPlan plan_convolution_map(const CensusJob& job, const MapUse& use) {
  const std::optional<Cost> cost = Convolution::cost(job);
  if (!cost) return std::nullopt;
  const auto run = [job](const Context& context) -> AttackerMap {
    return [convolution = std::make_shared<const Convolution>(job, context)](const Cell& cell) {
      const Grid& grid = convolution->grid();
      return Integer(convolution->attackers(grid.point_at(grid.index_of(cell))));
    };
  };
  return Plan<AttackerMap>{.cost = *cost + Cost{use.questions * 3 * seconds_per::allocation, 0}, .run = run};
}

HistogramPlan plan_corrected_census(const CensusJob& job, WholeBoardPlanners planners) {
  const std::optional<Correction> correction = Correction::of(job);
  if (!correction) return std::nullopt;
  const Plan<Histogram> census = planners.census(correction->whole);
  const Plan<AttackerMap> map = planners.map(correction->whole, {std::nullopt, correction->changed_cells});
  const double entries =
      std::min(job.bounds.entries, correction->whole.bounds.entries + correction->changed_cells);
  const Cost tally{(entries + 3 * correction->changed_cells) * seconds_per::map_operation, entries * 160};
  const auto run = [=](const Context& context) {
    return corrected_census(job, census.run(context), map.run(context), context);
  };
  return Plan<Histogram>{.cost = census.cost + map.cost + correction->cost + tally, .run = run};
}

MapPlan plan_corrected_map(const CensusJob& job, const MapUse& use, WholeBoardPlanners planners) {
  const std::optional<Correction> correction = Correction::of(job);
  if (!correction) return std::nullopt;
  const Plan<AttackerMap> map = planners.map(correction->whole, use);
  const auto run = [job, map](const Context& context) -> AttackerMap {
    return [whole = map.run(context), grid = Grid(job.board),
            attacked = std::make_shared<const std::vector<std::int64_t>>(attacked_from_holes(job, context))](
               const Cell& cell) {
      return whole(cell) - std::ranges::equal_range(*attacked, grid.index_of(cell)).size();
    };
  };
  return Plan<AttackerMap>{
      .cost = map.cost + correction->cost + Cost{use.questions * seconds_per::allocation, 0}, .run = run};
}

}  // namespace safesquares
