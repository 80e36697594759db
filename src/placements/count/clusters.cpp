// Counts a few peaceful pieces by the cluster expansion. Let I_T(x) count the peaceful placements within a
// set T of cells. Its logarithm adds up over parts that do not attack each other, so
//
//     log I_board  =  sum over connected sets S of  sum over T in S of (-1)^|S - T| log I_T,
//
// and the term of S starts at x^|S|. The clusters of up to p cells thus give the count for p pieces, and the
// term of each depends only on its graph. Three pieces need the attacking pairs, paths and triangles.
//
// A cluster is a set of cells that attacks connect. Each is listed once, with its least cell at the origin
// (Redelmeier's method), and stands for all its translates on the board. Round an axis that wraps no cell is
// least. So a layer is the cells that differ only along such axes, and a cluster with j cells in its least
// layer is listed j times, once for each of them, and weighted by 1/j.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>
#include <type_traits>
#include <unordered_map>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "placements/count/classes.hpp"
#include "placements/count/counting_plans.hpp"

namespace safesquares {
namespace {

constexpr int max_cluster_cells = 8;
/// The weights 1/j are kept as multiples of 1/lcm(1, ..., 8).
constexpr int whole_cluster = 840;
/// Fewer clusters than this are listed before a second thread would have started.
constexpr double min_parallel_clusters = 1e5;

/// A number of cells, and who attacks whom: cell i has i bits, for the cells before it, from bit i(i-1)/2 on.
using ClusterGraph = std::pair<std::size_t, std::uint32_t>;

__extension__ using WideCount = unsigned __int128;

/// Cuts the board down to what clusters of p cells can tell from it.
Board board_of_clusters(const Problem& problem) {
  const std::optional<Integer> reach = reach_of(problem.moves);
  if (!reach) return problem.board;
  std::vector<Integer> sides = problem.board.sides();
  std::vector<bool> wraps = problem.board.wraps();
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    // With room for one more move, a cluster's two ends never attack each other round the back.
    if (sides[axis] > problem.p * *reach) wraps[axis] = false;
    if (!wraps[axis]) sides[axis] = std::min<Integer>(sides[axis], (problem.p - 1) * *reach + 1);
  }
  return Board::box(sides).with_wrapping(wraps);
}

/// The axes that wrap come last, so that each layer is a run of cells.
std::vector<std::size_t> window_axes(const Board& board) {
  std::vector<std::size_t> axes(board.sides().size());
  std::iota(axes.begin(), axes.end(), 0);
  std::ranges::stable_partition(axes, [&](std::size_t axis) { return !board.wraps()[axis]; });
  return axes;
}

/// The window is where a cluster's cells may lie: anywhere round an axis that wraps, and along the others
/// less than a side from the origin, which is their centre.
Board cluster_window(const Board& board) {
  std::vector<Integer> sides;
  for (const std::size_t axis : window_axes(board))
    sides.push_back(board.wraps()[axis] ? board.sides()[axis] : Integer(2 * board.sides()[axis] - 1));
  return Board::box(sides);
}

/// A cell or a displacement is k + 1 numbers: its index in the window, then its coordinates. `Plane`
/// compiles the loops for k = 2, which is twice as fast. Only with `Wraps` may an axis of the window wrap.
template <typename Count, bool Plane, bool Wraps>
class ClusterLister {
 public:
  ClusterLister(const Problem& problem, const Board& clipped, std::span<const std::int64_t> differences,
                const Context& context)
      : context_(&context),
        window_(cluster_window(clipped)),
        k_(window_.dimension()),
        open_axes_(static_cast<std::size_t>(std::ranges::count(clipped.wraps(), false))),
        layer_size_(open_axes_ == 0 ? window_.size() : window_.strides()[open_axes_ - 1]),
        size_limit_(static_cast<std::size_t>(problem.p)),
        neighbours_(static_cast<std::size_t>(window_.size())),
        boxes_(size_limit_ + 1, std::vector<Span>(k_)),
        marked_(size_limit_) {
    const std::vector<std::size_t> axes = window_axes(clipped);
    for (const std::size_t axis : std::span(axes).first(open_axes_)) {
      const bool wraps = problem.board.wraps()[axis];
      sides_.push_back(wraps ? Side(1) : static_cast<Side>(problem.board.sides()[axis]));
      span_masks_.push_back(wraps ? 0 : ~0U);
      half_sides_.push_back(static_cast<std::int32_t>(clipped.sides()[axis]) - 1);
    }
    Point displacement(k_);
    for (std::size_t at = 0; at < differences.size(); at += k_) {
      for (std::size_t axis = 0; axis < k_; ++axis) displacement[axis] = differences[at + axes[axis]];
      if (std::ranges::any_of(std::span(displacement).subspan(open_axes_),
                              [](std::int64_t x) { return x < 0; }))
        continue;
      moves_.push_back(static_cast<std::int32_t>(window_.index_of(displacement)));
      for (const std::int64_t length : displacement) moves_.push_back(static_cast<std::int32_t>(length));
    }
    origin_ = window_.size() / layer_size_ / 2 * layer_size_;
    candidates_.resize((k_ + 1) * 2 + moves_.size() * size_limit_);
    candidates_.front() = static_cast<std::int32_t>(origin_);
    first_end_ = add_cell(0, 0, k_ + 1);
  }

  /// How many cells may come second.
  std::size_t tasks() const { return first_end_ / (k() + 1) - 1; }
  void run(std::size_t task) { extend(1, 0, 1, (task + 1) * (k() + 1), (task + 2) * (k() + 1), first_end_); }

  void add_to(std::map<ClusterGraph, Integer>& total) const {
    for (const auto& [key, row] : rows_) {
      const auto [graph, size, in_layer] = std::bit_cast<RowKey>(key);
      for (std::uint32_t entry = 1; entry < row.size(); ++entry) {
        if (row[entry] == 0) continue;
        const std::uint32_t attacked = entry % (1U << size);
        const std::uint32_t weight = whole_cluster / (in_layer + (entry >> size));
        Integer& sum = total[{size + 1, graph | attacked << size * (size - 1) / 2}];
        if constexpr (std::is_same_v<Count, Integer>) {
          sum += row[entry] * weight;
        } else {
          sum += from_128_bits(row[entry]) * weight;
        }
      }
    }
  }

 private:
  using Side = std::conditional_t<std::is_same_v<Count, Integer>, Integer, std::uint64_t>;
  /// A cluster's graph, its size, and its cells in the origin's layer.
  struct RowKey {
    std::uint32_t graph;
    std::uint16_t size;
    std::uint16_t in_layer;
  };
  struct Span {
    std::int32_t low = 0;
    std::int32_t high = 0;
  };

  std::size_t k() const { return Plane ? 2 : k_; }
  std::size_t open_axes() const { return Wraps ? open_axes_ : k(); }

  /// Whether a cluster with this bounding box can hold the cell and stay on the board.
  bool fits(const Span* box, const std::int32_t* cell) const {
    for (std::size_t axis = 0; axis < open_axes(); ++axis) {
      const std::int32_t at = cell[axis + 1];
      if (std::max(box[axis].high, at) - std::min(box[axis].low, at) > half_sides_[axis]) return false;
    }
    return true;
  }

  /// Returns whether the cell reached may join.
  bool move(const Span* box, const std::int32_t* from, const std::int32_t* by, std::int32_t* to) const {
    const std::int64_t index = std::int64_t{from[0]} + by[0];
    if (index <= origin_) return false;
    for (std::size_t at = 0; at <= k(); ++at) to[at] = from[at] + by[at];
    for (std::size_t axis = open_axes(); axis < k(); ++axis) {
      if (to[axis + 1] < window_.sides()[axis]) continue;
      to[axis + 1] -= static_cast<std::int32_t>(window_.sides()[axis]);
      to[0] -= static_cast<std::int32_t>(window_.sides()[axis] * window_.strides()[axis]);
    }
    return (!Wraps || to[0] > origin_) && fits(box, to);
  }

  /// Adds a candidate to a cluster of `size` cells. Returns the new end of the candidates.
  std::size_t add_cell(std::size_t size, std::size_t candidate, std::size_t end) {
    context_->throw_if_stopped();
    const std::int32_t* cell = &candidates_[candidate];
    Span* box = boxes_[size + 1].data();
    for (std::size_t axis = 0; axis < open_axes(); ++axis)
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
  void extend(std::size_t size, std::uint32_t graph, std::uint16_t in_layer, std::size_t first,
              std::size_t last, std::size_t end) {
    std::vector<Count>& row =
        rows_[std::bit_cast<std::uint64_t>(RowKey{graph, static_cast<std::uint16_t>(size), in_layer})];
    row.resize(std::size_t{Wraps ? 2 : 1} << size);
    const Span* box = boxes_[size].data();
    for (std::size_t at = first; at < last; at += k() + 1) {
      const std::int32_t* cell = &candidates_[at];
      if (!fits(box, cell)) continue;
      Count translates = 1;
      for (std::size_t axis = 0; axis < open_axes(); ++axis) {
        const auto span = static_cast<std::uint32_t>(std::max(box[axis].high, cell[axis + 1]) -
                                                     std::min(box[axis].low, cell[axis + 1]));
        translates *= sides_[axis] - (span & span_masks_[axis]);
      }
      const std::uint32_t attacked = neighbours_[static_cast<std::size_t>(cell[0])];
      const std::uint32_t joins_layer = Wraps && cell[0] < origin_ + layer_size_ ? 1 : 0;
      row[attacked | joins_layer << size] += translates;
      if (size + 1 == size_limit_) continue;
      const std::size_t longer = add_cell(size, at, end);
      extend(size + 1, graph | attacked << size * (size - 1) / 2,
             static_cast<std::uint16_t>(in_layer + joins_layer), at + k() + 1, longer, longer);
      remove_cell(size);
    }
  }

  const Context* context_;
  Grid window_;
  std::size_t k_;
  std::size_t open_axes_;
  std::int64_t layer_size_;
  std::size_t size_limit_;
  /// Translates along an axis that wraps are left to the caller, so it has the side 1, and no span counts.
  std::vector<Side> sides_;
  std::vector<std::uint32_t> span_masks_;
  std::vector<std::int32_t> half_sides_;
  std::int64_t origin_ = 0;
  std::vector<std::int32_t> moves_;
  std::vector<std::int32_t> candidates_;
  std::size_t first_end_ = 0;
  /// For each cell of the window, a bit for each cell of the cluster that attacks it.
  std::vector<std::uint8_t> neighbours_;
  /// For each size of the cluster, these hold its bounding box, and the cells that its next cell attacks.
  std::vector<std::vector<Span>> boxes_;
  std::vector<std::vector<std::size_t>> marked_;
  /// The counts are kept by a `RowKey`, and then by the cells that one more cell attacks, and whether that
  /// lies in the origin's layer.
  std::unordered_map<std::uint64_t, std::vector<Count>> rows_;
};

template <typename Count, bool Plane, bool Wraps>
std::map<ClusterGraph, Integer> tally_clusters_in(const Problem& problem, const Context& context) {
  const Board clipped = board_of_clusters(problem);
  const std::vector<std::int64_t> differences =
      conflict_table(clipped, problem.moves, context).differences(context);
  std::vector<std::optional<ClusterLister<Count, Plane, Wraps>>> listers(
      static_cast<std::size_t>(context.threads()));
  const std::size_t tasks = listers.front().emplace(problem, clipped, differences, context).tasks();
  const bool brief =
      std::pow(2.0 * static_cast<double>(tasks), approximate(problem.p) - 1) < min_parallel_clusters;
  const auto list = [&](std::size_t task, std::size_t worker) {
    if (!listers[worker]) listers[worker].emplace(problem, clipped, differences, context);
    listers[worker]->run(task);
  };
  parallel_for_workers(brief ? context.with_threads(1) : context, tasks, list);
  std::map<ClusterGraph, Integer> total;
  for (const auto& lister : listers) {
    if (lister) lister->add_to(total);
  }
  return total;
}

/// Where the translates of a cluster fit a word, a 128-bit sum of them could wrap only after 2^64 clusters,
/// which would take centuries.
bool translates_fit_a_word(const Board& board) { return bit_length(board.cell_count()) <= 64; }

/// Counts the clusters of 2 to p cells that have each graph, by their weights. Translates along the axes that
/// wrap count as one.
std::map<ClusterGraph, Integer> tally_clusters(const Problem& problem, const Context& context) {
  if (!translates_fit_a_word(problem.board)) return tally_clusters_in<Integer, false, true>(problem, context);
  const bool plane = problem.board.dimension() == 2;
  if (features_of(board_of_clusters(problem)).has(Feature::box))
    return (plane ? tally_clusters_in<WideCount, true, false>
                  : tally_clusters_in<WideCount, false, false>)(problem, context);
  return (plane ? tally_clusters_in<WideCount, true, true>
                : tally_clusters_in<WideCount, false, true>)(problem, context);
}

/// Returns nothing if the window has too many cells to number.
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
  const double each = k * (translates_fit_a_word(problem.board) ? 16 * seconds_per::word_operation
                                                                : 2 * seconds_per::allocation);
  return conflict_table_cost(clipped, problem.moves, displacements) +
         Cost{clusters * each + graphs * std::exp2(p) * seconds_per::random_access +
                  window * seconds_per::word_operation,
              context.threads() * (window + 300 * graphs + displacements * p * (4 * k + 20))};
}

/// For a graph of up to 8 cells, no term reaches 2^40.
using SmallSeries = std::array<std::int64_t, max_cluster_cells + 1>;

/// Returns the cluster's term with x d/dx applied, which makes it whole.
SmallSeries cluster_term(const ClusterGraph& graph, std::size_t p) {
  const auto& [size, edges] = graph;
  std::vector<SmallSeries> peaceful(std::size_t{1} << size, SmallSeries{1});
  SmallSeries term{};
  for (std::uint32_t set = 1; set < peaceful.size(); ++set) {
    const auto last = static_cast<std::uint32_t>(31 - std::countl_zero(set));
    const std::uint32_t without = set ^ 1U << last;
    const std::uint32_t unattacked = without & ~(edges >> last * (last - 1) / 2);
    const bool adds = (size - static_cast<std::size_t>(std::popcount(set))) % 2 == 0;
    SmallSeries logarithm{};
    for (std::size_t m = 1; m <= p; ++m) {
      peaceful[set][m] = peaceful[without][m] + peaceful[unattacked][m - 1];
      logarithm[m] = static_cast<std::int64_t>(m) * peaceful[set][m];
      for (std::size_t j = 1; j < m; ++j) logarithm[m] -= logarithm[j] * peaceful[set][m - j];
      term[m] += adds ? logarithm[m] : -logarithm[m];
    }
  }
  return term;
}

Integer count_by_clusters(const Problem& problem, const Context& context) {
  const auto p = static_cast<std::size_t>(problem.p);
  const Integer& cells = problem.board.cell_count();
  Integer turns = 1;
  for (std::size_t axis = 0; axis < problem.board.sides().size(); ++axis) {
    if (problem.board.wraps()[axis]) turns *= problem.board.sides()[axis];
  }
  std::map<ClusterGraph, Integer> clusters = tally_clusters(problem, context);
  clusters[{1, 0}] = cells / turns * whole_cluster;
  std::vector<Integer> logarithm(p + 1);
  for (const auto& [graph, count] : clusters) {
    context.throw_if_stopped();
    const SmallSeries term = cluster_term(graph, p);
    for (std::size_t m = graph.first; m <= p; ++m) logarithm[m] += count * term[m];
  }
  std::vector<Integer> placements{1};
  for (std::size_t m = 1; m <= p; ++m) {
    logarithm[m] = logarithm[m] * turns / whole_cluster;
    Integer sum = 0;
    for (std::size_t j = 1; j <= m; ++j) sum += logarithm[j] * placements[m - j];
    if (sum % m != 0) throw InternalError("the cluster expansion gives no whole number");
    placements.emplace_back(sum / m);
  }
  return placements.back();
}

}  // namespace

CountPlan plan_cluster_count(const SearchTask& task, const Context& context) {
  const Problem& problem = task.problem;
  if (task.goal != SearchGoal::peaceful || task.pieces != PieceCount::given || problem.p < 2 ||
      problem.p > max_cluster_cells)
    return std::nullopt;
  const std::optional<Cost> cost =
      cluster_tally_cost(problem, estimate_displacements(problem, context), context);
  if (!cost) return std::nullopt;
  const auto run = [problem](const Context& running) { return count_by_clusters(problem, running); };
  return with_peaceful_classes(task, {{}, *cost, run}, context);
}

}  // namespace safesquares
