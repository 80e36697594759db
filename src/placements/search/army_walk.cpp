// The tree places the kinds in turn, each on ascending cells, so it meets placements in lexicographic order.
// A placement that a symmetry fixes is made of whole cycles of cells, and so a step places a cycle.
//
// The sets of attacked cells ignore blocking. That never changes whether a placement is peaceful, as a
// blocker is attacked itself. And it only adds safe cells, so most placements that do not dominate are
// dismissed without it. The others are judged on an `ArmyBoard`.
#include "placements/search/army_walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "placements/army_board.hpp"
#include "placements/search/branch_and_bound.hpp"

namespace safesquares {
namespace {

constexpr std::int64_t max_army_cells = 1024;

/// The time of a visit to one partial or whole placement.
double army_visit_seconds(const Problem& army, SearchGoal goal) {
  const Integer cells = army.board.cell_count();
  const double on_sets = (cells <= 64 ? 8 : cells <= 256 ? 16 : 40) * seconds_per::word_operation;
  return on_sets + (army.blocking && goal == SearchGoal::safest ? ArmyBoard::placing_seconds(army) : 0);
}

class ArmyTree {
 public:
  struct Node {
    /// Branch i puts the next piece on `picks[i]`. The root has one branch, and no pick.
    std::size_t branches = 0;
    Vertices picks;
    /// The kind that is being placed, and how many of its pieces are still to come.
    std::size_t kind = 0;
    std::size_t remaining = 0;
    Bits candidates;
    Bits safe;
    /// The occupied vertices have a set for each kind, side by side.
    Bits occupied;
  };
  struct Tally : WorkerTally {
    ArmyFindings findings;
    /// A board is needed only with blocking.
    std::optional<ArmyBoard> board;
    std::vector<PlacedPiece> pieces = {};
    std::uint64_t visits = 0;
  };

  ArmyTree(const Problem& army, const ArmyWalk& walk, const Context& context)
      : walk_(walk),
        context_(&context),
        peaceful_(walk.goal == SearchGoal::peaceful),
        visit_ticks_(static_cast<std::uint64_t>(
            std::llround(army_visit_seconds(army, walk.goal) / seconds_per_tick))) {
    for (const Kind& kind : army.kinds) {
      if (kind.count > 0) last_kind_ = counts_.size();
      counts_.push_back(static_cast<std::size_t>(kind.count));
      const SearchSpace all(graph_in_cell_order({army.board, kind.piece, army.model}, context),
                            Grid(army.board));
      spaces_.push_back(walk.symmetry ? all.fixed_by(*walk.symmetry, context) : all);
    }
    if (army.blocking && !peaceful_) board_.emplace(army, context);
  }

  std::size_t words() const { return graph(0).words; }
  Tally tally() const { return {{}, ArmyFindings(graph(0).size() + 1), board_}; }
  Node root() const {
    Node node{1, {}, 0, 0, Bits(words()), Bits(words()), Bits(words() * counts_.size())};
    for (std::size_t vertex = 0; vertex < graph(0).size(); ++vertex) {
      if (!walk_.only_cell || walk_.only_cell == graph(0).cells[vertex]) set_bit(node.safe.data(), vertex);
    }
    start_kind(SetLoops(words()), node);
    return node;
  }

  template <typename Loops>
  void enter(Loops loops, const Node& parent, std::size_t branch, Node& node, Tally& tally) const {
    if (node.safe.empty()) make_room(node);
    node.branches = 0;
    if (is_over(tally)) return;
    tally.ticks += visit_ticks_;
    ++tally.visits;
    node.kind = parent.kind;
    node.remaining = parent.remaining;
    loops.copy(node.candidates.data(), parent.candidates.data());
    loops.copy(node.safe.data(), parent.safe.data());
    for (std::size_t at = 0; at <= node.kind * loops.words(); at += loops.words())
      loops.copy(&node.occupied[at], &parent.occupied[at]);
    if (!parent.picks.empty() && !place(loops, parent.picks[branch], node)) return;
    while (node.remaining == 0 && node.kind < last_kind_) {
      ++node.kind;
      start_kind(loops, node);
    }
    if (node.remaining == 0) {
      record(loops.count(node.safe.data()), node, no_vertex, tally);
    } else if (node.remaining == 1 && node.kind == last_kind_ && !walk_.symmetry) {
      place_last(loops, node, tally);
    } else {
      node.picks.clear();
      loops.each_member(node.candidates.data(), [&](std::size_t vertex) { node.picks.push_back(vertex); });
      node.branches = node.picks.size();
    }
  }

 private:
  const AttackGraph& graph(std::size_t kind) const { return spaces_[kind].graph(); }
  bool is_over(const Tally& tally) const {
    return earliest_.is_over_for(tally.task) || tally.visits > walk_.max_visits;
  }
  [[gnu::noinline]] void make_room(Node& node) const { node = root(); }

  template <typename Loops>
  void start_kind(Loops loops, Node& node) const {
    const SearchSpace& space = spaces_[node.kind];
    Word* candidates = node.candidates.data();
    node.remaining = counts_[node.kind];
    loops.clear(&node.occupied[node.kind * loops.words()]);
    loops.copy(candidates, space.leaders());
    if (peaceful_) {
      loops.intersect(candidates, candidates, node.safe.data());
      loops.intersect(candidates, candidates, space.peaceful_cycles().data());
    }
    const Word* columns = space.graph().column(0);
    for (std::size_t at = 0; at < node.kind * loops.words(); at += loops.words()) {
      loops.subtract(candidates, candidates, &node.occupied[at]);
      if (!peaceful_) continue;
      loops.each_member(&node.occupied[at], [&](std::size_t vertex) {
        loops.subtract(candidates, candidates, columns + vertex * loops.words());
      });
    }
  }

  /// Says whether the kind has enough pieces left for the pick's cycle.
  template <typename Loops>
  bool place(Loops loops, std::size_t pick, Node& node) const {
    const SearchSpace& space = spaces_[node.kind];
    if (space.cycle_length(pick) > node.remaining) return false;
    node.remaining -= space.cycle_length(pick);
    Word* occupied = &node.occupied[node.kind * loops.words()];
    space.each_in_cycle(pick, [&](std::size_t vertex) { set_bit(occupied, vertex); });
    loops.subtract(node.safe.data(), node.safe.data(), space.graph().row(pick));
    Word* candidates = node.candidates.data();
    loops.keep_above(candidates, pick);
    if (peaceful_) {
      loops.intersect(candidates, candidates, node.safe.data());
      loops.subtract(candidates, candidates, space.graph().column(pick));
    }
    return true;
  }

  /// Most placements are leaves, so the last piece gets no node of its own.
  template <typename Loops>
  void place_last(Loops loops, const Node& node, Tally& tally) const {
    const std::size_t choices = loops.count(node.candidates.data());
    tally.ticks += choices * visit_ticks_;
    if (peaceful_ && !walk_.kept_safe && tally.findings.front().count > 0) {
      tally.findings.front().count += choices;
      return;
    }
    const std::size_t safe = loops.count(node.safe.data());
    const Word* rows = graph(node.kind).row(0);
    loops.each_member(node.candidates.data(), [&](std::size_t vertex) {
      record(safe - loops.count_common(node.safe.data(), rows + vertex * loops.words()), node, vertex, tally);
    });
  }

  static constexpr std::size_t no_vertex = std::numeric_limits<std::size_t>::max();

  /// Takes the node's pieces, and a last one unless that is `no_vertex`, which leave so many cells safe if
  /// nothing blocks.
  void record(std::size_t safe, const Node& node, std::size_t last, Tally& tally) const {
    if (walk_.goal == SearchGoal::dominating && safe > 0) return;
    if (board_) safe = safe_with_blocking(node, last, tally);
    if (peaceful_) safe = 0;
    if (tally.findings[safe].count++ == 0 || walk_.kept_safe == safe) keep(safe, node, last, tally);
  }

  void list_pieces(const Node& node, std::size_t last, Tally& tally) const {
    tally.pieces.clear();
    for (std::size_t kind = 0; kind <= node.kind; ++kind) {
      SetLoops(words()).each_member(&node.occupied[kind * words()], [&](std::size_t vertex) {
        tally.pieces.push_back({kind, graph(kind).cells[vertex]});
      });
    }
    if (last != no_vertex) tally.pieces.push_back({node.kind, graph(node.kind).cells[last]});
  }

  [[gnu::noinline]] std::size_t safe_with_blocking(const Node& node, std::size_t last, Tally& tally) const {
    list_pieces(node, last, tally);
    tally.board->place(tally.pieces, *context_);
    if (walk_.only_cell) return tally.board->safe(*walk_.only_cell) ? 1 : 0;
    return static_cast<std::size_t>(tally.board->safe_cells());
  }

  [[gnu::noinline]] void keep(std::size_t safe, const Node& node, std::size_t last, Tally& tally) const {
    list_pieces(node, last, tally);
    CellList cells(tally.pieces.size());
    std::ranges::transform(tally.pieces, cells.begin(), &PlacedPiece::cell);
    ArmyPlacements& found = tally.findings[safe];
    if (found.count == 1) found.first = cells;
    if (walk_.kept_safe == safe) found.kept.push_back(std::move(cells));
    if (walk_.first_only && safe == 0) earliest_.claim(tally.task);
  }

  ArmyWalk walk_;
  const Context* context_;
  bool peaceful_;
  std::uint64_t visit_ticks_;
  /// These have an entry for each kind. All graphs number the cells alike.
  std::vector<std::size_t> counts_;
  std::vector<SearchSpace> spaces_;
  /// No later kind has a piece.
  std::size_t last_kind_ = 0;
  std::optional<ArmyBoard> board_;
  mutable EarliestTask earliest_;
};

/// A partial placement in an estimate. `open` has the vertices that are empty and, for peace, not attacked.
struct SampledArmy {
  Vertices pieces;
  Bits open;
};

/// The vertices on which the next piece may stand. `graph` is that of its kind.
Vertices choices_after(const SampledArmy& placed, const AttackGraph& graph, bool peaceful) {
  Bits choices = placed.open;
  for (const std::size_t vertex : placed.pieces) {
    if (peaceful) SetLoops(graph.words).subtract(choices.data(), choices.data(), graph.column(vertex));
  }
  return members_of(choices);
}

/// The partial and whole placements that the walk meets. `estimate_tree` would find too few, since a random
/// path over ascending cells soon runs off the board. So the pieces here come in any order, and the count is
/// divided by those orders. A few placements of each size stand for all, and are drawn from the extensions of
/// those before (Rubinstein's stochastic enumeration, 2013). Without peace nothing is pruned, so one will do.
double estimate_army_visits(const Problem& army, bool peaceful, const Context& context) {
  constexpr double countless = 1e100;
  const auto cells = static_cast<std::size_t>(army.board.cell_count());
  std::vector<SampledArmy> sample(peaceful ? 16 : 1, {{}, bit_range(0, cells, cells)});
  RandomStream random(1);
  double visits = 0;
  double placements = 1;
  for (const Kind& kind : army.kinds) {
    const AttackGraph graph =
        peaceful ? graph_in_cell_order({army.board, kind.piece, army.model}, context) : AttackGraph();
    for (std::size_t alike = 1; alike <= kind.count && placements < countless; ++alike) {
      context.throw_if_stopped();
      std::vector<std::pair<std::size_t, std::size_t>> extensions;
      for (std::size_t index = 0; index < sample.size(); ++index) {
        for (const std::size_t vertex : choices_after(sample[index], graph, peaceful))
          extensions.emplace_back(index, vertex);
      }
      if (extensions.empty()) return visits;
      placements *= static_cast<double>(extensions.size()) / static_cast<double>(sample.size() * alike);
      visits += placements;
      const std::vector<SampledArmy> shorter = sample;
      for (SampledArmy& longer : sample) {
        const auto [index, vertex] = extensions[random.below(extensions.size())];
        longer = shorter[index];
        longer.pieces.push_back(vertex);
        clear_bit(longer.open.data(), vertex);
        if (peaceful)
          SetLoops(graph.words).subtract(longer.open.data(), longer.open.data(), graph.row(vertex));
      }
    }
  }
  return visits;
}

}  // namespace

void walk_army(const Problem& army, const ArmyWalk& walk, ArmyFindings& findings, WorkCounter& work) {
  findings.assign(static_cast<std::size_t>(army.board.cell_count()) + 1, {});
  run_tree(ArmyTree(army, walk, work.context()), work, [&](auto& walkers) {
    for (auto& walker : walkers) {
      for (std::size_t safe = 0; safe < findings.size(); ++safe) {
        ArmyPlacements& all = findings[safe];
        ArmyPlacements& found = walker.tally().findings[safe];
        if (found.count > 0 && (all.count == 0 || found.first < all.first)) all.first = found.first;
        all.count += found.count;
        std::ranges::move(found.kept, std::back_inserter(all.kept));
      }
    }
  });
}

Cost army_walk_cost(const Problem& army, SearchGoal goal, const Context& context) {
  if (army.independent())
    throw InputError("the placements of a mixed army are counted only on distinct cells");
  if (army.board.cell_count() > max_army_cells) {
    throw TooLargeError(
        fmt::format("the board has {} cells, and an army's placements are counted on at most {}",
                    brief(army.board.cell_count()), max_army_cells));
  }
  const Cost board = ArmyBoard::cost(army);
  check_resource_limits(board, context, "listing the army's moves");
  const double seconds =
      estimate_army_visits(army, goal == SearchGoal::peaceful, context) * army_visit_seconds(army, goal);
  const double bytes_per_cell = 128.0 * static_cast<double>(army.kinds.size() + 1) + 64.0 * context.threads();
  return board + Cost{seconds, approximate(army.board.cell_count()) * bytes_per_cell};
}

}  // namespace safesquares
