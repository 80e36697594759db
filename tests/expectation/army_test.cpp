#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "safesquares/errors.hpp"
#include "safesquares/report.hpp"
#include "support/army_brute_force.hpp"
#include "support/refusal.hpp"
#include "support/typed_request.hpp"
#include "support/verdicts.hpp"

namespace safesquares::testing {
namespace {

Rational exact_of(const std::string& line) { return tabulate(typed(line)).at(0, "exact").rational().value(); }

PlainArmy random_army(std::mt19937& random) {
  const std::vector<Square> boards{{3, 3}, {2, 5}, {1, 9}, {3, 4}, {2, 2, 3}};
  std::vector<PlainKind> kinds = plain_kinds();
  std::ranges::shuffle(kinds, random);
  PlainArmy army{
      boards[random() % boards.size()], {{kinds[0], 1}, {kinds[1], 1}}, random() % 3 != 0, random() % 3 == 0};
  if (random() % 2 == 0) army.kinds.emplace_back(kinds[2], random() % 2);
  if (army.kinds.size() == 2) army.kinds[random() % 2].second = army.squares().size() < 10 ? 3 : 2;
  return army;
}

TEST(Army, AgreesWithRealPieces) {
  std::mt19937 random(16);
  for (int trial = 0; trial < 30; ++trial) {
    const PlainArmy army = random_army(random);
    const std::string words = army.words();
    SCOPED_TRACE(words);
    const PlainCounts counts(army);
    EXPECT_EQ(exact_of("mean " + words), counts.moment(1));
    EXPECT_EQ(exact_of("mean method=definition " + words), counts.moment(1));
    EXPECT_EQ(exact_of("variance " + words), counts.moment(2) - counts.moment(1) * counts.moment(1));
    int empty = counts.cells;
    for (const auto& kind : army.kinds) empty -= kind.second;
    EXPECT_EQ(exact_of("mean given-empty= " + words), Rational(counts.safe_and_empty) / counts.total / empty);
    std::string rows;
    for (const auto& [safe, placements] : counts.by_safe)
      rows += fmt::format("{}{},{}", rows.empty() ? "" : ";", safe, placements);
    EXPECT_EQ(rows_for("distribution columns=safe,placements " + words), rows);
  }
}

TEST(Army, GivesTheChanceOfOneCellByBothMethods) {
  std::mt19937 random(17);
  for (int trial = 0; trial < 12; ++trial) {
    const PlainArmy army = random_army(random);
    const Square cell = army.squares()[random() % army.squares().size()];
    int safe = 0;
    int total = 0;
    army.for_each_placement([&](const PlainArmy::Placement& placement) {
      ++total;
      if (!army.attacked(placement).contains(cell) && (army.own_cell_ignored || !placement.contains(cell)))
        ++safe;
    });
    std::string words = army.words() + " cell=";
    for (const int coordinate : cell) words += fmt::format("{},", coordinate + 1);
    words.pop_back();
    EXPECT_EQ(exact_of("mean " + words) * total, safe) << words;
    EXPECT_EQ(exact_of("mean method=definition " + words) * total, safe) << words;
  }
}

TEST(Army, MovesThatLeaveTheBoardCostNothing) {
  const std::string many_moves =
      "mean army=camel=1,camel+leaper:4:0+rider:1:2:2=2,leaper:1+leaper:2:2:2=2,rider:2:2:0+queen=1 n=1x3x2 "
      "blocking= own-cell=ignored cell=1,3,2 max-memory=20M";
  EXPECT_EQ(exact_of(many_moves), exact_of(many_moves + " method=definition"));
  // A king has 3^22 - 1 directions there, and eight that stay on the board.
  std::string flat = "n=3x4";
  for (int axis = 0; axis < 20; ++axis) flat += "x1";
  for (const std::string question : {"mean army=king=2,rook=1 blocking= columns=exact ",
                                     "distribution army=king=2,rook=1 columns=safe,placements ",
                                     "distribution army=king=2,rook=1 torus= columns=safe,placements ",
                                     "search peaceful army=king=2,rook=1 columns=placements "})
    EXPECT_EQ(rows_for(question + flat), rows_for(question + "n=3x4")) << question;
}

TEST(Army, GivesThePublishedMeans) {
  // gilith.com's endgame counts, and Mathematics Stack Exchange 3642193.
  EXPECT_EQ(exact_of("mean army=king=1,queen=1 n=8 blocking= count=") * 64 * 63, 144508);
  EXPECT_EQ(exact_of("mean army=king=1,bishop=2 n=8 blocking= count=") * 64 * 63 * 62, 10164056);
  EXPECT_EQ(exact_of("mean king n=8 p=2 given-empty=").str(), "1193/1488");
  EXPECT_EQ(exact_of("mean army=rook=2,bishop=1,knight=1 n=4x5").str(), "12097/58140");
  EXPECT_EQ(exact_of("mean army=rook=2,bishop=1,knight=1 n=4x5 blocking=").str(), "23879/96900");
}

TEST(Army, TwoNamesForOnePieceChangeNothing) {
  for (const std::string model : {"n=7", "n=5 k=3", "n=6 torus=", "n=4x9 blocking=",
                                  "n=5 placement=independent", "n=6 cell=b3", "n=6 cell=b3 blocking="}) {
    EXPECT_EQ(exact_of("mean army=queen=3,rook+bishop=4 " + model), exact_of("mean queen p=7 " + model))
        << model;
  }
  EXPECT_EQ(exact_of("variance army=queen=3,rook+bishop=4 n=6"), exact_of("variance queen p=7 n=6"));
  EXPECT_EQ(exact_of("mean army=hyper-queen=1,hyper-rook+hyper-bishop=2 n=4 k=3"),
            exact_of("mean hyper-queen p=3 n=4 k=3"));
  EXPECT_EQ(rows_for("mean army=queen=n n=8 blocking= columns=piece,p,model,exact"),
            "line-queen=8,8,blocking,2409211/122949038");
}

TEST(Army, SimulationAgreesWithTheMean) {
  for (const std::string words :
       {"army=queen=3,knight=4 n=9 blocking=", "army=nightrider=2,king=5 n=7 torus=",
        "army=hyper-bishop=1,rook=2 n=4 k=3 placement=independent", "bishop coin=1/7 n=6"}) {
    const Table sample = tabulate(typed("simulate trials=3000 " + words));
    EXPECT_NEAR(sample.at(0, "mean").rounded()->to_double(), exact_of("mean " + words).convert_to<double>(),
                4 * sample.at(0, "standard_error").rounded()->to_double())
        << words;
    EXPECT_EQ(rows_text(sample), rows_for("simulate trials=3000 threads=1 " + words));
  }
}

TEST(Army, SimulationRefusesAMethodThatItLacks) {
  EXPECT_THROW(tabulate(typed("simulate army=queen=2,rook=1 n=8 method=masks")), InputError);
}

TEST(Army, SimulationKnowsThatADiagonalFillsAnUnequalTorus) {
  EXPECT_THROW(
      tabulate(typed("simulate army=queen=999,king=1 n=3000x3001 torus= threads=1 method=definition")),
      TooLargeError);
}

TEST(Coin, EveryMarkerSimulatesAsTheTwinDoes) {
  for (const std::string words : {"queen coin=1/9 n=6", "knight coin=1/2 n=50x60 own-cell=ignored",
                                  "nightrider coin=1/500 n=30x31 torus=", "bishop coin=1 n=9"}) {
    const std::string question = "simulate trials=20 samples= " + words + " method=";
    for (const char* method : {"auto", "portable", "masks", "lines", "steps", "stencil"})
      EXPECT_EQ(rows_for(question + method), rows_for(question + "definition")) << words << " " << method;
  }
}

TEST(Coin, IsABinomialMixtureOfFixedCounts) {
  for (const std::string words : {"queen n=3", "knight n=3x3 own-cell=ignored", "nightrider n=3 torus="}) {
    Rational mean;
    Rational square;
    Rational weight = Rational(512, 19683);
    for (int p = 0; p <= 9; weight = weight * (9 - p) / (p + 1) / 2, ++p) {
      const Rational part = exact_of(fmt::format("mean {} p={}", words, p));
      mean += weight * part;
      square += weight * (exact_of(fmt::format("variance {} p={}", words, p)) + part * part);
    }
    EXPECT_EQ(exact_of("mean coin=1/3 " + words), mean);
    EXPECT_EQ(exact_of("variance coin=1/3 " + words), square - mean * mean);
    for (const std::string command : {"mean ", "variance ", "mean given-empty= "}) {
      const std::string line = fmt::format("{}coin=1/3 {}", command, words);
      EXPECT_EQ(rows_for(line + " decimal-only= columns=decimal"), to_decimal(exact_of(line)).str());
    }
  }
  EXPECT_EQ(
      rows_for("mean rook n=3 coin=0 columns=p,model,exact") + rows_for("mean rook n=3 coin=1 columns=exact"),
      ",coin:0,10");
}

/// Richardson's extrapolation from the sides step, 2 step, ..., as a double.
double extrapolated(const std::string& words, int step, int count) {
  Rational limit;
  for (int i = 1; i <= count; ++i) {
    Rational weight = 1;
    for (int j = 1; j <= count; ++j) weight *= j == i ? Rational(1) : Rational(i) / (i - j);
    limit += weight * exact_of(fmt::format("mean {} n={}", words, i * step));
  }
  return limit.convert_to<double>();
}

TEST(ArmyLimit, AgreesWithExtrapolatedMeans) {
  for (const std::string words :
       {"army=rook=n/2,bishop=n/2", "army=rook=n/2,bishop=n/2 blocking=",
        "army=rook=n/4,rider:2=n/2 blocking=", "army=knight=n^2/16,wazir=n^2/8,rook=n/4",
        "army=rook=n/4,bishop=n/2 torus= placement=independent", "queen coin=1/n"}) {
    const double limit = tabulate(typed("limit " + words)).at(0, "decimal").rounded()->to_double();
    EXPECT_NEAR(extrapolated(words, 4, 6) / limit, 1, 2e-4) << words;
  }
  // Here the means have a longer period.
  const std::string shielded = "army=rider:2:2=n/4,knight=n blocking=";
  EXPECT_NEAR(extrapolated(shielded, 8, 6),
              tabulate(typed("limit " + shielded)).at(0, "decimal").rounded()->to_double(), 1e-4);
  EXPECT_EQ(rows_for("limit army=queen=floor(n/2)+3 columns=exact"),
            rows_for("limit queen d=1/2 columns=exact"));
  EXPECT_EQ(rows_for("limit queen coin=1/2 columns=exact"), "0");
}

TEST(ArmyLimit, ConvergeRoundsCountsDownAndEndsAtTheLimit) {
  EXPECT_EQ(rows_for("converge army=rook=n/2,bishop=n/3 n=7 blocking= columns=p,exact"),
            rows_for("mean army=rook=3,bishop=2 n=7 blocking= columns=p,exact"));
  EXPECT_EQ(rows_for("converge queen coin=1/n shape=1x2 n=5 columns=p,exact"),
            rows_for("mean queen coin=1/5 n=5x10 columns=p,exact"));
  const Table table = tabulate(typed("converge army=rook=n/2,bishop=n/2 n=12..72:12 digits=6"));
  EXPECT_EQ(table.at(5, "extrapolated"), table.at(5, "limit"));
  // Far from the edge, a king's eight neighbours must be empty.
  EXPECT_EQ(exact_of("limit king coin=1/10 own-cell=ignored"), Rational(43046721, 100000000));
}

TEST(Army, WhatIsWrittenIsAClaim) {
  for (const char* line : {"mean army=rook=n,knight=binomial(n,2) n=4,5 blocking= own-cell=ignored",
                           "variance queen n=4 coin=1/n", "limit army=rook=n-1,bishop=floor(n/2) blocking=",
                           "limit rook coin=1/(n+1)", "mean army=rook=1,king=2 n=4 cell=a2"}) {
    const Table table = tabulate(typed(line));
    EXPECT_EQ(verdicts(to_string(table, Format::csv)), std::string(table.rows().size(), 'h')) << line;
  }
  EXPECT_EQ(verdicts("piece,n,model,value\nrook=2 bishop=1 knight=1,4x5,blocking,12097/58140\n"), "f");
}

TEST(Army, AColumnForAModelIsNotTakenForANote) {
  for (const std::string column : {"blocking", "coin", "army", "given_empty"})
    EXPECT_THROW(check("piece,n," + column + ",value\nrook,2,1,0\n"), InputError) << column;
}

TEST(Army, ManyMovesOnFewCellsAreAnswered) {
  const std::string words = "mean army=amazon=1,king=2,nightrider=2 n=2x2x3 blocking= max-memory=100M";
  EXPECT_EQ(exact_of(words), exact_of(words + " method=definition"));
}

TEST(Army, RefusesWhatHasNoMeaning) {
  const auto refused = [](const char* line, const char* words) {
    return refuses<InputError>([&] { tabulate(typed(line)); }, words);
  };
  EXPECT_TRUE(refused("mean army=rook=1,bishop=1 n=4 blocking= torus=", "torus"));
  EXPECT_TRUE(refused("mean hyper-rook k=3 n=4 blocking=", "planes"));
  EXPECT_TRUE(refused("mean army=rook=1,bishop=1 n=4 blocking= placement=independent", "independent"));
  EXPECT_TRUE(refused("mean army=rook=1,bishop=1 n=4 p=3", "2 pieces"));
  EXPECT_TRUE(refused("mean army=rook=9,bishop=9 n=4", "N = 16"));
  EXPECT_TRUE(refused("mean army=rook=3,bishop=-1 n=4", "0 or more"));
  EXPECT_TRUE(refused("mean army=rook=1,rook=1 n=4", "twice"));
  EXPECT_TRUE(refused("mean army=rook,bishop n=4", "rook=4,bishop=4"));
  EXPECT_TRUE(refused("mean queen army=rook=1 n=4", "place of the piece"));
  EXPECT_TRUE(refused("mean queen coin=1/2 p=2 n=4", "coin"));
  EXPECT_TRUE(refused("mean queen coin=3/2 n=4", "from 0 to 1"));
  EXPECT_TRUE(refused("mean queen coin=1 n=4 given-empty=", "ever empty"));
  EXPECT_TRUE(refused("value attackers-max army=rook=1,bishop=1 n=4", "army"));
  EXPECT_TRUE(refused("limit army=rook=n^3,bishop=n", "faster than the board"));
}

TEST(FairyPieces, AreTheirSteps) {
  const std::string named = "amazon,archbishop,chancellor,wazir,ferz,dabbaba,alfil,camel,zebra,giraffe";
  const std::string steps =
      "queen+knight,bishop+knight,rook+knight,leaper:1,leaper:1:1,leaper:2,leaper:2:2,leaper:1:3,leaper:2:3,"
      "leaper:1:4";
  EXPECT_EQ(rows_for("census n=9 columns=attackers,cells " + named),
            rows_for("census n=9 columns=attackers,cells " + steps));
}

}  // namespace
}  // namespace safesquares::testing
