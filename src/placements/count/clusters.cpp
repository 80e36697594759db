#include "placements/count/clusters.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <unordered_map>

#include "base/integers.hpp"
#include "base/parallel.hpp"

namespace safesquares {
namespace {

__extension__ using WideCount = unsigned __int128;

/// The board, cut down to what clusters of p cells can tell from it.
Board board_of_clusters(const Problem& problem) {
  const std::optional<Integer> reach = reach_of(problem.moves);
  if (!reach) return problem.board;
  // A torus needs room for one more move, or a cluster's two ends would attack each other round the back.
  const Integer longest = (problem.board.is_torus() ? problem.p : Integer(problem.p - 1)) * *reach + 1;
  std::vector<Integer> sides = problem.board.sides();
  for (Integer& side : sides) side = std::min(side, longest);
  return problem.board.is_torus() ? Board::box(sides).as_torus() : Board::box(sides);
}

/// Where a cluster's cells may lie: on the torus, or less than a side from the origin, which is the centre.
Board cluster_window(const Board& board) {
  if (board.is_torus()) return board;
  std::vector<Integer> sides = board.sides();
  for (Integer& side : sides) side = 2 * side - 1;
  return Board::box(sides);
}

/// A cell or a displacement is k + 1 numbers: its index in the window, then its coordinates. `Plane`
/// compiles the loops for a box with k = 2, which is twice as fast.
template <typename Count, bool Plane>
class ClusterLister {
 public:
  ClusterLister(const Problem& problem, const Board& clipped, const Attacks& attacks, const Context& context)
      : context_(&context),
        window_(cluster_window(clipped)),
        k_(window_.dimension()),
        most_(static_cast<std::size_t>(problem.p)),
        neighbours_(static_cast<std::size_t>(window_.size())),
        boxes_(most_ + 1, std::vector<Span>(k_)),
        marked_(most_) {
    for (const Integer& side : problem.board.sides()) {
      if constexpr (std::is_same_v<Count, Integer>) {
        sides_.push_back(side);
      } else {
        sides_.push_back(static_cast<std::uint64_t>(side));
      }
    }
    for (const std::int64_t side : window_.sides())
      half_sides_.push_back(static_cast<std::int32_t>(side / 2));
    const std::span<const std::int64_t> all = attacks.displacements();
    for (std::size_t at = 0; at < all.size(); at += k_) {
      const auto displacement = all.subspan(at, k_);
      if (window_.is_torus() && std::ranges::min(displacement) < 0) continue;
      moves_.push_back(static_cast<std::int32_t>(window_.index_of(displacement)));
      for (const std::int64_t length : displacement) moves_.push_back(static_cast<std::int32_t>(length));
    }
    origin_ = window_.is_torus() ? 0 : window_.size() / 2;
    candidates_.resize((k_ + 1) * 2 + moves_.size() * most_);
    candidates_.front() = static_cast<std::int32_t>(origin_);
    first_end_ = add_cell(0, 0, k_ + 1);
  }

  /// How many cells may come second.
  std::size_t tasks() const { return first_end_ / (k() + 1) - 1; }
  void run(std::size_t task) { extend(1, 0, (task + 1) * (k() + 1), (task + 2) * (k() + 1), first_end_); }

  void add_to(std::map<ClusterGraph, Integer>& total) const {
    for (const auto& [key, row] : rows_) {
      const std::size_t size = key % most_cluster_cells;
      for (std::uint32_t attacked = 1; attacked < row.size(); ++attacked) {
        if (row[attacked] == 0) continue;
        Integer& sum = total[{size + 1, key / most_cluster_cells | attacked << size * (size - 1) / 2}];
        if constexpr (std::is_same_v<Count, Integer>) {
          sum += row[attacked];
        } else {
          sum += from_128_bits(row[attacked]);
        }
      }
    }
  }

 private:
  struct Span {
    std::int32_t low = 0;
    std::int32_t high = 0;
  };

  std::size_t k() const { return Plane ? 2 : k_; }
  bool wraps() const { return !Plane && window_.is_torus(); }

  /// Whether a cluster with this bounding box can hold the cell and stay on the board.
  bool fits(const Span* box, const std::int32_t* cell) const {
    for (std::size_t axis = 0; axis < k(); ++axis) {
      const std::int32_t at = cell[axis + 1];
      if (std::max(box[axis].high, at) - std::min(box[axis].low, at) > half_sides_[axis]) return false;
    }
    return true;
  }

  /// Returns whether the cell reached may join.
  bool move(const Span* box, const std::int32_t* from, const std::int32_t* by, std::int32_t* to) const {
    const std::int64_t index = std::int64_t{from[0]} + by[0];
    if (!wraps() && index <= origin_) return false;
    for (std::size_t at = 0; at <= k(); ++at) to[at] = from[at] + by[at];
    if (!wraps()) return fits(box, to);
    for (std::size_t axis = 0; axis < k(); ++axis) {
      if (to[axis + 1] < window_.sides()[axis]) continue;
      to[axis + 1] -= static_cast<std::int32_t>(window_.sides()[axis]);
      to[0] -= static_cast<std::int32_t>(window_.sides()[axis] * window_.strides()[axis]);
    }
    return to[0] != 0;
  }

  /// Adds a candidate to a cluster of `size` cells. Returns the new end of the candidates.
  std::size_t add_cell(std::size_t size, std::size_t candidate, std::size_t end) {
    context_->throw_if_stopped();
    const std::int32_t* cell = &candidates_[candidate];
    Span* box = boxes_[size + 1].data();
    for (std::size_t axis = 0; axis < k(); ++axis)
      box[axis] = {std::min(boxes_[size][axis].low, cell[axis + 1]),
                   std::max(boxes_[size][axis].high, cell[axis + 1])};
    for (std::size_t by = 0; by < moves_.size(); by += k() + 1) {
      if (!move(box, cell, &moves_[by], &candidates_[end])) continue;
      const auto index = static_cast<std::size_t>(candidates_[end]);
      if (neighbours_[index] == 0) end += k() + 1;
      neighbours_[index] |= static_cast<std::uint8_t>(1U << size);
      marked_[size].push_back(index);
    }
    return end;
  }

  void remove_cell(std::size_t size) {
    for (const std::size_t index : marked_[size])
      neighbours_[index] &= static_cast<std::uint8_t>(~(1U << size));
    marked_[size].clear();
  }

  /// Tries the candidates from `first` to `last`; after each, only those behind it may follow.
  void extend(std::size_t size, std::uint32_t graph, std::size_t first, std::size_t last, std::size_t end) {
    std::vector<Count>& row = rows_[graph * most_cluster_cells + static_cast<std::uint32_t>(size)];
    row.resize(std::size_t{1} << size);
    const Span* box = boxes_[size].data();
    for (std::size_t at = first; at < last; at += k() + 1) {
      const std::int32_t* cell = &candidates_[at];
      if (!wraps() && !fits(box, cell)) continue;
      Count translates = 1;
      for (std::size_t axis = 0; axis < k() && !wraps(); ++axis) {
        translates *= sides_[axis] - static_cast<std::uint32_t>(std::max(box[axis].high, cell[axis + 1]) -
                                                                std::min(box[axis].low, cell[axis + 1]));
      }
      const std::uint32_t attacked = neighbours_[static_cast<std::size_t>(cell[0])];
      row[attacked] += translates;
      if (size + 1 == most_) continue;
      const std::size_t longer = add_cell(size, at, end);
      extend(size + 1, graph | attacked << size * (size - 1) / 2, at + k() + 1, longer, longer);
      remove_cell(size);
    }
  }

  const Context* context_;
  Grid window_;
  std::size_t k_;
  std::size_t most_;
  std::vector<std::conditional_t<std::is_same_v<Count, Integer>, Integer, std::uint64_t>> sides_;
  std::vector<std::int32_t> half_sides_;
  std::int64_t origin_ = 0;
  std::vector<std::int32_t> moves_;
  std::vector<std::int32_t> candidates_;
  std::size_t first_end_ = 0;
  /// For each cell of the window, a bit for each cell of the cluster that attacks it.
  std::vector<std::uint8_t> neighbours_;
  /// By the cluster's size: its bounding box, and the cells that its next one attacks.
  std::vector<std::vector<Span>> boxes_;
  std::vector<std::vector<std::size_t>> marked_;
  /// By a cluster's graph and size, and then by the cells that one more attacks.
  std::unordered_map<std::uint32_t, std::vector<Count>> rows_;
};

template <typename Count, bool Plane>
std::map<ClusterGraph, Integer> tally_clusters_in(const Problem& problem, const Context& context) {
  const Board clipped = board_of_clusters(problem);
  const Attacks attacks(clipped, problem.moves, context);
  std::vector<std::optional<ClusterLister<Count, Plane>>> listers(
      static_cast<std::size_t>(context.threads()));
  const std::size_t tasks = listers.front().emplace(problem, clipped, attacks, context).tasks();
  const bool brief = std::pow(2.0 * static_cast<double>(tasks), approximate(problem.p) - 1) < 1e5;
  parallel_for_workers(brief ? context.with_threads(1) : context, tasks,
                       [&](std::size_t task, std::size_t worker) {
                         if (!listers[worker]) listers[worker].emplace(problem, clipped, attacks, context);
                         listers[worker]->run(task);
                       });
  std::map<ClusterGraph, Integer> total;
  for (const auto& lister : listers) {
    if (lister) lister->add_to(total);
  }
  return total;
}

/// If so, a 128-bit sum of translates could wrap only after 2^64 clusters, which would take centuries.
bool translates_fit_a_word(const Board& board) { return bit_length(board.cell_count()) <= 64; }

}  // namespace

std::map<ClusterGraph, Integer> tally_clusters(const Problem& problem, const Context& context) {
  if (!translates_fit_a_word(problem.board)) return tally_clusters_in<Integer, false>(problem, context);
  return problem.board.dimension() == 2 && !problem.board.is_torus()
             ? tally_clusters_in<WideCount, true>(problem, context)
             : tally_clusters_in<WideCount, false>(problem, context);
}

std::optional<Cost> cluster_tally_cost(const Problem& problem, double displacements, const Context& context) {
  const Board clipped = board_of_clusters(problem);
  const double window = approximate(cluster_window(clipped).cell_count());
  if (window >= 0x1p30) return std::nullopt;
  const double p = approximate(problem.p);
  const int k = problem.board.dimension();
  // Each further cell has about as many places as a piece has moves; fewer where moves overlap or reach far.
  const double growth =
      displacements * (problem.moves.has(PartKind::king) || !reach_of(problem.moves) ? 0.7 : 1);
  const double clusters = std::min(0.5 * std::pow(growth, p - 1) * (clipped.is_torus() ? p : 1),
                                   count_from_bits(binomial_bits(window, std::min(p - 1, window / 2))));
  const double graphs = std::min(clusters, std::pow(6.0, p - 2));
  const double each = k * (translates_fit_a_word(problem.board) ? 1.6e-8 : 1e-7);
  return Attacks::cost(clipped, problem.moves, displacements) +
         Cost{clusters * each + graphs * std::exp2(p) * 1e-8 + window * 1e-9,
              context.threads() * (window + 300 * graphs + displacements * p * (4 * k + 20))};
}

}  // namespace safesquares
