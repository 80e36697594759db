// Judges placements of any army: which cells are safe, and whether the pieces are at peace. The methods named
// `definition` list every placement, and test every cell against every piece. For one placement, a single
// kind that moves along rays is followed along them, so the board may be huge; and several kinds are placed
// on an `ArmyBoard`.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_set>
#include <vector>

#include "board/attack_table.hpp"
#include "board/move_set.hpp"
#include "board/problem.hpp"
#include "safesquares/search.hpp"

namespace safesquares {

/// A list of cells, by their numbers in the grid.
using CellList = std::vector<std::int64_t>;
using PlacementVisitor = std::function<void(const CellList& cells, const std::vector<Point>& pieces)>;

/// Visits each ascending list of p cells if they are `distinct`, and otherwise each list of p cells.
void for_each_placement(const Grid& grid, const Integer& p, bool distinct, const PlacementVisitor& visit);
/// The cost of visiting 2^placement_bits placements, and counting the safe cells of each.
Cost listing_cost(const Problem& problem, double pieces, double placement_bits);

/// Tests every cell against every piece.
std::int64_t count_safe_cells(const AttackTable& table, std::span<const Point> pieces,
                              const Context& context);
/// The time of one call of `count_safe_cells`.
double safe_cells_seconds(const Board& board, double pieces);

/// The numbers of the cells, in ascending order. Throws `InputError` for a cell that is off the board, or
/// listed twice.
CellList cell_numbers(const Board& board, std::span<const Cell> cells);
/// The cells with these numbers, in the order given.
std::vector<Cell> cells_in_order(const Grid& grid, const CellList& numbers);

/// Whether the piece attacks just its axis planes: the hyper-rook, and so the rook in two dimensions.
bool attacks_only_axis_planes(const Problem& problem);
/// Whether the problem has one kind, whose rays are few enough to list.
bool has_few_rays(const Problem& problem);
/// Two cells lie on one line of this ray if they have the same end. That is the last cell before an edge, or
/// one fixed cell of a line that closes on itself. A leap ends after its step, or at once if that leaves the
/// board.
std::int64_t end_of_ray(const Grid& grid, const Ray& ray, const Point& from);

/// Pieces of one kind, of which none attacks another. Rays need no table, nor does a symmetric piece on a
/// box, so the board may be huge.
class PeacefulPieces {
 public:
  PeacefulPieces(const Problem& problem, const Context& context);
  static Cost cost(const Problem& problem, double pieces, const Context& context);

  /// Adds a piece, unless it would share a cell or break the peace.
  bool try_add(const Point& point);

 private:
  bool is_in_conflict(const Point& one, const Point& other);

  Moves moves_;
  std::vector<Point> points_;
  std::optional<AttackTable> table_;
  Point lengths_;
  /// There is a grid where rays are followed. Each ray has the ends of the lines that hold a piece.
  std::optional<Grid> grid_;
  std::vector<std::pair<Ray, std::unordered_set<std::int64_t>>> rays_;
  std::unordered_set<std::int64_t> occupied_;
};

/// The parts of a verdict that are wanted. One that is not may be left at 0, or false.
struct VerdictWants {
  bool safe = true;
  bool peaceful = true;
};

/// The cells are distinct. They come kind by kind, and ascend within a kind. For one kind, p is not read.
Plan<PlacementVerdict> plan_verdict(const Problem& problem, const CellList& cells, const Context& context,
                                    VerdictWants wants = {});

}  // namespace safesquares
