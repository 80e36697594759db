#include "safesquares/tilings.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "board/symmetry.hpp"
#include "placements/support.hpp"
#include "puzzles/pfaffian.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr Tiles dominoes{2, true};

Context by(const std::string& method) { return Context().with_method(method); }

/// The distances between a tile's cells, which tell the polyominoes of up to five cells apart.
std::multiset<Integer> distances_in(const std::vector<Cell>& tile) {
  std::multiset<Integer> distances;
  for (const Cell& one : tile) {
    for (const Cell& other : tile) {
      Integer square = 0;
      for (std::size_t axis = 0; axis < one.size(); ++axis)
        square += (one[axis] - other[axis]) * (one[axis] - other[axis]);
      distances.insert(square);
    }
  }
  return distances;
}

void expect_tiling(const Tiling& tiling, const Board& board, const Tiles& tiles,
                   const std::set<Cell>& holes) {
  std::set<std::multiset<Integer>> shapes;
  for (const auto& shape : free_polyominoes(tiles.cells)) shapes.insert(distances_in(shape));
  std::set<Cell> covered = holes;
  for (const std::vector<Cell>& tile : tiling) {
    EXPECT_EQ(tiles.repeat ? shapes.count(distances_in(tile)) : shapes.erase(distances_in(tile)), 1);
    for (const Cell& cell : tile) EXPECT_TRUE(covered.insert(cell).second);
  }
  EXPECT_EQ(covered.size(), board.cell_count());
}

// OEIS A000105.
TEST(Polyominoes, AreAsManyAsPublished) {
  int cells = 0;
  for (const std::size_t count : {1, 1, 2, 5, 12, 35, 108})
    EXPECT_EQ(free_polyominoes(++cells).size(), count);
}

TEST(Polyominoes, HaveNamesThatReadBack) {
  for (int cells = 1; cells <= 10; ++cells) {
    for (const bool repeat : {false, true})
      EXPECT_EQ(Tiles::parse(Tiles{cells, repeat}.name()), (Tiles{cells, repeat}));
  }
  EXPECT_EQ(Tiles::parse(" Dominoes "), dominoes);
  EXPECT_EQ(Tiles::parse("hexomino"), Tiles{6});
  for (const char* bad : {"", "queen", "polyominoes", "polyominoes:0", "polyominoes:x", "domino:2"})
    EXPECT_THROW(Tiles::parse(bad), InputError) << bad;
  EXPECT_THROW(Tiles::parse("polyominoes:99999999999"), TooLargeError);
}

// OEIS A004003; Dana Scott, 1958; Haselgrove, 1960.
TEST(Tilings, AreAsPublished) {
  for (const char* method : {"frontier", "determinant"}) {
    EXPECT_EQ(count_tilings(Board::cube(8), dominoes, {}, by(method)), 12988816);
    EXPECT_EQ(count_tilings(Board::cube(12), dominoes, {}, by(method)), 53060477521960000);
  }
  EXPECT_EQ(count_tilings(Board::cube(8), Tiles{5}, {{4, 4}, {4, 5}, {5, 4}, {5, 5}}), 8 * 65);
  EXPECT_EQ(count_tiling_classes(Board::box({3, 20}), Tiles{5}), 2);
}

/// Some cells, with their images under one symmetry, so that the board keeps that.
std::set<Cell> symmetric_holes(const Board& board, int seeds, std::mt19937& random) {
  const Grid grid(board);
  std::vector<std::vector<std::int64_t>> symmetries;
  Group(grid.board()).for_each([&](const Symmetry& symmetry) {
    symmetries.push_back(images_under(symmetry, grid));
  });
  const auto& images = symmetries[random() % symmetries.size()];
  std::set<Cell> holes;
  for (int seed = 0; seed < seeds; ++seed) {
    for (auto cell = static_cast<std::int64_t>(random() % images.size());
         holes.insert(grid.cell_at(cell)).second;)
      cell = images[cell];
  }
  return holes;
}

TEST(Tilings, AgreeWithTheDefinitionOnBoardsWithHoles) {
  struct Case {
    std::string tiles;
    std::vector<Integer> sides;
  };
  std::mt19937 random(1);
  int tiled = 0;
  for (const auto& [name, sides] : std::vector<Case>{{"domino", {4, 4}},
                                                     {"domino", {5, 4}},
                                                     {"domino", {3, 6}},
                                                     {"domino", {5, 5}},
                                                     {"domino", {2, 7}},
                                                     {"domino", {1, 6}},
                                                     {"domino", {4, 1, 4}},
                                                     {"domino", {2, 2, 3}},
                                                     {"domino", {1, 2}},
                                                     {"monomino+repeat", {2, 2}},
                                                     {"trominoes", {2, 4}},
                                                     {"trominoes", {3, 3}},
                                                     {"trominoes+repeat", {4, 4}},
                                                     {"trominoes+repeat", {2, 2, 3}},
                                                     {"tetrominoes+repeat", {4, 4}},
                                                     {"tetrominoes", {3, 7}},
                                                     {"tetrominoes", {4, 6}},
                                                     {"tetrominoes", {2, 2, 6}},
                                                     {"pentominoes+repeat", {3, 5}}}) {
    const Board board = Board::box(sides);
    const Tiles tiles = Tiles::parse(name);
    for (int trial = 0; trial < 20; ++trial) {
      SCOPED_TRACE(name + " on " + board.str() + ", trial " + std::to_string(trial));
      const std::set<Cell> holes = symmetric_holes(board, (trial + 6) / 7, random);
      if (holes.size() == board.cell_count()) continue;
      const std::vector<Cell> without(holes.begin(), holes.end());
      const Integer count = count_tilings(board, tiles, without, by("definition"));
      const Integer classes = count_tiling_classes(board, tiles, without, by("definition"));
      for (const std::string method : {"frontier", "determinant"}) {
        if (method == "determinant" && (tiles != dominoes || sides.back() == 3)) continue;
        EXPECT_EQ(count_tilings(board, tiles, without, by(method)), count) << method;
        EXPECT_EQ(count_tiling_classes(board, tiles, without, by(method)), classes) << method;
      }
      const auto tiling = find_tiling(board, tiles, without);
      ASSERT_EQ(tiling.has_value(), count > 0);
      if (!tiling) continue;
      expect_tiling(*tiling, board, tiles, holes);
      ++tiled;
    }
  }
  EXPECT_GT(tiled, 100);
}

TEST(Tilings, TheDeterminantAgreesWithTheFrontierOnLargerBoards) {
  std::mt19937 random(2);
  int tiled = 0;
  for (int trial = 0; trial < 60; ++trial) {
    const Board board =
        trial % 2 == 0 ? Board::cube(8 + trial / 2 % 2) : Board::box({6 + trial % 3, 20 + trial % 7});
    const std::set<Cell> holes = symmetric_holes(board, trial % 5, random);
    const std::vector<Cell> without(holes.begin(), holes.end());
    const Integer classes = count_tiling_classes(board, dominoes, without, by("frontier"));
    EXPECT_EQ(count_tiling_classes(board, dominoes, without, by("determinant")), classes) << trial;
    tiled += classes > 0 ? 1 : 0;
  }
  EXPECT_GT(tiled, 15);
}

TEST(Tilings, ThePfaffianHasItsSign) {
  // af - be + cd, with the entries above the diagonal named row by row.
  const std::vector<SkewEntry> entries{{0, 2, 3}, {0, 3, 5}, {1, 2, -7}, {1, 3, 11}, {2, 3, 13}};
  EXPECT_EQ(band_pfaffian(4, entries, {}), 0 * 13 - 3 * 11 + 5 * -7);
}

TEST(Tilings, AreFoundOnBoardsTooLargeToCount) {
  for (const auto& [name, sides] : std::vector<std::pair<std::string, std::vector<Integer>>>{
           {"domino", {7, 8, 9}}, {"tetrominoes+repeat", {18, 22}}, {"pentominoes+repeat", {15, 17}}}) {
    const Board board = Board::box(sides);
    expect_tiling(find_tiling(board, Tiles::parse(name)).value(), board, Tiles::parse(name), {});
    EXPECT_THROW(count_tilings(board, Tiles::parse(name), {}, Context().with_max_memory(1 << 30)),
                 TooLargeError);
  }
}

TEST(Tilings, AreasAndColoursDecideAnyBoardAtOnce) {
  const Integer n = power(10, 30);
  EXPECT_EQ(count_tilings(Board::cube(n), dominoes, {{1, 1}, {n, n}}), 0);
  EXPECT_EQ(count_tilings(Board::cube(n), Tiles{5}), 0);
  EXPECT_FALSE(find_tiling(Board::box({14, 15}), Tiles{6}));
  EXPECT_THROW(count_tilings(Board::cube(n), dominoes), TooLargeError);
}

/// The sets of cells that a shape covers in the plane of a board with two axes, round its edges too.
std::set<std::set<std::int64_t>> places_of(std::vector<Cell> shape, const Grid& grid) {
  std::set<std::set<std::int64_t>> places;
  for (int turn = 0; turn < 8; ++turn) {
    for (Cell& square : shape)
      square = turn % 2 == 0 ? Cell{square[1], square[0]} : Cell{-square[0], square[1]};
    for (const std::int64_t first : grid.cells()) {
      std::set<std::int64_t> cells;
      for (const Cell& square : shape) {
        Point point = grid.point_at(first);
        bool inside = true;
        for (std::size_t axis = 0; axis < 2; ++axis) {
          const std::int64_t side = grid.sides()[axis];
          point[axis] += to_int64(square[axis] - shape.front()[axis]);
          if (grid.wraps(axis)) point[axis] = (point[axis] + 10 * side) % side;
          inside = inside && point[axis] >= 0 && point[axis] < side;
        }
        if (inside && !grid.is_hole(grid.index_of(point))) cells.insert(grid.index_of(point));
      }
      if (cells.size() == shape.size()) places.insert(cells);
    }
  }
  return places;
}

/// Counts the ways to cut the cells into some of these sets.
int count_partitions(const std::set<std::int64_t>& cells, const std::set<std::set<std::int64_t>>& places) {
  int count = cells.empty() ? 1 : 0;
  for (const std::set<std::int64_t>& place : places) {
    if (cells.empty() || *place.begin() != *cells.begin() || !std::ranges::includes(cells, place)) continue;
    std::set<std::int64_t> rest = cells;
    for (const std::int64_t cell : place) rest.erase(cell);
    count += count_partitions(rest, places);
  }
  return count;
}

void expect_tilings_by_every_method(const Board& board, const Tiles& tiles) {
  const Integer tilings = count_tilings(board, tiles, {}, by("definition"));
  const Integer classes = count_tiling_classes(board, tiles, {}, by("definition"));
  for (const std::string method : {"auto", "frontier", "determinant"}) {
    if (method == "determinant" && (tiles != dominoes || board.is_torus() || board.dimension() > 2)) continue;
    EXPECT_EQ(count_tilings(board, tiles, {}, by(method)), tilings) << method;
    EXPECT_EQ(count_tiling_classes(board, tiles, {}, by(method)), classes) << method;
  }
  EXPECT_EQ(find_tiling(board, tiles).has_value(), tilings > 0);
}

TEST(Tilings, AgreeWithTheDefinitionRoundTheBoard) {
  std::mt19937 random(2);
  int tiled = 0;
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    const Tiles tiles{round % 4 < 2 ? 2 : round % 4 + 1, true};
    const Board whole =
        Board::box({1 + random() % (tiles == dominoes ? 6 : 4), 1 + random() % (tiles == dominoes ? 4 : 3)})
            .with_wrapping({round % 3 != 0, round % 3 != 1});
    const std::set<Cell> holes = symmetric_holes(whole, static_cast<int>(random() % 2), random);
    if (holes.size() == whole.cell_count()) continue;
    const Board board = whole.without({holes.begin(), holes.end()});
    SCOPED_TRACE(tiles.name() + " on " + testing::describe(board));
    const Grid grid(board);
    std::set<std::set<std::int64_t>> places;
    for (const auto& shape : free_polyominoes(tiles.cells)) places.merge(places_of(shape, grid));
    const std::vector<std::int64_t> cells = grid.cells();
    const int expected = count_partitions({cells.begin(), cells.end()}, places);
    EXPECT_EQ(count_tilings(board, tiles), expected);
    expect_tilings_by_every_method(board, tiles);
    tiled += expected > 0 ? 1 : 0;
  }
  EXPECT_GT(tiled, 80);
  expect_tilings_by_every_method(Board::box({3, 2}).as_torus(), Tiles{3});
  expect_tilings_by_every_method(Board::box({5, 4}).with_wrapping({true, false}), Tiles{4});
  expect_tilings_by_every_method(Board::box({3, 2, 2}).with_wrapping({true, false, true}), dominoes);
}

TEST(Tilings, TheDeterminantServesCylindersAndTheirClassesButNoTorus) {
  for (const auto& sides :
       std::vector<std::vector<Integer>>{{8, 8}, {7, 6}, {6, 7}, {14, 4}, {13, 4}, {12, 5}}) {
    const Board board = Board::box(sides).with_wrapping({true, false});
    EXPECT_EQ(count_tiling_classes(board, dominoes, {}, by("determinant")),
              count_tiling_classes(board, dominoes, {}, by("frontier")))
        << board.str();
  }
  EXPECT_THROW(count_tilings(Board::cube(4).as_torus(), dominoes, {}, by("determinant")), InputError);
}

// OEIS A231087.
TEST(Tilings, OfToriAreAsPublished) {
  EXPECT_EQ(count_tilings(Board::box({3, 4}).as_torus(), dominoes), 50);
  EXPECT_EQ(count_tilings(Board::box({3, 20}).as_torus(), dominoes), 12751250);
}

TEST(Rectangles, AgreeWithTheDefinitionOnAnyBoard) {
  testing::RandomQuestions random(6);
  for (int round = 0; round < 200; ++round) {
    const Board board = round % 2 == 0 ? random.any_board(40) : testing::varied_board(random, 40);
    EXPECT_EQ(count_rectangles(board), count_rectangles(board, by("definition"))) << testing::describe(board);
  }
  // A ring of three has seven arcs, and a staircase with n steps has C(n + 3, 4) rectangles.
  EXPECT_EQ(count_rectangles(Board::cube(3).as_torus()), (RectangleCount{19, 49}));
  EXPECT_EQ(count_rectangles(Board::cube(30).where("x+y<=n+1")).rectangles, binomial(33, 4));
}

TEST(Rectangles, AgreeWithTheDefinitionAndWithSumsOfPowers) {
  for (const auto& sides :
       std::vector<std::vector<Integer>>{{1, 1}, {8, 8}, {3, 7}, {5, 6, 7}, {2, 2, 3, 3}, {1, 4, 2}})
    EXPECT_EQ(count_rectangles(Board::box(sides)), count_rectangles(Board::box(sides), by("definition")));
  const Integer n = power(10, 40);
  const Integer triangle = n * (n + 1) / 2;
  EXPECT_EQ(count_rectangles(Board::cube(n, 3)), (RectangleCount{power(triangle, 2), power(triangle, 3)}));
}

}  // namespace
}  // namespace safesquares
