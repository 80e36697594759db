#include "board/symmetry.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "board/attack_table.hpp"
#include "board/problem.hpp"
#include "placements/support.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::testing {
namespace {

using Images = std::vector<std::int64_t>;

std::vector<Board> symmetric_boards() {
  return {Board::cube(1),     Board::cube(4),        Board::cube(3, 3),          Board::cube(2, 4),
          Board::box({2, 5}), Board::box({3, 2, 3}), Board::box({2, 1, 3, 2, 3})};
}

/// How many cells lie in cycles of each length. Conjugate symmetries agree in this.
std::map<int, int> cycle_type(const Images& images) {
  std::map<int, int> cells_by_length;
  for (std::int64_t cell = 0; cell < std::ssize(images); ++cell) {
    int length = 1;
    for (std::int64_t at = images[cell]; at != cell; at = images[at]) ++length;
    ++cells_by_length[length];
  }
  return cells_by_length;
}

TEST(Symmetry, ACubeHasItsSignedPermutations) {
  EXPECT_EQ(Group(Board::cube(8)).order(), 8);
  EXPECT_EQ(Group(Board::cube(3, 3)).order(), 48);
  EXPECT_EQ(Group(Board::box({3, 4})).order(), 4);
  EXPECT_EQ(Group(Board::box({1, 4})).order(), 2);
}

TEST(Symmetry, AnAxisOfOneCellMayCompleteASymmetryOfThePiece) {
  const auto order = [](const Board& board, const char* piece) {
    return Problem(board, Piece::parse(piece), Model()).group().order();
  };
  // The half turn reverses the row.
  EXPECT_EQ(order(Board::box({1, 5}), "semi-queen"), 2);
  EXPECT_EQ(order(Board::box({1, 5}), "pawn"), 1);
  EXPECT_EQ(order(Board::box({5, 1, 1}), "step:1:1:0+step:-1:0:1"), 2);
}

TEST(Symmetry, ABrokenGroupOfManyDimensionsGivesOrbitsButNoClasses) {
  const Group group(Board::cube(2, 10).without({Cell(10, 1)}));
  // The cells of an orbit are equally far from the removed corner.
  EXPECT_EQ(group.cell_orbits().size(), 10);
  EXPECT_THROW(group.classes(), TooLargeError);
}

TEST(Symmetry, HolesLeaveTheSymmetriesThatKeepThem) {
  for (const Board& box :
       {Board::cube(3, 3), Board::cube(4, 3), Board::cube(2, 4), Board::box({3, 2, 3, 2})}) {
    for (const char* condition : {"x=y", "x!=y", "x+y+z<=5", "x+y+z>4", "x+z!=4", "x<=y and y<=z",
                                  "(x=1 and y=2) or (y=1 and z=2) or (z=1 and x=2)"}) {
      SCOPED_TRACE(box.str() + " where " + condition);
      const Grid grid(box.where(condition));
      std::set<Images> expected;
      Group(box).for_each([&](const Symmetry& each) {
        const Images images = images_under(each, grid);
        if (std::ranges::all_of(grid.holes(), [&](std::int64_t hole) { return grid.is_hole(images[hole]); }))
          expected.insert(images);
      });
      std::set<Images> listed;
      Group(grid.board()).for_each([&](const Symmetry& each) { listed.insert(images_under(each, grid)); });
      EXPECT_EQ(listed, expected);
      for (const Images& orbit : Group(grid.board()).cell_orbits()) {
        std::set<std::int64_t> reached;
        for (const Images& images : expected) reached.insert(images[orbit[0]]);
        EXPECT_EQ(orbit, Images(reached.begin(), reached.end()));
      }
    }
  }
}

TEST(Symmetry, ABallOfFiveDimensionsHasTheSymmetriesOfItsCube) {
  const Group group(Board::cube(5, 5).where("(x1-3)^2+(x2-3)^2+(x3-3)^2+(x4-3)^2+(x5-3)^2<=2"));
  EXPECT_EQ(group.order(), 3840);
  // A cell differs from the centre in no coordinate, in one, or in two.
  EXPECT_EQ(group.cell_orbits().size(), 3);
}

TEST(Symmetry, ACylinderKeepsItsAxesApart) {
  EXPECT_EQ(Group(Board::cube(4).with_wrapping({true, false})).order(), 4);
  EXPECT_EQ(Group(Board::cube(4, 3).with_wrapping({true, false, true})).order(), 16);
}

TEST(Symmetry, EachIsListedOnceAndKeepsEveryAttack) {
  for (const Board& board : symmetric_boards()) {
    const AttackTable table(board, moves_of(Piece::parse("bishop+knight"), board.dimension()),
                            OwnCell::unsafe, {});
    std::multiset<Images> listed;
    Group(table.grid().board()).for_each([&](const Symmetry& each) {
      listed.insert(images_under(each, table.grid()));
    });
    EXPECT_EQ(listed.size(), Group(table.grid().board()).order()) << board.str();
    for (const Images& images : listed) {
      ASSERT_EQ(listed.count(images), 1) << board.str();
      for (std::int64_t cell = 0; cell < table.grid().size(); ++cell) {
        Images attacked = table.attacked_from(cell);
        for (std::int64_t& target : attacked) target = images[target];
        std::ranges::sort(attacked);
        ASSERT_EQ(attacked, table.attacked_from(images[cell])) << board.str();
      }
    }
  }
}

TEST(Symmetry, TheClassesStandForAllSymmetries) {
  for (const Board& board : symmetric_boards()) {
    const Grid grid(board);
    std::map<std::map<int, int>, Integer> listed;
    std::map<std::map<int, int>, Integer> by_class;
    Group(grid.board()).for_each([&](const Symmetry& each) {
      ++listed[cycle_type(images_under(each, grid))];
    });
    for (const SymmetryClass& each : Group(grid.board()).classes()) {
      by_class[cycle_type(images_under(each.member, grid))] += each.size;
    }
    EXPECT_EQ(by_class, listed) << board.str();
  }
}

TEST(Symmetry, OrbitsAreTheImagesOfOneCell) {
  for (const Board& board : symmetric_boards()) {
    const Grid grid(board);
    std::int64_t cells = 0;
    for (const Images& orbit : Group(grid.board()).cell_orbits()) {
      std::set<std::int64_t> reached;
      Group(grid.board()).for_each([&](const Symmetry& each) {
        reached.insert(images_under(each, grid)[orbit[0]]);
      });
      EXPECT_EQ(orbit, Images(reached.begin(), reached.end())) << board.str();
      cells += std::ssize(orbit);
    }
    EXPECT_EQ(cells, grid.size());
    EXPECT_EQ(Group(board.as_torus()).cell_orbits().size(), 1);
  }
}

}  // namespace
}  // namespace safesquares::testing
