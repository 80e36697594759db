// Seeded random boards and pieces, small enough for the brute-force twins.
#pragma once

#include <random>
#include <string>
#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/model.hpp"
#include "safesquares/piece.hpp"

namespace safesquares::testing {

class RandomQuestions {
 public:
  explicit RandomQuestions(std::uint64_t seed) : random_(seed) {}

  /// From `least` to `most`, the same on every platform.
  int number(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
  }

  /// A cube or a box in 2 to 4 dimensions, a third of them wrapped.
  Board board(int most_cells) {
    while (true) {
      const int k = number(2, 4);
      const int longest = number(0, 1) == 0 ? 6 : 24;
      std::vector<Integer> sides(static_cast<std::size_t>(k), number(1, longest));
      for (int changes = number(0, 1) * k; changes > 0; --changes) {
        sides[static_cast<std::size_t>(number(0, k - 1))] = number(1, longest);
      }
      const Board box = Board::box(sides);
      if (box.cell_count() <= most_cells) return number(0, 2) == 0 ? box.as_torus() : box;
    }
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
