#include "safesquares/tours.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <optional>
#include <random>
#include <set>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "placements/support.hpp"
#include "puzzles/cycles.hpp"
#include "puzzles/pairings.hpp"
#include "puzzles/tours.hpp"
#include "safesquares/errors.hpp"
#include "support/attack_twin.hpp"

namespace safesquares {
namespace {

Integer knights(int files, int ranks, const TourOptions& options = {}) {
  return count_tours(Board::box({files, ranks}), Piece::parse("knight"), options).tours;
}

/// Empty where the method does not apply.
std::optional<Integer> count_by_halves(const Board& board, const Piece& piece, const TourOptions& options) {
  try {
    return count_tours(board, piece, options, Context().with_method("halves")).tours;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Counts the paths that go on from `cell` through all of `unvisited`, and end on one of `last_cells`.
std::int64_t count_paths(const std::vector<std::uint64_t>& moves, int cell, std::uint64_t unvisited,
                         std::uint64_t last_cells) {
  if (unvisited == 0) return static_cast<std::int64_t>(last_cells >> cell & 1U);
  std::int64_t paths = 0;
  for (std::uint64_t next = moves[cell] & unvisited; next != 0; next &= next - 1) {
    const int to = std::countr_zero(next);
    paths += count_paths(moves, to, unvisited & ~(std::uint64_t{1} << to), last_cells);
  }
  return paths;
}

/// The twin, for boards of under 64 cells.
std::int64_t tours_by_twin(const Board& board, const Piece& piece, const TourOptions& options) {
  const testing::AttackTwin twin(board.without(options.without), piece, OwnCell::ignored);
  std::vector<std::uint64_t> moves(static_cast<std::size_t>(twin.size()));
  std::uint64_t all = 0;
  for (const std::int64_t cell : twin.cells()) {
    all |= std::uint64_t{1} << cell;
    for (const std::int64_t to : twin.attacked_from(cell)) moves[cell] |= std::uint64_t{1} << to;
  }
  const auto from = [&](std::int64_t cell, std::uint64_t last_cells) {
    return count_paths(moves, static_cast<int>(cell), all & ~(std::uint64_t{1} << cell), last_cells);
  };
  if (options.from) return from(Grid(board).index_of(*options.from), all);
  const std::int64_t first = twin.cells().front();
  if (!options.open) return twin.cells().size() < 3 ? 0 : from(first, moves[first]) / 2;
  std::int64_t directed = 0;
  for (const std::int64_t cell : twin.cells()) directed += from(cell, all);
  // A single cell is its own reverse.
  return (directed + 1) / 2;
}

void expect_tour(const std::vector<Cell>& tour, const Board& board, const Piece& piece,
                 const TourOptions& options) {
  ASSERT_EQ(tour.size() + options.without.size(), board.cell_count());
  std::set<Cell> cells(tour.begin(), tour.end());
  cells.insert(options.without.begin(), options.without.end());
  EXPECT_EQ(cells.size(), board.cell_count());
  EXPECT_EQ(tour.front(), options.from.value_or(tour.front()));
  const testing::AttackTwin twin(board, piece, OwnCell::ignored);
  const Grid grid(board);
  const auto cell = [&](std::size_t stop) { return grid.index_of(tour[stop % tour.size()]); };
  for (std::size_t stop = 0; stop + (options.open || options.from ? 1 : 0) < tour.size(); ++stop)
    ASSERT_TRUE(twin.attacks(cell(stop), cell(stop + 1))) << "move " << stop;
}

// OEIS A175881 and A165134.
TEST(Tours, AreAsPublished) {
  EXPECT_EQ(knights(6, 5), 8);
  EXPECT_EQ(knights(6, 6), 9862);
  EXPECT_EQ(knights(6, 8), 55488142);
  EXPECT_EQ(count_tours(Board::cube(5), Piece::parse("knight"), {.open = true}), (TourCount{864, 1728}));
  EXPECT_EQ(count_tours(Board::cube(5), Piece::parse("knight"), {.from = Cell{1, 1}}), (TourCount{304, 304}));
  EXPECT_EQ(knights(5, 5, {.from = Cell{3, 3}}), 64);
}

TEST(Tours, AgreeWithTheDefinitionOnBoardsWithHoles) {
  std::mt19937 random(1);
  int with_tours = 0;
  int by_halves = 0;
  for (const auto& [name, sides] :
       std::vector<std::pair<std::string, std::vector<Integer>>>{{"knight", {3, 7}},
                                                                 {"knight", {5, 4}},
                                                                 {"knight", {2, 2, 3}},
                                                                 {"leaper:1", {4, 5}},
                                                                 {"leaper:1", {2, 2, 3}},
                                                                 {"leaper:1", {1, 3}},
                                                                 {"leaper:1", {2, 1}},
                                                                 {"king", {3, 4}},
                                                                 {"king", {2, 2}},
                                                                 {"rook", {3, 3}},
                                                                 {"leaper:1:1", {3, 3}},
                                                                 {"knight+leaper:1:1", {4, 3}},
                                                                 {"leaper:1+leaper:3", {2, 5}}}) {
    const Board board = Board::box(sides);
    const Piece piece = Piece::parse(name);
    for (int trial = 0; trial < 18; ++trial) {
      std::vector<Cell> cells;
      for (int index = 0; index < board.cell_count(); ++index) cells.push_back(Grid(board).cell_at(index));
      std::ranges::shuffle(cells, random);
      TourOptions options{.open = trial % 3 == 1};
      if (trial % 3 == 2) options.from = cells.back();
      options.without.assign(cells.begin(),
                             cells.begin() + std::min<std::ptrdiff_t>(trial / 6, std::ssize(cells) - 1));
      SCOPED_TRACE(name + " on " + board.str() + ", trial " + std::to_string(trial));
      const TourCount count = count_tours(board, piece, options);
      EXPECT_EQ(count.tours, tours_by_twin(board, piece, options));
      EXPECT_EQ(count, count_tours(board, piece, options, Context().with_method("definition")));
      EXPECT_EQ(count, count_tours(board, piece, options, Context().with_method("frontier")));
      if (const auto halved = count_by_halves(board, piece, options)) {
        EXPECT_EQ(count.tours, *halved);
        ++by_halves;
      }
      const std::vector<Cell> tour = find_tour(board, piece, options);
      ASSERT_EQ(tour.empty(), count.tours == 0);
      if (tour.empty()) continue;
      expect_tour(tour, board, piece, options);
      ++with_tours;
    }
  }
  EXPECT_GT(with_tours, 100);
  EXPECT_GT(by_halves, 80);
}

/// Lists the directed tours, a closed one from its least cell, and pairs each with its reverse.
TourCount listed_tours(const Board& board, const Piece& piece, const TourOptions& options) {
  const testing::AttackTwin twin(board, piece, OwnCell::ignored);
  const bool closed = !options.open && !options.from;
  std::set<std::vector<std::int64_t>> directed;
  std::vector<std::int64_t> path;
  const std::function<void(std::int64_t)> go_to = [&](std::int64_t cell) {
    path.push_back(cell);
    if (path.size() == twin.cells().size() &&
        (!closed || (path.size() > 2 && twin.attacks(cell, path.front()))))
      directed.insert(path);
    for (const std::int64_t next : twin.cells()) {
      if (twin.attacks(cell, next) && std::ranges::count(path, next) == 0) go_to(next);
    }
    path.pop_back();
  };
  for (const std::int64_t first : twin.cells()) {
    if (options.from ? first == Grid(board).index_of(*options.from)
                     : !closed || first == twin.cells().front())
      go_to(first);
  }
  const auto leads_pair = [&](const std::vector<std::int64_t>& tour) {
    std::vector<std::int64_t> back = tour;
    std::reverse(back.begin() + (closed ? 1 : 0), back.end());
    return tour <= back || !directed.contains(back);
  };
  return {std::ranges::count_if(directed, leads_pair), directed.size()};
}

TEST(Tours, AgreeWithAListForAnyPieceOnAnyBoard) {
  testing::RandomQuestions random(5);
  int one_way = 0;
  int mixed = 0;
  for (int round = 0; round < 400 && !HasFailure(); ++round) {
    const bool dense = round % 2 == 0;
    const Board board = testing::varied_board(random, dense ? 6 : 9);
    Piece piece = random.any_piece(board.dimension());
    if (!dense)
      piece = Piece::parse(
          std::array{"wazir+step:1:1", "pawn+step:0:-1", "step:1:0+step:0:1", "knight+step:1"}.at(round / 2 %
                                                                                                  4));
    TourOptions options{.open = round % 3 == 1};
    if (round % 3 == 2) options.from = Grid(board).cell_at(Grid(board).cells().back());
    SCOPED_TRACE(piece.name() + " on " + testing::describe(board) + ", round " + std::to_string(round));
    const TourCount expected = listed_tours(board, piece, options);
    for (const char* method : {"auto", "frontier", "definition"})
      EXPECT_EQ(count_tours(board, piece, options, Context().with_method(method)), expected) << method;
    EXPECT_EQ(count_by_halves(board, piece, options).value_or(expected.tours), expected.tours);
    const std::vector<Cell> tour = find_tour(board, piece, options);
    ASSERT_EQ(tour.empty(), expected.tours == 0);
    if (tour.size() < 3) continue;
    options.without = board.holes();
    expect_tour(tour, without_holes(board), piece, options);
    if (!options.from && expected.directed < 2 * expected.tours)
      ++(expected.directed == expected.tours ? one_way : mixed);
  }
  EXPECT_GT(one_way, 5);
  EXPECT_GT(mixed, 5);
}

// OEIS A222199 and A216588.
TEST(Tours, OfToriAreAsPublished) {
  const auto wazirs = [](int files, int ranks) {
    return count_tours(Board::box({files, ranks}).as_torus(), Piece::parse("wazir")).tours;
  };
  EXPECT_EQ(wazirs(3, 3), 48);
  EXPECT_EQ(wazirs(5, 5), 23580);
  EXPECT_EQ(wazirs(6, 6), 3273360);
  EXPECT_EQ(wazirs(4, 11), 16284862);
}

TEST(Tours, AreFoundRoundLargeBoardsAndOneWay) {
  const Board box = Board::box({31, 33});
  for (const Board& board : {box.as_torus(), box.with_wrapping({true, false})}) {
    for (const char* name : {"knight", "semi-queen", "wazir+step:1:1"})
      expect_tour(find_tour(board, Piece::parse(name)), board, Piece::parse(name), {});
  }
  const Piece one_way = Piece::parse("pawn+step:0:-1");
  expect_tour(find_tour(box.as_torus(), one_way), box.as_torus(), one_way, {});
  EXPECT_EQ(plan_tours({box, Piece::parse("pawn+step:0:1"), {}}, {.witness = true}, {}).run({}).obstacle,
            "no move leads to (1, 1)");
}

// With both symmetries, with one, with none, and with counts that outgrow a word.
TEST(Tours, HalvesAgreeWithOneSweep) {
  struct Case {
    std::string piece;
    std::vector<Integer> sides;
    TourOptions options = {};
  };
  for (const auto& [name, sides, options] :
       std::vector<Case>{{"knight", {5, 8}},
                         {"knight", {3, 20}},
                         {"knight", {5, 7}, {.without = {{3, 5}}}},
                         {"knight", {5, 8}, {.without = {{3, 1}, {3, 8}}}},
                         {"knight", {5, 8}, {.without = {{1, 1}, {5, 8}}}},
                         {"knight", {5, 6}, {.open = true}},
                         {"knight", {4, 8}, {.from = Cell{1, 2}}},
                         {"king", {5, 6}},
                         {"king", {5, 5}},
                         {"king", {4, 32}},
                         {"king", {3, 42}, {.open = true}},
                         {"leaper:1", {8, 8}},
                         {"leaper:1", {3, 3, 4}}}) {
    const Board board = Board::box(sides);
    SCOPED_TRACE(name + " on " + board.str());
    const Integer tours =
        count_tours(board, Piece::parse(name), options, Context().with_method("frontier")).tours;
    EXPECT_GT(tours, 0);
    EXPECT_EQ(count_by_halves(board, Piece::parse(name), options), tours);
  }
}

// One sweep over either would take several times the memory.
TEST(Tours, TheLargestSquaresArePlannedByHalves) {
  const Piece knight = Piece::parse("knight");
  EXPECT_EQ(plan_tours({Board::cube(8), knight, {}}, {.count = true}, {}).method, "halves");
  EXPECT_EQ(plan_tours({Board::cube(7), knight, {.open = true}}, {.count = true}, {}).method, "halves");
}

// A pairing of 2m ends makes one cycle with 2^(m-1) (m-1)! others.
TEST(Tours, PairingsAreNumberedAndJoined) {
  const Pairings pairings(6, {});
  Pairings::Counts counts = pairings.make_counts();
  EndOrder order;
  for (unsigned paths = 1; paths <= 6; ++paths) {
    order.add(2 * paths - 2);
    order.add(2 * paths - 1);
    std::vector<PairedPaths> all;
    for (const Nibbles pairing : pairings.of(paths)) {
      ASSERT_EQ(order.rank(pairing), all.size());
      all.push_back({0, order.rank(pairing), std::uint64_t{1} << 40U});
    }
    std::ranges::fill(counts.at(paths), std::uint64_t{1} << 40U);
    EXPECT_EQ(pairings.count_cycles(paths, counts, all), factorial(paths - 1) * all.size() << (paths + 79));
  }
}

// Schwenk's theorem (1991) lists the boxes without a closed knight's tour.
TEST(Tours, AreFoundExactlyWhereSchwenkSays) {
  const Piece knight = Piece::parse("knight");
  for (int m = 1; m <= 12; ++m) {
    for (int n = m; n <= 14; ++n) {
      SCOPED_TRACE(std::to_string(m) + "x" + std::to_string(n));
      const bool none = m * n % 2 == 1 || m <= 2 || m == 4 || (m == 3 && n <= 8);
      const std::vector<Cell> tour = find_tour(Board::box({m, n}), knight);
      ASSERT_EQ(tour.empty(), none);
      if (!none) expect_tour(tour, Board::box({m, n}), knight, {});
    }
  }
}

TEST(Tours, AreFoundOnBoardsTooLargeToCount) {
  struct Case {
    std::string piece;
    std::vector<Integer> sides;
    TourOptions options = {};
  };
  for (const auto& [name, sides, options] : std::vector<Case>{{"knight", {60, 61}},
                                                              {"knight", {3, 200}},
                                                              {"knight", {4, 50}, {.open = true}},
                                                              {"knight", {31, 31}, {.from = Cell{16, 16}}},
                                                              {"knight", {21, 21}, {.without = {{1, 1}}}},
                                                              {"knight", {6, 6, 6}},
                                                              {"leaper:2:3", {20, 20}},
                                                              {"leaper:1:4", {20, 20}},
                                                              {"king", {25, 25}}}) {
    SCOPED_TRACE(name + " on " + Board::box(sides).str());
    expect_tour(find_tour(Board::box(sides), Piece::parse(name), options), Board::box(sides),
                Piece::parse(name), options);
  }
}

TEST(Tours, TheSweepFindsACycleOfItsOwn) {
  const TourGraph graph({Board::box({3, 10}), Piece::parse("knight"), {}}, {});
  const CycleLinks links = CycleFrontier(graph.cycles, {}).find({}).value();
  std::set<int> visited;
  for (int at = 0, before = links[0][1]; visited.insert(at).second;) {
    EXPECT_TRUE(are_adjacent(graph.moves, before, at));
    before = std::exchange(at, links[at][0] == before ? links[at][1] : links[at][0]);
  }
  EXPECT_EQ(visited.size(), 30);
}

// A wazir has 2^(n/2 - 1) closed tours of 3 x n.
TEST(Tours, CountPastAWord) {
  EXPECT_EQ(count_tours(Board::box({3, 400}), Piece::parse("leaper:1")).tours, Integer(1) << 199);
}

// A prism over a polygon with an odd number n of corners has n Hamiltonian cycles. With one polygon numbered
// before the other, the frontier holds n vertices, and so these need states of all three sizes.
TEST(Tours, TheSweepCountsOnWideFrontiers) {
  for (const int n : {9, 17, 25}) {
    Neighbours prism;
    for (int vertex = 0; vertex < 2 * n; ++vertex) {
      const int first = vertex / n * n;
      std::vector ends{first + (vertex + 1) % n, first + (vertex + n - 1) % n, (vertex + n) % (2 * n)};
      std::ranges::sort(ends);
      prism.add(ends);
    }
    EXPECT_EQ(CycleFrontier(prism, {}).count({}), n);
  }
}

TEST(Tours, ColoursDecideAnyBoardAtOnce) {
  const Board huge = Board::cube(power(10, 30) + 1);
  EXPECT_EQ(count_tours(huge, Piece::parse("knight")).tours, 0);
  EXPECT_TRUE(find_tour(huge, Piece::parse("knight"), {.from = Cell{1, 2}}).empty());
  EXPECT_TRUE(find_tour(huge, Piece::parse("leaper:1:3"), {.open = true}).empty());
  EXPECT_THROW(find_tour(huge, Piece::parse("knight"), {.open = true}), TooLargeError);
}

TEST(Tours, RefuseWhatHasNoMeaningOrIsOutOfReach) {
  const Piece knight = Piece::parse("knight");
  EXPECT_THROW(knights(6, 6, {.without = {{7, 1}}}), InputError);
  EXPECT_THROW(knights(6, 6, {.from = Cell{1, 1}, .without = {{1, 1}}}), InputError);
  EXPECT_THROW(knights(12, 12), TooLargeError);
  EXPECT_THROW(knights(100, 100), TooLargeError);
  std::stop_source stop;
  stop.request_stop();
  EXPECT_THROW(find_tour(Board::cube(8), knight, {}, Context().with_stop_token(stop.get_token())),
               Interrupted);
}

}  // namespace
}  // namespace safesquares
