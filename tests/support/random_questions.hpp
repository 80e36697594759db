// Seeded random boards and pieces, small enough for the brute-force twins.
#pragma once

#include <array>
#include <random>
#include <string>
#include <vector>

#include "board/board.hpp"
#include "safesquares/board.hpp"
#include "safesquares/model.hpp"
#include "safesquares/piece.hpp"
#include "support/attack_twin.hpp"

namespace safesquares::testing {

/// For the message of a failure.
inline std::string describe(const Board& board) {
  std::string text;
  for (std::size_t axis = 0; axis < board.sides().size(); ++axis)
    text += (axis == 0 ? "" : " x ") + board.sides()[axis].str() + (board.wraps()[axis] ? " wrapped" : "");
  for (const Cell& hole : board.holes()) {
    text += " without";
    for (const Integer& coordinate : hole) text += ' ' + coordinate.str();
  }
  return text;
}

class RandomQuestions {
 public:
  explicit RandomQuestions(std::uint64_t seed) : random_(seed) {}

  /// From `least` to `most`, the same on every platform.
  int number(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
  }

  /// A cube or a box in 2 to 4 dimensions, a third of them wrapped.
  Board board(int max_cells) {
    while (true) {
      const int k = number(2, 4);
      const int longest = number(0, 1) == 0 ? 6 : 24;
      std::vector<Integer> sides(static_cast<std::size_t>(k), number(1, longest));
      for (int changes = number(0, 1) * k; changes > 0; --changes) {
        sides[static_cast<std::size_t>(number(0, k - 1))] = number(1, longest);
      }
      const Board box = Board::box(sides);
      if (box.cell_count() <= max_cells) return number(0, 2) == 0 ? box.as_torus() : box;
    }
  }

  /// Also cylinders, and boards with some cells removed.
  Board any_board(int max_cells) {
    Board drawn = board(max_cells);
    if (number(0, 2) == 0) {
      std::vector<bool> wraps(drawn.sides().size());
      for (auto&& flag : wraps) flag = number(0, 1) == 0;
      drawn = drawn.with_wrapping(wraps);
    }
    for (int holes = number(-3, 3); holes > 0 && drawn.cell_count() > 1; --holes) {
      Cell hole;
      for (const Integer& side : drawn.sides()) hole.emplace_back(number(1, side.convert_to<int>()));
      drawn = drawn.without({hole});
    }
    return drawn;
  }

  /// A flat piece or a plane, at times with another part.
  Piece flat_piece(int k) {
    const int kind = number(0, 4);
    std::string name = std::array{"flat-rook", "flat-bishop", "flat-queen", "plane", "plane"}[kind];
    if (kind < 3)
      name += ':' + std::to_string(number(std::min(2, k - 1), std::max(std::min(2, k - 1), k - 2)));
    for (int legs = kind < 3 ? 0 : number(2, k); legs > 0; --legs) name += ':' + std::to_string(number(1, 3));
    return number(0, 2) == 0 ? Piece::parse(name) + any_piece(k) : Piece::parse(name);
  }

  /// Also flats, and pieces with oriented parts, of which some attack both ways.
  Piece any_piece(int k) {
    if (k > 2 && number(0, 4) == 0) return flat_piece(k);
    if (number(0, 2) == 0) return piece(k);
    std::string name = number(0, 2) == 0 ? part(k) + '+' : "";
    for (int parts = number(1, 3); parts > 0; --parts) {
      std::vector<int> step(static_cast<std::size_t>(number(1, k)));
      for (int& length : step) length = number(-2, 2);
      if (step.back() == 0) step.back() = 1;
      const std::string kind = number(0, 1) == 0 ? "step" : "ray";
      for (int sense = 1, last = number(0, 2) == 0 ? -1 : 1; sense >= last; sense -= 2) {
        name += kind;
        for (const int length : step) name += ':' + std::to_string(sense * length);
        name += '+';
      }
    }
    name.pop_back();
    return Piece::parse(name);
  }

  /// A union of up to three parts.
  Piece piece(int k) {
    std::string name = part(k);
    for (int more = number(0, 2); more > 0; --more) name += '+' + part(k);
    return Piece::parse(name);
  }

  Model model() {
    return Model()
        .with_placement(number(0, 1) == 0 ? Placement::distinct : Placement::independent)
        .with_own_cell(number(0, 1) == 0 ? OwnCell::unsafe : OwnCell::ignored);
  }

 private:
  std::string part(int k) {
    const int kind = number(0, 12);
    if (kind < 6) return paper_pieces()[static_cast<std::size_t>(kind)].name();
    if (kind == 6) return "king";
    std::string name = kind < 10 ? "rider" : "leaper";
    const int scale = number(1, 3);
    for (int legs = number(1, k); legs > 0; --legs) name += ':' + std::to_string(scale * number(1, 3));
    return name;
  }

  std::mt19937_64 random_;
};

}  // namespace safesquares::testing
