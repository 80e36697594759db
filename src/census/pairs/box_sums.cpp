// The method "box-sums", for any piece on a box. For one displacement d, the attackers that x
// shares with x + d are the moves e for which e + d is a move too, summed over the box that keeps
// x - e on the board. The box slides with x, one axis inside another. That takes about 1.5^k N steps for each
// of the N / k! orbits of displacements.
#include <algorithm>
#include <functional>
#include <memory>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares::pairs {
namespace {

/// Says whether each displacement from -(n - 1) to n - 1 is a move. Shifting by d is then adding to an index.
struct SignedMoves {
  SignedMoves(const AttackTable& table, const Context& context) : grid(table.grid()) {
    const Grid differences(box_of_differences(grid.board()));
    strides = differences.strides();
    reached.reserve(differences.size());
    const Point corner = grid.point_at(grid.size() - 1);
    Point shifted(corner.size());
    do {
      if (reached.size() % 4096 == 0) context.throw_if_stopped();
      reached.push_back(static_cast<std::uint8_t>(table.attacks(corner, shifted)));
    } while (differences.advance(shifted));
  }

  Grid grid;
  Point strides;
  std::vector<std::uint8_t> reached;
};

/// Finds the attackers that each cell x shares with x + d. Its box starts x places into the table.
class SlidingBox {
 public:
  SlidingBox(const SignedMoves& moves, const Context& context)
      : moves_(moves), context_(context), slabs_(moves.grid.dimension() - 1) {}

  /// Calls visit(index of x, weight, shared attackers) for the cells x that `axes` visit.
  template <typename Visit>
  void slide(const Point& d, const std::vector<PairAxis>& axes, std::uint64_t weight, Visit visit) {
    std::int64_t shift = 0;
    for (std::size_t axis = d.size(); axis-- > 0;) {
      if (axis < slabs_.size()) slabs_[axis].resize(moves_.strides[axis] - shift);
      shift += d[axis] * moves_.strides[axis];
    }
    const std::uint8_t* const first = moves_.reached.data();
    const std::uint8_t* const second = first + shift;
    const auto both = [first, second](std::int64_t at) {
      return static_cast<std::uint8_t>(first[at] & second[at]);
    };
    slide_axis(0, both, axes, 0, weight, visit);
  }

 private:
  struct FromSlab {
    const std::int32_t* slab;
    std::int32_t operator()(std::int64_t at) const { return slab[at]; }
  };

  /// `source` holds the sums over the earlier axes; this axis's slab gets their sum over one more.
  template <typename Source, typename Visit>
  void slide_axis(std::size_t axis, Source source, const std::vector<PairAxis>& axes, std::int64_t cell,
                  std::uint64_t weight, Visit visit) {
    const std::int64_t side = moves_.grid.sides()[axis];
    const std::int64_t stride = moves_.strides[axis];
    const std::int64_t size = std::ssize(slabs_[axis]);
    std::int32_t* const slab = slabs_[axis].data();
    std::fill_n(slab, size, 0);
    for (std::int64_t start = 0; start < side * stride; start += stride) {
      if (axis == 0) context_.throw_if_stopped();
      for (std::int64_t at = 0; at < size; ++at) slab[at] += source(start + at);
    }
    for (std::int64_t x = 0; x < axes[axis].visited; ++x) {
      if (x > 0) {
        const std::int64_t leaving = (x - 1) * stride;
        const std::int64_t entering = leaving + side * stride;
        for (std::int64_t at = 0; at < size; ++at) slab[at] += source(entering + at) - source(leaving + at);
      }
      const std::int64_t next = cell + x * moves_.grid.strides()[axis];
      if (axis + 1 < slabs_.size()) {
        context_.throw_if_stopped();
        slide_axis(axis + 1, FromSlab{slab}, axes, next, weight * axes[axis].weight(x), visit);
      } else {
        slide_row(slab, axes.back().visited, next, weight * axes[axis].weight(x), visit);
      }
    }
  }

  template <typename Visit>
  void slide_row(const std::int32_t* row, std::int64_t extent, std::int64_t cell, std::uint64_t weight,
                 Visit visit) const {
    const std::int64_t last = moves_.grid.sides().back() - 1;
    std::int32_t shared = 0;
    for (std::int64_t at = 0; at < last; ++at) shared += row[at];
    for (std::int64_t x = 0; x < extent; ++x) {
      shared += row[x + last];
      visit(cell + x, weight, shared);
      shared -= row[x];
    }
  }

  const SignedMoves& moves_;
  const Context& context_;
  std::vector<std::vector<std::int32_t>> slabs_;
};

/// A cell shares all its attackers with itself.
std::vector<std::int32_t> attackers_by_cell(const SignedMoves& moves, const Context& context) {
  std::vector<PairAxis> whole;
  for (const std::int64_t side : moves.grid.sides()) whole.push_back({side, -1, false});
  std::vector<std::int32_t> attackers(moves.grid.size());
  SlidingBox(moves, context)
      .slide(Point(whole.size()), whole, 1,
             [&](std::int64_t cell, std::uint64_t /*weight*/, std::int32_t shared) {
               attackers[cell] = shared;
             });
  return attackers;
}

class BoxSumWorker {
 public:
  BoxSumWorker(const SignedMoves& moves, const Orientation& orientation,
               std::span<const std::int32_t> attackers, std::size_t union_sizes, const Context& context)
      : grid_(moves.grid),
        orientation_(orientation),
        attackers_(attackers),
        box_(moves, context),
        weights_(union_sizes) {}

  void add(const Point& d, std::uint64_t orbit) {
    orientation_.fold_axes(axes_, grid_.sides(), d);
    const std::int32_t* const first = attackers_.data();
    const std::int32_t* const second = first + grid_.index_of(d);
    std::uint64_t* const weights = weights_.data();
    box_.slide(d, axes_, orbit, [=](std::int64_t cell, std::uint64_t weight, std::int32_t shared) {
      weights[first[cell] + second[cell] - shared] += weight;
    });
  }

  void add_to(std::span<std::uint64_t> weights) const {
    for (std::size_t size = 0; size < weights.size(); ++size) weights[size] += weights_[size];
  }

 private:
  const Grid& grid_;
  const Orientation& orientation_;
  std::span<const std::int32_t> attackers_;
  SlidingBox box_;
  std::vector<PairAxis> axes_;
  std::vector<std::uint64_t> weights_;
};

Histogram count_by_box_sums(const CensusJob& job, double seconds, const Context& context) {
  std::vector<std::uint64_t> weights;
  for (const Orientation& orientation : orientations_of(job)) {
    const SignedMoves moves(AttackTable(job.board, orientation.moves, job.model.own_cell(), context),
                            context);
    const std::vector<std::int32_t> attackers = attackers_by_cell(moves, context);
    weights.resize(2 * *std::max_element(attackers.begin(), attackers.end()) + 1);
    tally_displacements(moves.grid, orientation, seconds, weights, context, [&] {
      return std::make_unique<BoxSumWorker>(moves, orientation, attackers, weights.size(), context);
    });
  }
  return Histogram::from_dense(0, weights);
}

}  // namespace

std::optional<PairPlan> plan_box_sums(const CensusJob& job) {
  const auto orientations = static_cast<double>(orientations_of(job).size());
  if (!fits_machine_words(job.board) || orientations == 0) return std::nullopt;
  const double cells = approximate(job.board.cell_count());
  const double table = count_displacements(job.board);
  const double orbits = count_representatives(job);
  const double slab = table / (2 * approximate(job.board.sides().front()) - 1);
  const double unit_axes =
      static_cast<double>(std::count(job.board.sides().begin(), job.board.sides().end(), 1));

  Cost cost = AttackTable::cost(job.board, job.moves);
  cost.seconds *= orientations;
  cost.seconds += (orientations * table * 3 + orbits * (200 + table * (1 + unit_axes) * 0.2 + cells * 0.4)) *
                  seconds_per::word_operation;
  cost.bytes +=
      table + cells * 4 + orbits * 24 + job.threads * (slab * (unit_axes + 2) * 8 + max_attackers(job) * 32);
  return PairPlan{{.cost = cost, .run = std::bind_front(count_by_box_sums, job, cost.seconds)}};
}

}  // namespace safesquares::pairs
