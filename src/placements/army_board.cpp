#include "placements/army_board.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"

namespace safesquares {
namespace {

/// Planes and predicates need a table. So do short sides that wrap, where many rays meet the same cells.
bool needs_attack_table(const Board& board, const Moves& moves) {
  return !has_only_rays(moves) || (!features_of(board).has(Feature::box) &&
                                   estimate_rays(board, moves).rays > approximate(board.cell_count()));
}

}  // namespace

std::vector<PlacedPiece> pieces_on(const Problem& army, std::span<const std::int64_t> cells) {
  std::vector<PlacedPiece> pieces;
  for (std::size_t kind = 0; kind < army.kinds.size(); ++kind) {
    for (std::int64_t alike = 0; alike < army.kinds[kind].count; ++alike)
      pieces.push_back({kind, cells[pieces.size()]});
  }
  return pieces;
}

ArmyBoard::ArmyBoard(const Problem& army, const Context& context)
    : grid_(army.board),
      unsafe_marks_(attacked_mark | removed_mark),
      marks_(static_cast<std::size_t>(grid_.size())),
      from_(grid_.dimension()) {
  if (attacks_own_cell(army.model.own_cell())) unsafe_marks_ |= occupied_mark;
  for (const Kind& kind : army.kinds) {
    KindMoves& listed = kinds_.emplace_back();
    Moves moves = (army.blocking ? unmerged_moves_of : moves_of)(kind.piece, army.board.dimension());
    if (army.blocking) {
      listed.blocked_rays = rays_of(grid_, moves.without({PartKind::predicate}), context);
      // A predicate's moves jump over any piece.
      moves =
          moves.without({PartKind::rider, PartKind::leaper, PartKind::oriented_ray, PartKind::oriented_step});
    }
    if (!moves.orbits().empty()) listed.unblocked.emplace(army.board, moves, context);
  }
}

Cost ArmyBoard::cost(const Problem& army) {
  const int k = army.board.dimension();
  Cost cost{0, approximate(box_cell_count(army.board))};
  for (const Kind& kind : army.kinds) {
    const Moves moves = unmerged_moves_of(kind.piece, k);
    const double numbers = estimate_rays(army.board, moves).rays * (k + 4);
    cost = cost + (needs_attack_table(army.board, moves)
                       ? AttackTable::cost(army.board, moves_of(kind.piece, k))
                       : Cost{numbers * 2 * seconds_per::allocation, numbers * 50});
  }
  return cost;
}

double ArmyBoard::placing_seconds(const Problem& army) {
  const Board& board = army.board;
  const int k = board.dimension();
  const double cells = approximate(box_cell_count(board));
  const bool wraps = !features_of(board).has(Feature::box);
  double operations = 30 + 0.3 * cells;
  for (const Kind& kind : army.kinds) {
    const Moves moves = unmerged_moves_of(kind.piece, k);
    const double ridden =
        estimate_rays(board, moves.without({PartKind::leaper, PartKind::oriented_step})).cells;
    // A ride round a torus divides by the sides at each edge.
    const double steps = estimate_rays(board, moves).rays * k + ridden * (wraps ? 3 * k : 1);
    operations += 2 * approximate(kind.count) * (needs_attack_table(board, moves) ? cells * k : steps);
  }
  return operations * seconds_per::word_operation;
}

void ArmyBoard::place(std::span<const PlacedPiece> pieces, const Context& context) {
  std::ranges::fill(marks_, 0);
  std::uint8_t* marks = marks_.data();
  for (const std::int64_t hole : grid_.holes()) marks[hole] = removed_mark;
  for (const PlacedPiece& piece : pieces) marks[piece.cell] = occupied_mark;
  for (const auto& [kind, start] : pieces) {
    context.throw_if_stopped();
    const KindMoves& moves = kinds_[kind];
    if (moves.unblocked) {
      std::uint16_t steps_since_poll = 0;
      moves.unblocked->for_each_attacked(start, [&](std::int64_t cell) {
        if (++steps_since_poll == 0) context.throw_if_stopped();
        marks[cell] |= attacked_mark;
      });
    }
    if (moves.blocked_rays.empty()) continue;
    for (std::size_t axis = 0; axis < from_.size(); ++axis)
      from_[axis] = start / grid_.strides()[axis] % grid_.sides()[axis];
    for (const Ray& ray : moves.blocked_rays) {
      walk_ray(grid_, ray, from_, start, 1, [marks](std::int64_t cell) {
        marks[cell] |= attacked_mark;
        return (marks[cell] & occupied_mark) == 0;
      });
    }
  }
}

std::int64_t ArmyBoard::safe_cells() const {
  return std::ranges::count_if(marks_,
                               [unsafe = unsafe_marks_](std::uint8_t mark) { return (mark & unsafe) == 0; });
}

}  // namespace safesquares
