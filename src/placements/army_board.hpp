// What one placement of an army attacks, found by walking each piece's rays.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "board/attack_table.hpp"
#include "board/problem.hpp"

namespace safesquares::armies {

struct PlacedPiece {
  std::size_t kind;
  /// Its number in the grid.
  std::int64_t cell;
};

/// `cells` has one for each piece, kind by kind.
std::vector<PlacedPiece> pieces_on(const Problem& army, std::span<const std::int64_t> cells);

/// Each thread needs its own copy.
class ArmyBoard {
 public:
  ArmyBoard(const Problem& army, const Context& context);
  /// Of making one, and of placing the army on it.
  static Cost cost(const Problem& army);
  static double placing_seconds(const Problem& army);

  /// Clears the board, and places the pieces.
  void place(std::span<const PlacedPiece> pieces, const Context& context);

  const Grid& grid() const { return grid_; }
  /// By a piece on another cell.
  bool attacked(std::int64_t cell) const {
    return (marks_[static_cast<std::size_t>(cell)] & attacked_mark) != 0;
  }
  bool safe(std::int64_t cell) const { return (marks_[static_cast<std::size_t>(cell)] & unsafe_marks_) == 0; }
  std::int64_t safe_cells() const;

 private:
  static constexpr std::uint8_t occupied_mark = 1;
  static constexpr std::uint8_t attacked_mark = 2;

  struct Ray {
    Point step;
    bool rides;
  };
  /// The rays of a kind; or, for one that moves in planes, the table of all its displacements.
  struct Reach {
    std::vector<Ray> rays;
    std::optional<AttackTable> table;
  };

  void add_rays(const Board& board, const Step& step, bool rides, std::vector<Ray>& rays) const;
  void walk(const Point& from, std::int64_t start, const Ray& ray);
  void walk_around_torus(Point point, std::int64_t start, const Ray& ray, const Context& context);

  Grid grid_;
  bool blocking_;
  std::uint8_t unsafe_marks_;
  std::vector<Reach> kinds_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace safesquares::armies
