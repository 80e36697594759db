#include "language/condition.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <random>
#include <string>
#include <vector>

#include "board/board.hpp"
#include "board/grid.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/mean.hpp"
#include "safesquares/tilings.hpp"
#include "safesquares/tours.hpp"

namespace safesquares {
namespace {

struct KnownCondition {
  std::string text;
  bool linear;
  std::function<bool(int, int, int)> holds;
};

std::vector<KnownCondition> known_conditions() {
  return {
      {"x+y<=n+1", true, [](int x, int y, int n) { return x + y <= n + 1; }},
      {"1<x<n", true, [](int x, int /*y*/, int n) { return 1 < x && x < n; }},
      {"x=y", true, [](int x, int y, int /*n*/) { return x == y; }},
      {"x ≤ n/2, y > 0.3n", true, [](int x, int y, int n) { return 2 * x <= n && 10 * y > 3 * n; }},
      {"x1+2x2<=kn && x_1>1", true, [](int x, int y, int n) { return x + 2 * y <= 2 * n && x > 1; }},
      {"not (x<y or y=y+1/2-x/4+1<0 or x/3>=2)", false,
       [](int x, int y, int /*n*/) { return x >= y && x < 6; }},
      {"!(x<y || x/3>=2)", true, [](int x, int y, int /*n*/) { return x >= y && x < 6; }},
      {"|x-3|+abs(y-4)<3", true, [](int x, int y, int /*n*/) { return abs(x - 3) + abs(y - 4) < 3; }},
      {"max(x,y)<=2min(x,y,3)", true,
       [](int x, int y, int /*n*/) {
         return std::max(x, y) <= 2 * std::min({x, y, 3});
       }},
      {"x<=floor(n/2), y>ceil(n/3)", true, [](int x, int y, int n) { return x <= n / 2 && y > (n + 2) / 3; }},
      {"|2x-2ceil(n/2)|<3", true, [](int x, int /*y*/, int n) { return abs(x - (n + 1) / 2) <= 1; }},
      {"y=floor((x+n)/3)", true, [](int x, int y, int n) { return y == (x + n) / 3; }},
      {"x<=2floor(n/2)", false, [](int x, int /*y*/, int n) { return x <= n / 2 * 2; }},
      {"floor(x/2)<floor(y/2)", false, [](int x, int y, int /*n*/) { return x / 2 < y / 2; }},
      {"1<x, x<y, y(x-1)<n", false, [](int x, int y, int n) { return 1 < x && x < y && y * (x - 1) < n; }},
      {"abs(x-y)>=2", false, [](int x, int y, int /*n*/) { return abs(x - y) >= 2; }},
      {"min(x,y)<=2", false, [](int x, int y, int /*n*/) { return std::min(x, y) <= 2; }},
      {"x != y", false, [](int x, int y, int /*n*/) { return x != y; }},
      {"not 1<x<n", false, [](int x, int /*y*/, int n) { return x == 1 || x == n; }},
      {"x=1 or y==2, x<y", false, [](int x, int y, int /*n*/) { return (x == 1 || y == 2) && x < y; }},
      {"(x-y) mod 3 = 1", false, [](int x, int y, int /*n*/) { return (x - y + 30) % 3 == 1; }},
      {"x = y (mod 2)", false, [](int x, int y, int /*n*/) { return (x + y) % 2 == 0; }},
      {"xy<=n", false, [](int x, int y, int n) { return x * y <= n; }},
      {"x1x2 is odd", false, [](int x, int y, int /*n*/) { return x * y % 2 == 1; }},
      {"sqrt(x^2+y^2)<=5", false, [](int x, int y, int /*n*/) { return x * x + y * y <= 25; }},
      {"10^30*x<10^30*y", true, [](int x, int y, int /*n*/) { return x < y; }},
      {"sum(r=1,x,r)<=y", false, [](int x, int y, int /*n*/) { return x * (x + 1) <= 2 * y; }},
      {"(2x-n-1)^2+(2y-n-1)^2<=n^2", false,
       [](int x, int y, int n) {
         return (2 * x - n - 1) * (2 * x - n - 1) + (2 * y - n - 1) * (2 * y - n - 1) <= n * n;
       }},
  };
}

TEST(Conditions, KeepTheCellsThatMeetThem) {
  for (const KnownCondition& known : known_conditions()) {
    SCOPED_TRACE(known.text);
    const Condition condition = Condition::parse(Condition::parse(known.text).str());
    const auto inequalities = condition.linear_inequalities(2);
    ASSERT_EQ(inequalities.has_value(), known.linear);
    for (const int n : {6, 7}) {
      const Grid grid(Board::cube(n).where(known.text));
      for (int index = 0; index < n * n; ++index) {
        const int x = index / n + 1;
        const int y = index % n + 1;
        const bool kept = known.holds(x, y, n);
        EXPECT_EQ(!grid.is_hole(index), kept) << x << ',' << y;
        EXPECT_EQ(condition.holds(Cell{x, y}, n, {}), kept);
        const auto met = [&](const LinearInequality& row) {
          return row.constant + row.per_side * n + row.per_axis[0] * x + row.per_axis[1] * y >= 0;
        };
        EXPECT_EQ(inequalities ? std::ranges::all_of(*inequalities, met) : kept, kept);
      }
    }
  }
}

TEST(Conditions, MachineWordsAgreeWithTheEvaluator) {
  std::mt19937 random(25);
  const std::function<std::string(int)> draw = [&](int depth) {
    static const std::vector<std::string> leaves = {"x", "y", "n", "2", "0.5", "Pi", "(x-3)", "3e9"};
    static const std::vector<std::string> forms = {
        "(#+#)",   "(#-#)",  "(#*#)",    "(#/#)",    "mod(#,#)",     "(#)^2",  "(#)^(-3)",    "floor(#)",
        "ceil(#)", "abs(#)", "min(#,#)", "max(#,#)", "sqrt(abs(#))", "sin(#)", "log(abs(#))", "[#=#]"};
    std::string text = depth == 0 ? leaves[random() % leaves.size()] : forms[random() % forms.size()];
    for (std::size_t at = 0; (at = text.find('#')) != std::string::npos;)
      text.replace(at, 1, draw(depth - 1));
    return text;
  };
  int compared = 0;
  for (int round = 0; round < 120; ++round) {
    const Condition condition = Condition::parse(draw(2) + (round % 2 == 0 ? "<" : ">=") + draw(1));
    std::vector<bool> expected;
    try {
      for (int cell = 0; cell < 16; ++cell)
        expected.push_back(condition.holds(Cell{cell / 4 + 1, cell % 4 + 1}, 4, {}));
    } catch (const Error&) {
      continue;
    }
    EXPECT_EQ(condition.holds_on_box(Point{4, 4}, {}), expected) << condition.str();
    ++compared;
  }
  EXPECT_GT(compared, 70);
}

TEST(Conditions, BadOnesAreRefusedWithTheirCause) {
  const std::vector<std::pair<std::string, std::string>> refusals = {{"x+y", "a number stands"},
                                                                     {"x=1 or 2", "a number stands"},
                                                                     {"x=1,2", "a number stands"},
                                                                     {"not x", "a number stands"},
                                                                     {"x+y mod 2=0", "ambiguous"},
                                                                     {"x<1/2n", "ambiguous"},
                                                                     {"x = y mod 2", "ambiguous"},
                                                                     {"x!=y!=1", "ambiguous"},
                                                                     {"1<x,y<3", "may bound both"},
                                                                     {"x[2]<3", "may be a coordinate"},
                                                                     {"x(2)<3", "may be a coordinate"},
                                                                     {"x1<xk", "may be a coordinate"},
                                                                     {"z<3", "k is 2"},
                                                                     {"x3<3", "k is 2"},
                                                                     {"x0<3", "has no value"},
                                                                     {"y1<3", "has no value"},
                                                                     {"i<3", "has no value"},
                                                                     {"x<n", "sides are unequal"},
                                                                     {"x>9", "keeps no cell"},
                                                                     {"x/(y-2)<3", "at the cell"},
                                                                     {" ", "empty"},
                                                                     {"x<", "cannot read"}};
  for (const auto& [text, cause] : refusals) {
    try {
      Board::box({3, 4}).where(text);
      ADD_FAILURE() << text;
    } catch (const InputError& error) {
      EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
  }
  EXPECT_THROW(Board::cube(1'000'000).where("x<y"), TooLargeError);
  EXPECT_THROW(Board::cube(10, 30).where("x<y"), TooLargeError);
}

TEST(Conditions, OnlyPuzzlesTakeABoardWithoutCells) {
  const Board empty = Board::box({1, 2}).without({{1, 1}, {1, 2}});
  const Piece king = Piece::parse("king");
  EXPECT_EQ(count_tilings(empty, Tiles::parse("domino")), 1);
  EXPECT_EQ(count_tours(empty, king).tours, 0);
  EXPECT_THROW(mean(empty, king, 0), InputError);
  EXPECT_THROW(empty.where("x=1"), InputError);
}

TEST(Conditions, JoinOtherHolesAndWrapping) {
  const Board board = Board::cube(2).with_wrapping({true, false});
  EXPECT_EQ(board.without({{1, 1}}).where("x<=y"), board.without({{2, 1}, {1, 1}}));
  EXPECT_EQ(Board::cube(3, 4).where("x1+x2+x3+x4<=2n").cell_count(), 15);
}

}  // namespace
}  // namespace safesquares
