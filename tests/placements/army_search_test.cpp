#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "safesquares/errors.hpp"
#include "safesquares/report.hpp"
#include "support/army_brute_force.hpp"
#include "support/refusal.hpp"
#include "support/typed_request.hpp"
#include "support/verdicts.hpp"

namespace safesquares::testing {
namespace {

/// Pairs of a kind and a square, ascending.
using Layout = std::vector<std::pair<std::size_t, Square>>;

std::string witness_of(const Layout& layout) {
  std::vector<std::string> cells;
  for (auto [kind, square] : layout) {
    for (int& x : square) ++x;
    cells.push_back(fmt::format("{}", fmt::join(square, " ")));
  }
  return fmt::format("{}", fmt::join(cells, ";"));
}

bool is_first_of_class(const Layout& layout, const Square& sides) {
  std::vector<std::size_t> axes(sides.size());
  std::iota(axes.begin(), axes.end(), 0);
  do {
    if (!std::ranges::equal(axes, sides, {}, [&](std::size_t axis) { return sides[axis]; })) continue;
    for (unsigned flips = 0; flips < 1U << sides.size(); ++flips) {
      Layout image = layout;
      for (std::size_t piece = 0; piece < layout.size(); ++piece) {
        for (std::size_t axis = 0; axis < sides.size(); ++axis) {
          const int x = layout[piece].second[axes[axis]];
          image[piece].second[axis] = (flips >> axis & 1U) != 0 ? sides[axis] - 1 - x : x;
        }
      }
      std::ranges::sort(image);
      if (image < layout) return false;
    }
  } while (std::next_permutation(axes.begin(), axes.end()));
  return true;
}

/// Every placement, by what the searches ask.
struct PlainLayouts {
  explicit PlainLayouts(const PlainArmy& army) {
    const auto cells = std::ssize(army.squares());
    army.for_each_placement([&](const PlainArmy::Placement& placement) {
      std::set<Square> unsafe = army.attacked(placement);
      Layout layout;
      bool peace = true;
      for (const auto& [square, kind] : placement) {
        layout.emplace_back(kind, square);
        peace = peace && !unsafe.contains(square);
        if (!army.own_cell_ignored) unsafe.insert(square);
      }
      std::ranges::sort(layout);
      if (peace) peaceful.insert(layout);
      by_safe[cells - std::ssize(unsafe)].insert(layout);
    });
  }
  std::set<Layout> peaceful;
  std::map<std::ptrdiff_t, std::set<Layout>> by_safe;
};

void expect_search(const std::string& goal, const PlainArmy& army, const std::set<Layout>& expected) {
  const std::string line = fmt::format("search {} {} ", goal, army.words());
  SCOPED_TRACE(line);
  std::vector<std::string> all;
  std::vector<std::string> firsts;
  for (const Layout& layout : expected) {
    all.push_back(witness_of(layout));
    if (is_first_of_class(layout, army.sides)) firsts.push_back(all.back());
  }
  const std::string witness = all.empty() ? "" : all.front();
  EXPECT_EQ(rows_for(line + "columns=placements,classes,witness"),
            fmt::format("{},{},{}", all.size(), firsts.size(), witness));
  EXPECT_EQ(rows_for(line + "columns=proven,witness"), "yes," + witness);
  EXPECT_EQ(rows_for(line + "columns=witness list=placements"), fmt::format("{}", fmt::join(all, ";")));
  EXPECT_EQ(rows_for(line + "columns=witness list=classes"), fmt::format("{}", fmt::join(firsts, ";")));
}

TEST(ArmySearch, AgreesWithRealPieces) {
  std::mt19937 random(3);
  const std::vector<Square> boards{{3, 3}, {2, 5}, {1, 8}, {3, 4}, {2, 2, 3}};
  for (std::size_t trial = 0; trial < 20; ++trial) {
    std::vector<PlainKind> kinds = plain_kinds();
    std::ranges::shuffle(kinds, random);
    PlainArmy army{
        boards[trial % 5], {{kinds[0], 1 + trial % 2}, {kinds[1], 1}}, trial % 3 != 0, trial % 4 == 3};
    if (trial % 2 == 0) army.kinds.emplace_back(kinds[2], random() % 2);
    PlainLayouts layouts(army);
    for (const auto& [safe, alike] : layouts.by_safe) {
      Request request = typed("place columns=safe,peaceful,witness " + army.words());
      const Layout& layout = *alike.rbegin();
      request.set("at", witness_of(layout));
      EXPECT_EQ(rows_text(tabulate(request)),
                fmt::format("{},{},{}", safe, layouts.peaceful.contains(layout) ? "yes" : "no",
                            witness_of(layout)));
    }
    expect_search("safest", army, layouts.by_safe.rbegin()->second);
    expect_search("dominating", army, layouts.by_safe[0]);
    if (!army.own_cell_ignored) expect_search("peaceful", army, layouts.peaceful);
  }
}

TEST(ArmySearch, GivesThePublishedCounts) {
  // A common programming exercise, and Hacker News 48096760.
  EXPECT_EQ(rows_for("value peaceful army=king=2,rook=1 n=3 columns=exact"), "4");
  EXPECT_EQ(rows_for("value peaceful army=rook=2,knight=4 n=4 columns=exact"), "8");
  EXPECT_EQ(rows_for("value peaceful army=king=2,queen=2,bishop=2,knight=1 n=7 columns=exact"), "3063828");
  EXPECT_EQ(rows_for("value dominating army=queen=4,bishop=1 n=8 blocking= columns=exact"), "388");
}

TEST(ArmySearch, TwoNamesForOnePieceMultiplyTheCount) {
  for (const std::string board : {"n=9", "n=17x16", "n=5 torus="}) {
    const auto count = [&](const std::string& pieces) {
      return tabulate(
          typed(fmt::format("search peaceful {} {} columns=placements,probability", pieces, board)));
    };
    const Table mixed = count("army=queen=1,rook+bishop=1");
    const Table alike = count("queen p=2");
    EXPECT_EQ(mixed.at(0, "placements").rational().value(), 2 * alike.at(0, "placements").rational().value());
    EXPECT_EQ(mixed.at(0, "probability").str(), alike.at(0, "probability").str());
  }
  EXPECT_EQ(rows_for("search peaceful army=rook=3,king=2 n=2 columns=placements"), "0");
  EXPECT_EQ(rows_for("search peaceful army=rook=0,king=0 n=2 columns=placements,classes"), "1,1");
}

TEST(ArmySearch, WhatIsWrittenIsAClaim) {
  for (const char* line :
       {"search peaceful army=king=2,rook=1 n=2..4", "search safest army=rook=2,knight=1 n=4 blocking=",
        "search dominating army=queen=1,bishop=1 n=3..5 blocking=",
        "search peaceful queen n=4 most= blocking= columns=goal,piece,n,p,model,lower"}) {
    const std::string judged = verdicts(to_string(tabulate(typed(line)), Format::csv));
    EXPECT_TRUE(!judged.empty() && judged == std::string(judged.size(), 'h')) << line << ": " << judged;
  }
  EXPECT_EQ(verdicts("quantity,piece,n,value\npeaceful,king=2 rook=1,3,5\n"), "f");
}

TEST(ArmySearch, ATimeLimitLeavesNoCount) {
  EXPECT_EQ(
      rows_for("search safest army=queen=6,knight=6 n=12 time-limit=1/20 columns=placements,classes,proven"),
      ",,no");
  // Here each choice of all but the last two pieces has a million placements below it.
  EXPECT_EQ(rows_for("search safest army=queen=8,bishop=8 n=32 time-limit=1/5 columns=placements,proven"),
            ",no");
}

TEST(ArmySearch, RefusesWhatHasNoMeaning) {
  const auto refused = [](const char* line, const char* words) {
    return refuses<InputError>([&] { tabulate(typed(line)); }, words);
  };
  EXPECT_TRUE(refused("search peaceful army=rook=1,king=1 n=4 most=", "largest p"));
  EXPECT_TRUE(refused("value dominating-fewest army=rook=2 n=4", "fixes its number"));
  EXPECT_TRUE(refused("search peaceful army=rook=1,king=1 n=4 p=any", "with an army"));
  EXPECT_TRUE(refused("search peaceful army=rook=1,king=1 n=4 own-cell=ignored", "own cell"));
  EXPECT_TRUE(refused("search safest army=rook=1,king=1 n=4 placement=independent", "independent"));
  EXPECT_TRUE(refused("search safest army=rook=1,king=1 n=4 method=frontier", "one method"));
  EXPECT_TRUE(refused("place army=rook=1,king=1 n=4 at=a1", "2 pieces"));
  EXPECT_TRUE(refused("place army=rook=1,king=1 n=4 at=a1,a1", "twice"));
  EXPECT_TRUE(refused("place army=rook=1,king=1 n=4 at=a1,a2 torus= blocking=", "torus"));
}

}  // namespace
}  // namespace safesquares::testing
