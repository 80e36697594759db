// The method "layers", for any piece on a whole board on which some axis wraps.
//
// Call an axis open if it does not wrap. A layer holds the moves that agree along the open axes, so from any
// cell they all stay on the board or all leave it. Fix the open coordinates of x and of the displacement d.
// The attackers that x shares with x + d, for every turn of d round the board at once, are then a sum over
// the pairs of layers that lie d apart. As x slides along the last open axis, each such pair enters once and
// leaves once.
//
// As in crossings.cpp, the moves are taken to lead from a cell to its attackers.
#include <algorithm>
#include <functional>
#include <memory>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares::pairs {
namespace {

/// The board with only its open axes, or only those that wrap. The others shrink to one cell.
Board part_of_board(const Board& board, bool wrapped) {
  std::vector<Integer> sides = board.sides();
  for (std::size_t axis = 0; axis < sides.size(); ++axis)
    sides[axis] = board.wraps()[axis] == wrapped ? sides[axis] : 1;
  return Board::box(std::move(sides));
}

/// All workers read these tables.
struct Layers {
  struct Layer {
    /// This is 0 along the axes that wrap.
    Point offset;
    /// Each move's residues, numbered in the box of their differences.
    std::vector<std::int32_t> turns = {};
  };

  Layers(const CensusJob& job, const Orientation& orientation, const Context& context)
      : open(part_of_board(job.board, false)),
        around(part_of_board(job.board, true)),
        offsets(box_of_differences(open.board())),
        layer_at(static_cast<std::size_t>(offsets.size())) {
    for (std::size_t axis = 0; axis < open.dimension(); ++axis)
      sliding = open.sides()[axis] > 1 ? axis : sliding;
    const Grid turns(box_of_differences(around.board()));
    Point point(open.dimension());
    do {
      std::int64_t residue = 0;
      for (std::size_t axis = 0; axis < point.size(); ++axis)
        residue += (point[axis] + 1) % around.sides()[axis] * around.strides()[axis];
      residues.push_back(static_cast<std::int32_t>(residue));
    } while (turns.advance(point));
    add_layers(AttackTable(job.board, orientation.moves, job.model.own_cell(), context), turns, context);
    do {
      context.throw_if_stopped();
      std::size_t& count = attackers.emplace_back();
      for (const Layer& layer : layers) count += stays(point, layer, point.size()) ? layer.turns.size() : 0;
    } while (open.advance(point));
  }

  void add_layers(const AttackTable& table, const Grid& turns, const Context& context) {
    Point turn(open.dimension());
    std::vector<std::pair<std::int64_t, std::int32_t>> entries_and_turns;
    do {
      std::int64_t entry = 0;
      for (std::size_t axis = 0; axis < turn.size(); ++axis)
        entry += table.entry_along(axis, turn[axis]) - table.entry_along(axis, 0);
      entries_and_turns.emplace_back(entry, static_cast<std::int32_t>(turns.index_of(turn)));
    } while (around.advance(turn));
    for (std::int64_t index = 0; index < offsets.size(); ++index) {
      context.throw_if_stopped();
      Layer layer{offsets.point_at(index)};
      std::int64_t first = 0;
      for (std::size_t axis = 0; axis < turn.size(); ++axis)
        first += table.entry_along(axis, layer.offset[axis] -= open.sides()[axis] - 1);
      for (const auto& [entry, number] : entries_and_turns) {
        if (table.reaches(first + entry)) layer.turns.push_back(number);
      }
      if (!layer.turns.empty()) layers.push_back(std::move(layer));
    }
    std::ranges::stable_sort(layers, std::greater(),
                             [&](const Layer& layer) { return layer.offset[sliding]; });
    for (const Layer& layer : layers) layer_at[index_of(layer.offset)] = &layer;
  }

  std::size_t index_of(const Point& offset) const {
    return static_cast<std::size_t>(offsets.index_of(offset) + offsets.size() / 2);
  }

  /// Whether the layer stays on the board from this cell, along the axes before `end`.
  bool stays(const Point& cell, const Layer& layer, std::size_t end) const {
    for (std::size_t axis = 0; axis < end; ++axis) {
      const std::int64_t x = cell[axis] + layer.offset[axis];
      if (x < 0 || x >= open.sides()[axis]) return false;
    }
    return true;
  }

  Grid open;
  Grid around;
  Grid offsets;
  /// No later axis of `open` has over one cell.
  std::size_t sliding = 0;
  /// None is empty, and they descend along the sliding axis.
  std::vector<Layer> layers;
  std::vector<const Layer*> layer_at;
  /// This gives the number in `around` of a difference of two turns, counted from its middle.
  std::vector<std::int32_t> residues;
  /// Each cell of `open` has a count.
  std::vector<std::size_t> attackers;
};

class LayerWorker {
 public:
  LayerWorker(const Layers& tables, const Orientation& orientation, std::size_t union_sizes,
              const Context& context)
      : tables_(tables),
        orientation_(orientation),
        context_(context),
        x_(tables.open.dimension()),
        shared_(static_cast<std::size_t>(tables.around.size())),
        turns_sharing_(union_sizes),
        is_listed_(union_sizes),
        weights_(union_sizes) {
    turns_sharing_[0] = tables.around.size();
    list(0);
  }

  void add(const Point& d, std::uint64_t orbit) {
    pairs_.clear();
    const Point& sides = tables_.open.sides();
    const auto shift = static_cast<std::size_t>(tables_.offsets.index_of(d));
    for (const Layers::Layer& layer : tables_.layers) {
      std::size_t axis = 0;
      while (axis < d.size() && layer.offset[axis] - d[axis] > -sides[axis]) ++axis;
      const auto* other =
          axis == d.size() ? tables_.layer_at[tables_.index_of(layer.offset) - shift] : nullptr;
      if (other != nullptr) pairs_.emplace_back(&layer, other);
    }
    orientation_.fold_axes(axes_, sides, d);
    to_second_ = tables_.open.index_of(d);
    add_rows(0, orbit * static_cast<std::uint64_t>(tables_.around.size()));
  }

  void add_to(std::span<std::uint64_t> weights) const {
    for (std::size_t size = 0; size < weights.size(); ++size) weights[size] += weights_[size];
  }

 private:
  using LayerPair = std::pair<const Layers::Layer*, const Layers::Layer*>;

  void add_rows(std::size_t axis, std::uint64_t weight) {
    if (axis == tables_.sliding) return slide(weight);
    for (x_[axis] = 0; x_[axis] < axes_[axis].visited; ++x_[axis])
      add_rows(axis + 1, weight * axes_[axis].weight(x_[axis]));
  }

  void slide(std::uint64_t weight) {
    const std::size_t axis = tables_.sliding;
    const std::int64_t side = tables_.open.sides()[axis];
    auto entering = pairs_.begin();
    auto leaving = pairs_.begin();
    const std::size_t* attackers = &tables_.attackers[tables_.open.index_of(x_)];
    for (std::int64_t x = 0; x < axes_[axis].visited; ++x) {
      context_.throw_if_stopped();
      for (; entering != pairs_.end() && x + entering->first->offset[axis] >= 0; ++entering)
        change(*entering, 1);
      for (; leaving != entering && x + leaving->first->offset[axis] >= side; ++leaving) change(*leaving, -1);
      tally(attackers[x] + attackers[x + to_second_], weight * axes_[axis].weight(x));
    }
    std::ranges::fill(shared_, 0);
    for (const std::uint32_t shared : listed_) turns_sharing_[shared] = 0;
    turns_sharing_[0] = tables_.around.size();
    list(0);
  }

  void change(const LayerPair& pair, int step) {
    if (!tables_.stays(x_, *pair.first, tables_.sliding)) return;
    for (const std::int32_t first : pair.first->turns) {
      if (pair.second->turns.size() > 4096) context_.throw_if_stopped();
      const std::int32_t* residues = &tables_.residues[tables_.residues.size() / 2 + first];
      for (const std::int32_t second : pair.second->turns) {
        std::uint32_t& shared = shared_[residues[-second]];
        --turns_sharing_[shared];
        shared += step;
        ++turns_sharing_[shared];
        list(shared);
      }
    }
  }

  void list(std::uint32_t shared) {
    if (std::exchange(is_listed_[shared], 1) == 0) listed_.push_back(shared);
  }

  /// Counts the pairs at one cell, and drops the numbers that no turn shares any more.
  void tally(std::size_t both, std::uint64_t weight) {
    std::size_t kept = 0;
    for (const std::uint32_t shared : listed_) {
      if (turns_sharing_[shared] == 0) {
        is_listed_[shared] = 0;
        continue;
      }
      weights_[both - shared] += weight * static_cast<std::uint64_t>(turns_sharing_[shared]);
      listed_[kept++] = shared;
    }
    listed_.resize(kept);
  }

  const Layers& tables_;
  const Orientation& orientation_;
  const Context& context_;
  std::vector<LayerPair> pairs_;
  std::vector<PairAxis> axes_;
  /// This is the first cell of the current row.
  Point x_;
  std::int64_t to_second_ = 0;
  /// The shared attackers for each turn, and how many turns share each number.
  std::vector<std::uint32_t> shared_;
  std::vector<std::int64_t> turns_sharing_;
  /// Every number that some turn shares is listed.
  std::vector<std::uint32_t> listed_;
  std::vector<std::uint32_t> is_listed_;
  std::vector<std::uint64_t> weights_;
};

Histogram count_by_layers(const CensusJob& job, double seconds, const Context& context) {
  std::vector<std::uint64_t> weights;
  for (const Orientation& orientation : orientations_of(job)) {
    const Layers tables(job, orientation, context);
    weights.resize(2 * std::ranges::max(tables.attackers) + 1);
    tally_displacements(Grid(job.board), orientation, seconds, weights, context, [&] {
      return std::make_unique<LayerWorker>(tables, orientation, weights.size(), context);
    });
  }
  return Histogram::from_dense(0, weights);
}

}  // namespace

std::optional<PairPlan> plan_layers(const CensusJob& job) {
  const auto orientations = static_cast<double>(orientations_of(job).size());
  const Board open = part_of_board(job.board, false);
  const double turns = count_displacements(part_of_board(job.board, true));
  if (!fits_machine_words(job.board) || orientations == 0 || turns > 2e9) return std::nullopt;
  const double cells = approximate(open.cell_count());
  const double around = approximate(job.board.cell_count()) / cells;
  const double offsets = count_displacements(open);
  const double moves =
      std::min(max_attackers(job) * offsets / cells / (job.board.is_torus() ? 1 : 1.5), offsets * around);
  const double layers = std::min(offsets, moves);
  const double orbits = count_representatives(job, false);
  // On average, x + d is on the board for a share `cells / offsets` of the cells x.
  const double visited = cells * cells / offsets;
  const double rows = std::max(1.0, visited / approximate(*std::ranges::max_element(open.sides())));
  const double counts = std::min(
      around, has_only_rays(job.moves) ? 5 + count_parts(job.moves, job.board.dimension()).lines : moves);

  Cost cost = AttackTable::cost(job.board, job.moves);
  cost.seconds =
      orientations *
          (cost.seconds + (offsets * (100 + around) + 3 * cells * layers) * seconds_per::word_operation) +
      orbits * (visited * (10 + counts) + rows * (around + 3 * layers + 2 * moves * moves / offsets)) *
          seconds_per::word_operation;
  cost.bytes += 8 * (offsets + cells + moves + turns) + layers * 200 + around * 32 +
                job.threads * (48 * max_attackers(job) + 32 * layers + 4 * around);
  return PairPlan{{.cost = cost, .run = std::bind_front(count_by_layers, job, cost.seconds)}};
}

}  // namespace safesquares::pairs
