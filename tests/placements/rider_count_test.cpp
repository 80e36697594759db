#include "placements/count_support.hpp"

namespace safesquares::testing {
namespace {

SearchTask peaceful_task(const Board& board, const std::string& piece, int p, bool classes = true) {
  return task_of(SearchGoal::peaceful, board, piece, PieceCount::given, p, {true, classes, true});
}

Integer peaceful_count(const std::string& method, const Board& board, const std::string& piece, int p) {
  return *counted_by(method, peaceful_task(board, piece, p, false)).placements;
}

TEST(RookNumbers, RooksAgreeWithListing) {
  for (int a = 1; a <= 5; ++a) {
    for (int b = 1; b <= 5; ++b)
      expect_as_listed_for_each_p("rook-numbers", peaceful_task(Board::box({a, b}), "rook", 0), 6);
  }
  expect_as_listed_for_each_p("rook-numbers", peaceful_task(Board::cube(4).as_torus(), "rook", 0), 5);
  expect_as_listed_for_each_p("rook-numbers", peaceful_task(Board::box({3, 4, 3}), "hyper-rook", 0, false),
                              4);
}

TEST(RookNumbers, BishopsAgreeWithListing) {
  for (int n = 1; n <= 5; ++n)
    expect_as_listed_for_each_p("rook-numbers", peaceful_task(Board::cube(n), "bishop", 0), 2 * n);
}

TEST(RookNumbers, ClassesAgreeWithClustersOnLargerBoards) {
  for (const char* piece : {"rook", "bishop"}) {
    for (const auto& [n, p] : {std::pair(6, 6), {7, 5}, {8, 4}, {9, 4}, {11, 4}, {30, 3}, {31, 3}}) {
      const SearchOutcome closed = counted_by("rook-numbers", peaceful_task(Board::cube(n), piece, p));
      const SearchOutcome clusters = counted_by("clusters", peaceful_task(Board::cube(n), piece, p));
      EXPECT_EQ(closed.placements, clusters.placements) << piece << n;
      EXPECT_EQ(closed.classes, clusters.classes) << piece << n;
    }
  }
}

TEST(RookNumbers, ReachLargeBoards) {
  EXPECT_EQ(peaceful_count("rook-numbers", Board::cube(300), "rook", 300), factorial(300));
  // Dudeney's counts for the most bishops.
  for (const std::uint64_t n : {100U, 101U}) {
    const SearchOutcome most = counted_by(
        "rook-numbers", task_of(SearchGoal::peaceful, Board::cube(n), "bishop", PieceCount::optimum));
    EXPECT_EQ(most.p, Integer(2 * n - 2));
    EXPECT_EQ(most.placements, power(2, n));
    EXPECT_EQ(most.classes, Integer(power(2, n - 3) + power(2, (n - 3) / 2)));
  }
}

std::vector<std::string> stepping_pieces() {
  return {"queen",
          "king+rook",
          "nightrider",
          "knight",
          "king",
          "bishop+knight",
          "rider:2+rider:3+rider:2:2+leaper:1"};
}

TEST(Pairs, AgreeWithListing) {
  for (const std::string& piece : stepping_pieces()) {
    SCOPED_TRACE(piece);
    for (const Board& board :
         {Board::box({1, 9}), Board::cube(2), Board::cube(7), Board::cube(8), Board::box({4, 7}),
          Board::cube(3, 3), Board::cube(4, 3), Board::box({2, 5, 2}), Board::cube(2, 4)}) {
      for (int p = 0; p <= 2; ++p) expect_as_listed("pairs", peaceful_task(board, piece, p));
    }
    expect_as_listed("pairs", peaceful_task(Board::box({5, 6}).as_torus(), piece, 2, false));
  }
  expect_as_listed("pairs", peaceful_task(Board::cube(4, 3), "hyper-queen", 2, false));
}

TEST(Pairs, MatchTheOeisOnHugeBoards) {
  for (const Integer& n : {Integer(1000000000), Integer(power(10, 40) + 1)}) {
    EXPECT_EQ(peaceful_count("pairs", Board::cube(n), "queen", 2),
              n * (n - 1) * (n - 2) * (3 * n - 1) / 6);  // A036464
    EXPECT_EQ(peaceful_count("pairs", Board::cube(n), "nightrider", 2),
              n * ((n % 2 == 0 ? 3 : -3) - 11 + 18 * n - 10 * n * n + 6 * n * n * n) / 12);  // A172141
  }
}

TEST(Clusters, AgreeWithListing) {
  for (const std::string& piece : stepping_pieces()) {
    SCOPED_TRACE(piece);
    for (const Board& box :
         {Board::box({1, 11}), Board::cube(4), Board::cube(5), Board::box({2, 10}), Board::box({2, 3, 3})}) {
      for (int p = 2; p <= 4; ++p) {
        expect_as_listed("clusters", peaceful_task(box, piece, p));
        expect_as_listed("clusters", peaceful_task(box.as_torus(), piece, p));
      }
    }
  }
  expect_as_listed("clusters", peaceful_task(Board::cube(3, 3), "hyper-bishop", 3));
  expect_as_listed("clusters", peaceful_task(Board::cube(3, 3), "knight", 3));
  expect_as_listed("clusters", peaceful_task(Board::cube(4), "knight", 8));
  expect_as_listed("clusters", {SearchGoal::peaceful, {Board::box({4, 5}), predicate_piece(), 3, Model()}});
}

TEST(Clusters, AgreeWithTheFrontier) {
  for (const Board& board : {Board::cube(9), Board::box({9, 4}).as_torus()}) {
    const SearchOutcome clusters = counted_by("clusters", peaceful_task(board, "king", 6));
    const SearchOutcome frontier = counted_by("frontier", peaceful_task(board, "king", 6));
    EXPECT_EQ(clusters.placements, frontier.placements);
    EXPECT_EQ(clusters.classes, frontier.classes);
  }
}

TEST(Clusters, MatchTheOeis) {
  EXPECT_EQ(peaceful_count("clusters", Board::cube(10), "queen", 4), 412596);       // A061994
  EXPECT_EQ(peaceful_count("clusters", Board::cube(10), "nightrider", 3), 106292);  // A173429
  for (const Integer& n : {Integer(6), Integer(4000000000), power(10, 30)}) {
    Integer count = 0;
    for (const int coefficient : {1, 0, -54, 144, 1019, -5232, -2022, 51120, -77184})
      count = count * n + coefficient;
    EXPECT_EQ(peaceful_count("clusters", Board::cube(n), "knight", 4), count / 24);  // A172135
  }
}

}  // namespace
}  // namespace safesquares::testing
