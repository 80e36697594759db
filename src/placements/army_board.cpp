#include "placements/army_board.hpp"

#include <algorithm>

#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "placements/sample/ray_set.hpp"

namespace safesquares::armies {
namespace {

double count_rays(const Moves& moves, const Board& board) {
  double rays = 0;
  for (const Step& step : moves.riders()) rays += count_fitting_directions(step, board);
  for (const Step& step : moves.leapers()) rays += count_fitting_directions(step, board);
  return rays;
}

/// Otherwise a table has the displacements. On a torus with short sides, many rays meet the same few cells.
bool walks_rays(const Moves& moves, const Board& board) {
  return has_only_rays(moves) &&
         (!board.is_torus() || count_rays(moves, board) <= approximate(board.cell_count()));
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
      blocking_(army.blocking),
      unsafe_marks_(attacks_own_cell(army.model.own_cell()) ? attacked_mark | occupied_mark : attacked_mark),
      marks_(static_cast<std::size_t>(grid_.size())) {
  const int k = army.board.dimension();
  for (const Kind& kind : army.kinds) {
    const Moves moves = unmerged_moves_of(kind.piece, k);
    Reach& reach = kinds_.emplace_back();
    if (!walks_rays(moves, army.board)) {
      reach.table.emplace(army.board, moves_of(kind.piece, k), OwnCell::ignored, context);
      continue;
    }
    for (const Step& step : moves.riders()) add_rays(army.board, step, true, reach.rays);
    for (const Step& step : moves.leapers()) add_rays(army.board, step, false, reach.rays);
  }
}

void ArmyBoard::add_rays(const Board& board, const Step& step, bool rides, std::vector<Ray>& rays) const {
  for (const std::vector<Integer>& direction : fitting_directions(step, board)) {
    Ray& ray = rays.emplace_back(Ray{{}, rides});
    for (std::size_t axis = 0; axis < direction.size(); ++axis) {
      // On a box, a leg that is longer than the side leaves the board just as the side itself does.
      const Integer side = grid_.sides()[axis];
      ray.step.push_back(to_int64(grid_.is_torus() ? Integer((direction[axis] % side + side) % side)
                                                   : std::clamp(direction[axis], Integer(-side), side)));
    }
  }
}

Cost ArmyBoard::cost(const Problem& army) {
  const int k = army.board.dimension();
  Cost cost{0, approximate(army.board.cell_count())};
  for (const Kind& kind : army.kinds) {
    const Moves moves = unmerged_moves_of(kind.piece, k);
    const double numbers = count_rays(moves, army.board) * (k + 4);
    cost = cost + (!walks_rays(moves, army.board) ? AttackTable::cost(army.board, moves_of(kind.piece, k))
                                                  : Cost{numbers * 1e-7, numbers * 50});
  }
  return cost;
}

double ArmyBoard::placing_seconds(const Problem& army) {
  const int k = army.board.dimension();
  const double cells = approximate(army.board.cell_count());
  // Round a torus, each step divides by each side.
  const double step_work = army.board.is_torus() ? 1.5 * k : 1;
  double seconds = 3e-8 + cells * 3e-10;
  for (const Kind& kind : army.kinds) {
    const Moves moves = unmerged_moves_of(kind.piece, k);
    double steps = count_rays(moves, army.board) * k;
    for (const Step& step : moves.riders())
      steps += count_fitting_directions(step, army.board) * ray_length(army.board, step) * step_work;
    seconds += static_cast<double>(kind.count) * (!walks_rays(moves, army.board) ? cells * k : steps) * 2e-9;
  }
  return seconds;
}

void ArmyBoard::place(std::span<const PlacedPiece> pieces, const Context& context) {
  std::ranges::fill(marks_, 0);
  for (const PlacedPiece& piece : pieces) marks_[static_cast<std::size_t>(piece.cell)] = occupied_mark;
  for (const PlacedPiece& piece : pieces) {
    context.throw_if_stopped();
    const Reach& reach = kinds_[piece.kind];
    if (reach.table) {
      for (const std::int64_t cell : reach.table->attacked_from(piece.cell))
        marks_[static_cast<std::size_t>(cell)] |= attacked_mark;
    }
    const Point from = grid_.point_at(piece.cell);
    for (const Ray& ray : reach.rays)
      grid_.is_torus() ? walk_around_torus(from, piece.cell, ray, context) : walk(from, piece.cell, ray);
  }
}

void ArmyBoard::walk(const Point& from, std::int64_t start, const Ray& ray) {
  std::int64_t steps = ray.rides ? grid_.size() : 1;
  std::int64_t stride = 0;
  for (std::size_t axis = 0; axis < from.size() && steps > 0; ++axis) {
    const std::int64_t leg = ray.step[axis];
    if (leg == 0) continue;
    steps = std::min(steps, leg > 0 ? (grid_.sides()[axis] - 1 - from[axis]) / leg : from[axis] / -leg);
    stride += leg * grid_.strides()[axis];
  }
  for (std::int64_t step = 1; step <= steps; ++step) {
    std::uint8_t& mark = marks_[static_cast<std::size_t>(start + step * stride)];
    mark |= attacked_mark;
    if (blocking_ && (mark & occupied_mark) != 0) return;
  }
}

void ArmyBoard::walk_around_torus(Point point, std::int64_t start, const Ray& ray, const Context& context) {
  std::uint16_t steps_since_poll = 0;
  do {
    if (++steps_since_poll == 0) context.throw_if_stopped();
    for (std::size_t axis = 0; axis < point.size(); ++axis)
      point[axis] = (point[axis] + ray.step[axis]) % grid_.sides()[axis];
    const std::int64_t cell = grid_.index_of(point);
    if (cell == start) return;
    marks_[static_cast<std::size_t>(cell)] |= attacked_mark;
  } while (ray.rides);
}

std::int64_t ArmyBoard::safe_cells() const {
  return std::ranges::count_if(marks_,
                               [unsafe = unsafe_marks_](std::uint8_t mark) { return (mark & unsafe) == 0; });
}

}  // namespace safesquares::armies
