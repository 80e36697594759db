// A placement that a symmetry fixes is made of whole cycles of cells, so the walk places a cycle at a time.
#include "placements/search/army_walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "board/model_rules.hpp"
#include "placements/army_board.hpp"
#include "placements/random.hpp"
#include "placements/tree.hpp"

namespace safesquares {
namespace {

constexpr std::int64_t most_listed_cells = 1024;

template <std::size_t Words>
struct WalkSet {
  void add(std::int64_t cell) { words[static_cast<std::size_t>(cell / 64)] |= std::uint64_t{1} << cell % 64; }
  bool has(std::int64_t cell) const {
    return (words[static_cast<std::size_t>(cell / 64)] >> cell % 64 & 1U) != 0;
  }
  WalkSet operator|(WalkSet other) const {
    for (std::size_t i = 0; i < Words; ++i) other.words[i] |= words[i];
    return other;
  }
  WalkSet without(WalkSet other) const {
    for (std::size_t i = 0; i < Words; ++i) other.words[i] = words[i] & ~other.words[i];
    return other;
  }
  bool operator==(const WalkSet&) const = default;
  std::int64_t size() const {
    std::int64_t count = 0;
    for (const std::uint64_t word : words) count += std::popcount(word);
    return count;
  }
  /// Removes and returns the first cell, or returns -1.
  std::int64_t take_first() {
    for (std::size_t i = 0; i < Words; ++i) {
      if (words[i] == 0) continue;
      const int bit = std::countr_zero(words[i]);
      words[i] &= words[i] - 1;
      return static_cast<std::int64_t>(64 * i) + bit;
    }
    return -1;
  }

  std::array<std::uint64_t, Words> words{};
};

/// The cycles of a symmetry, each indexed by its first cell.
template <std::size_t Words>
struct Cycles {
  Cycles(const Problem& army, const std::vector<std::int64_t>& images, ArmyBoard board,
         const Context& context)
      : members(images.size()), cells(images.size()), attacks(army.kinds.size(), cells) {
    for (std::int64_t first = 0; first < std::ssize(images); ++first) {
      if (all.without(single(first)) != all) continue;
      const auto index = static_cast<std::size_t>(first);
      firsts.add(first);
      for (std::int64_t cell = first; members[index].empty() || cell != first;
           cell = images[static_cast<std::size_t>(cell)]) {
        members[index].push_back(cell);
        cells[index].add(cell);
        all.add(cell);
        for (std::size_t kind = 0; kind < attacks.size(); ++kind) {
          board.place(std::array{PlacedPiece{kind, cell}}, context);
          for (std::int64_t other = 0; other < std::ssize(images); ++other) {
            if (board.attacked(other)) attacks[kind][index].add(other);
          }
        }
      }
    }
  }

  static WalkSet<Words> single(std::int64_t cell) {
    WalkSet<Words> set;
    set.add(cell);
    return set;
  }

  WalkSet<Words> all;
  WalkSet<Words> firsts;
  std::vector<std::vector<std::int64_t>> members;
  std::vector<WalkSet<Words>> cells;
  /// By kind, without blocking.
  std::vector<std::vector<WalkSet<Words>>> attacks;
};

/// Blocking never changes whether a placement is peaceful, as a blocker is attacked itself. And it only adds
/// safe cells, so most placements that do not dominate are dismissed without it.
template <std::size_t Words>
class alignas(128) PlacementWalk {
 public:
  using Set = WalkSet<Words>;

  PlacementWalk(const Problem& army, const Walk& walk, const Cycles<Words>& cycles, ArmyBoard board,
                EarliestTask& earliest, const Context& context)
      : army_(army),
        walk_(walk),
        cycles_(cycles),
        board_(std::move(board)),
        earliest_(earliest),
        context_(context),
        own_cell_unsafe_(attacks_own_cell(army.model.own_cell())),
        findings_(cycles.cells.size() + 1) {}

  /// Visits the placements whose first piece stands on this cell. The cells of the calls must ascend.
  void start_at(std::size_t cell) {
    first_cell_ = cell;
    is_over_ = earliest_.is_over_for(cell) || visits_ > walk_.most_visits;
    start_kind(0, {}, {});
  }

  void add_to(ArmyFindings& all) {
    for (std::size_t safe = 0; safe < all.size(); ++safe) {
      Found& found = findings_[safe];
      if (found.placements == 0) continue;
      if (all[safe].placements == 0 || found.first < all[safe].first) all[safe].first = found.first;
      all[safe].placements += found.placements;
      std::ranges::move(found.kept, std::back_inserter(all[safe].kept));
    }
  }

 private:
  void poll() {
    if (++visits_ % 256 != 0) return;
    context_.throw_if_stopped();
    is_over_ = earliest_.is_over_for(first_cell_) || visits_ > walk_.most_visits;
  }

  void start_kind(std::size_t kind, Set occupied, Set covered) {
    if (kind == army_.kinds.size()) return record(occupied, covered);
    Set candidates = cycles_.firsts.without(occupied);
    if (walk_.goal == SearchGoal::peaceful) {
      candidates = candidates.without(covered);
      for (const PlacedPiece& placed : chosen_)
        candidates = candidates.without(cycles_.attacks[kind][static_cast<std::size_t>(placed.cell)]);
    }
    place(kind, to_int64(army_.kinds[kind].count), candidates, occupied, covered);
  }

  void place(std::size_t kind, std::int64_t left, Set candidates, Set occupied, Set covered) {
    if (left == 0) return start_kind(kind + 1, occupied, covered);
    poll();
    const bool peaceful = walk_.goal == SearchGoal::peaceful;
    for (std::int64_t cell = candidates.take_first(); cell >= 0 && !is_over_;
         cell = candidates.take_first()) {
      const auto index = static_cast<std::size_t>(cell);
      const Set& attacks = cycles_.attacks[kind][index];
      const Set& cycle = cycles_.cells[index];
      const std::int64_t size = std::ssize(cycles_.members[index]);
      if (size > left || (chosen_.empty() && index != first_cell_) ||
          (peaceful && cycle.without(attacks) != cycle))
        continue;
      chosen_.push_back({kind, cell});
      place(kind, left - size, peaceful ? candidates.without(attacks) : candidates, occupied | cycle,
            covered | attacks);
      chosen_.pop_back();
    }
  }

  void record(Set occupied, Set covered) {
    if (chosen_.empty() && first_cell_ != 0) return;
    std::int64_t safe = 0;
    if (walk_.goal != SearchGoal::peaceful) {
      const Set safe_cells = cycles_.all.without(own_cell_unsafe_ ? covered | occupied : covered);
      if (walk_.goal == SearchGoal::dominating && safe_cells != Set()) return;
      if (army_.blocking) board_.place(pieces(), context_);
      safe = army_.blocking ? board_.safe_cells() : safe_cells.size();
      if (const auto cell = walk_.only_cell)
        safe = (army_.blocking ? board_.safe(*cell) : safe_cells.has(*cell)) ? 1 : 0;
    }
    Found& found = findings_[static_cast<std::size_t>(safe)];
    if (found.placements++ == 0) found.first = cells();
    if (walk_.kept_safe == static_cast<std::size_t>(safe)) found.kept.push_back(cells());
    if (walk_.first_only && safe == 0) {
      earliest_.claim(first_cell_);
      is_over_ = true;
    }
  }

  CellList cells() {
    CellList list;
    for (const PlacedPiece& piece : pieces()) list.push_back(piece.cell);
    return list;
  }

  const std::vector<PlacedPiece>& pieces() {
    pieces_.clear();
    for (const auto& [kind, first] : chosen_) {
      for (const std::int64_t cell : cycles_.members[static_cast<std::size_t>(first)])
        pieces_.push_back({kind, cell});
    }
    return pieces_;
  }

  const Problem& army_;
  Walk walk_;
  const Cycles<Words>& cycles_;
  ArmyBoard board_;
  EarliestTask& earliest_;
  const Context& context_;
  bool own_cell_unsafe_;
  ArmyFindings findings_;
  std::size_t first_cell_ = 0;
  bool is_over_ = false;
  std::uint64_t visits_ = 0;
  /// A cycle's first cell stands for all of it.
  std::vector<PlacedPiece> chosen_;
  std::vector<PlacedPiece> pieces_;
};

template <std::size_t Words>
void walk_with_words(const Problem& army, const Walk& walk, const Symmetry& symmetry, ArmyFindings& findings,
                     const Context& context) {
  const ArmyBoard board(army, context);
  const Cycles<Words> cycles(army, images_under(symmetry, board.grid()), board, context);
  EarliestTask earliest;
  std::vector<PlacementWalk<Words>> walkers(static_cast<std::size_t>(context.threads()),
                                            {army, walk, cycles, board, earliest, context});
  const auto gather = [&] {
    for (PlacementWalk<Words>& walker : walkers) walker.add_to(findings);
  };
  try {
    parallel_for_workers(context, cycles.cells.size(),
                         [&](std::size_t cell, std::size_t worker) { walkers[worker].start_at(cell); });
  } catch (const Interrupted&) {
    gather();
    throw;
  }
  gather();
}

/// The cells on which the walk may put the next piece.
std::vector<std::int64_t> choices_after(const std::vector<PlacedPiece>& placed, std::size_t kind,
                                        SearchGoal goal, ArmyBoard& board, const Context& context) {
  // The new piece attacks a placed one just where a piece of its kind would be attacked from there.
  std::vector<PlacedPiece> sources = placed;
  for (const PlacedPiece& piece : placed) sources.push_back({kind, piece.cell});
  board.place(goal == SearchGoal::peaceful ? sources : std::vector<PlacedPiece>(), context);
  std::vector<std::int64_t> choices;
  for (std::int64_t cell = 0; cell < board.grid().size(); ++cell) {
    if (!board.attacked(cell) && std::ranges::find(placed, cell, &PlacedPiece::cell) == placed.end())
      choices.push_back(cell);
  }
  return choices;
}

/// The partial placements that the walk meets. A few of each size stand for all, and are drawn from the
/// extensions of those before, so that a dead end gives way to a path that goes on (Rubinstein's stochastic
/// enumeration, 2013). Unless the goal is peaceful, every free cell is a choice, so one path will do.
double estimate_visits(const Problem& army, SearchGoal goal, const Context& context) {
  std::vector<std::vector<PlacedPiece>> paths(goal == SearchGoal::peaceful ? 16 : 1);
  ArmyBoard board(army, context);
  RandomStream random(1);
  double visits = 0;
  double placements = 1;
  for (std::size_t kind = 0; kind < army.kinds.size(); ++kind) {
    for (std::int64_t alike = 1; alike <= army.kinds[kind].count && placements < 1e100; ++alike) {
      std::vector<std::pair<std::size_t, std::int64_t>> extensions;
      for (std::size_t path = 0; path < paths.size(); ++path) {
        for (const std::int64_t cell : choices_after(paths[path], kind, goal, board, context))
          extensions.emplace_back(path, cell);
      }
      if (extensions.empty()) return visits;
      placements *= static_cast<double>(extensions.size()) / static_cast<double>(std::ssize(paths) * alike);
      visits += placements;
      const std::vector<std::vector<PlacedPiece>> shorter = paths;
      for (std::vector<PlacedPiece>& longer : paths) {
        const auto [path, cell] = extensions[random.below(extensions.size())];
        longer = shorter[path];
        longer.push_back({kind, cell});
      }
    }
  }
  return visits;
}

}  // namespace

void walk_placements(const Problem& army, const Walk& walk, const Symmetry& symmetry, ArmyFindings& findings,
                     const Context& context) {
  const auto cells = static_cast<std::size_t>(army.board.cell_count());
  findings.assign(cells + 1, {});
  if (cells <= 64) return walk_with_words<1>(army, walk, symmetry, findings, context);
  if (cells <= 256) return walk_with_words<4>(army, walk, symmetry, findings, context);
  walk_with_words<most_listed_cells / 64>(army, walk, symmetry, findings, context);
}

Cost walk_cost(const Problem& army, SearchGoal goal, const Context& context) {
  if (shares_cells(army.model.placement()))
    throw InputError("the placements of a mixed army are counted only on distinct cells");
  if (army.board.cell_count() > most_listed_cells) {
    throw TooLargeError(
        fmt::format("the board has {} cells, and an army's placements are counted on at most {}",
                    brief(army.board.cell_count()), most_listed_cells));
  }
  const Cost board = ArmyBoard::cost(army);
  admit(board, context, "listing the army's moves");
  const double cells = approximate(army.board.cell_count());
  double each = cells <= 64 ? 8e-9 : cells <= 256 ? 1.6e-8 : 4e-8;
  if (army.blocking && goal == SearchGoal::safest) each += ArmyBoard::placing_seconds(army);
  const double tables =
      cells * (128.0 * static_cast<double>(army.kinds.size() + 1) + 64.0 * context.threads());
  return board + Cost{estimate_visits(army, goal, context) * each, tables};
}

}  // namespace safesquares
