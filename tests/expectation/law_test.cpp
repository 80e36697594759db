// The cells that are attacked j times, and the cumulants, against real placements and between methods.
#include "safesquares/law.hpp"

#include <gtest/gtest.h>

#include <map>

#include "base/integers.hpp"
#include "expectation/attack_weight.hpp"
#include "expectation/cumulants.hpp"
#include "expectation/mean.hpp"
#include "support/random_questions.hpp"
#include "support/refusal.hpp"

namespace safesquares::testing::law {

/// Places the pieces in every way, and counts the attacks on each cell.
class CountedAttacks {
 public:
  explicit CountedAttacks(const Problem& problem) : problem_(problem) {
    for (const Kind& kind : problem.kinds) {
      pieces_.insert(pieces_.end(), static_cast<std::size_t>(kind.count), twins_.size());
      twins_.emplace_back(problem.board, kind.piece, problem.model.own_cell());
    }
    cells_ = twins_.front().cells();
    if (problem.coin) {
      toss(0, 1);
    } else {
      place();
    }
  }

  Cell last_cell() const {
    Cell cell;
    for (const std::int64_t coordinate : twins_.front().point(cells_.back()))
      cell.emplace_back(coordinate + 1);
    return cell;
  }
  Rational share(int attacks) { return all_cells_[attacks] / total_ / cells_.size(); }
  Rational chance_of_last_cell(int attacks) { return last_cell_[attacks] / total_; }
  /// The moment of the number of safe cells about this origin.
  Rational moment(std::uint64_t order, const Rational& origin = 0) const {
    Rational sum;
    for (const auto& [safe, weight] : by_safe_) sum += weight * fraction_power(safe - origin, order);
    return sum / total_;
  }

 private:
  void tally(const Rational& weight) {
    int safe = 0;
    for (const std::int64_t cell : cells_) {
      int attacks = 0;
      for (std::size_t piece = 0; piece < placed_.size(); ++piece)
        attacks += twins_[problem_.coin ? 0 : pieces_[piece]].attacks(placed_[piece], cell) ? 1 : 0;
      all_cells_[attacks] += weight;
      if (cell == cells_.back()) last_cell_[attacks] += weight;
      safe += attacks == 0 ? 1 : 0;
    }
    by_safe_[safe] += weight;
    total_ += weight;
  }

  void place() {
    if (placed_.size() == pieces_.size()) return tally(1);
    for (const std::int64_t cell : cells_) {
      if (!problem_.independent() && std::ranges::count(placed_, cell) > 0) continue;
      placed_.push_back(cell);
      place();
      placed_.pop_back();
    }
  }

  void toss(std::size_t cell, const Rational& chance) {
    if (cell == cells_.size()) return tally(chance);
    toss(cell + 1, chance * (1 - *problem_.coin));
    placed_.push_back(cells_[cell]);
    toss(cell + 1, chance * *problem_.coin);
    placed_.pop_back();
  }

  Problem problem_;
  std::vector<AttackTwin> twins_;
  std::vector<std::size_t> pieces_;
  std::vector<std::int64_t> cells_;
  std::vector<std::int64_t> placed_;
  std::map<int, Rational> all_cells_;
  std::map<int, Rational> last_cell_;
  std::map<int, Rational> by_safe_;
  Rational total_;
};

/// One kind, two kinds or a coin, in turn.
Problem random_problem(RandomQuestions& random, int round) {
  const Board board = random.any_board(round % 3 == 2 ? 8 : 12);
  const int most = std::min(3, static_cast<int>(board.cell_count()));
  const int p = random.number(0, most);
  const Piece piece = random.any_piece(board.dimension());
  const Model model = random.model();
  if (round % 3 == 0) return {board, piece, p, model};
  if (round % 3 == 1) {
    const Kind second{random.any_piece(board.dimension()), random.number(0, most - p)};
    return {board, {{piece, p}, second}, model};
  }
  return Problem(board, piece, model.with_placement(Placement::distinct))
      .with_coin(fraction(random.number(0, 4), 4));
}

Rational exact(const Plan<Value>& plan, const Context& context = {}) { return *plan.run(context).fraction(); }

TEST(Attacked, IsWhatEveryPlacementGives) {
  RandomQuestions random(26);
  const Context twin = Context().with_method("definition");
  for (int round = 0; round < 150; ++round) {
    const Problem problem = random_problem(random, round);
    CountedAttacks counted(problem);
    for (int j = 0; j <= (problem.coin ? 9 : 4); ++j) {
      SCOPED_TRACE(describe(problem.board) + " " + problem.kinds[0].piece.name() +
                   " j = " + std::to_string(j));
      const Rational share = counted.share(j);
      ASSERT_EQ(exact(plan_mean(problem, {.exact = true}, {}, j)), share);
      ASSERT_EQ(exact(plan_mean(problem, {.exact = true}, twin, j), twin), share);
      ASSERT_TRUE(plan_mean(problem, {}, {}, j).run({}).real().enclose(80).contains(share));
      ASSERT_EQ(exact(plan_safe_chance(problem, counted.last_cell(), {.exact = true}, {}, j)),
                counted.chance_of_last_cell(j));
    }
  }
}

// These values are from an independent computation.
TEST(Attacked, HasTheKnownValuesForBishops) {
  std::string values;
  for (int j = 0; j <= 5; ++j)
    values += mean_attacked(Board::cube(4, 2), Piece::parse("bishop"), 4, j).str() + " ";
  EXPECT_EQ(values, "339/1456 6/13 1863/7280 43/910 9/3640 0 ");
  EXPECT_TRUE(refuses<InputError>([] { mean_attacked(Board::cube(4, 2), Piece::parse("rook"), 4, -1); },
                                  "0 or more"));
}

/// At a low precision the error bounds, and not the guard bits, must keep an enclosure true.
void expect_encloses(const Problem& problem, int j, const char* method) {
  SCOPED_TRACE(problem.kinds[0].piece.name() + " p = " + problem.p.str() + " j = " + std::to_string(j));
  const Rational truth =
      sum_safe_probabilities(plan_census(problem, {}).run({}), PlacementLaw::of(problem, j), 1, {});
  const Context context = Context().with_method(method);
  const Value value = plan_mean(problem, {.digits = 6}, context, j).run(context);
  EXPECT_TRUE(value.real().enclose(2).contains(truth));
  EXPECT_EQ(value.decimal(6, context), to_decimal(truth, 6));
}

std::vector<Problem> under_each_law(const Board& board, const char* piece, int p) {
  const Problem problem(board, Piece::parse(piece), p, {});
  return {problem,
          problem.with_model(Model().with_placement(Placement::independent).with_own_cell(OwnCell::ignored)),
          problem.with_p(0).with_coin(fraction(p, board.cell_count()))};
}

TEST(Attacked, ByMomentsIsTheSumOverTheCensus) {
  for (const char* piece : {"queen", "nightrider", "ray:1:1", "rook"}) {
    for (const Problem& problem : under_each_law(Board::cube(120, 2), piece, 200)) {
      for (const int j : {1, 3, 25}) expect_encloses(problem, j, "moments");
    }
  }
  // No piece is left to miss the attackers.
  expect_encloses({Board::cube(120, 2), Piece::parse("bishop"), 7, {}}, 7, "moments");
}

TEST(Attacked, ByRegionsIsTheSumOverTheCensus) {
  for (const int p : {6, 30, 400}) {
    for (const Problem& problem : under_each_law(Board::cube(30, 3), "hyper-bishop", p)) {
      for (const int j : {1, 6}) expect_encloses(problem, j, "regions");
    }
  }
}

TEST(Attacked, AsAPolynomialIsTheSumOverTheCensus) {
  const Context context = Context().with_method("polynomial");
  for (const char* piece : {"bishop", "nightrider"}) {
    for (const Placement placement : {Placement::distinct, Placement::independent}) {
      const Model model = Model().with_placement(placement);
      for (const int j : {1, 2, 4}) {
        EXPECT_EQ(mean_attacked(Board::cube(101, 2), Piece::parse(piece), 4, j, model, context),
                  mean_attacked(Board::cube(101, 2), Piece::parse(piece), 4, j, model,
                                Context().with_method("definition")));
      }
    }
  }
}

TEST(Attacked, WithLongWeightsIsEnclosedTermByTerm) {
  const Histogram census = Histogram::from_map({{900, 3}, {2000, 5}, {2100, 1}, {9500, 2}});
  for (const Problem& problem : under_each_law(Board::cube(100, 2), "rook", 5000)) {
    const PlacementLaw law = PlacementLaw::of(problem, 1200);
    ASSERT_FALSE(has_short_weights(law));
    const Rational truth = sum_safe_probabilities(census, law, 1, Context().with_method("definition"));
    EXPECT_EQ(round_interval(enclose_safe_probabilities(census, law, 1, 150, {}), 30), to_decimal(truth, 30));
  }
}

// Here W overflows and R underflows. The chance is that of the mode of a law with variance 1.8e29.
TEST(Attacked, HasTheHeightOfTheNormalCurveForAHugeNumberOfAttacks) {
  const Problem problem(Board::cube(power(10, 30), 2), Piece::parse("rook"), power(10, 59), {});
  EXPECT_EQ(plan_mean(problem, {.digits = 10}, {}, 2 * power(10, 29)).run({}).decimal(10, {}),
            to_decimal(fraction(9'403'159'726, power(10, 25)), 10));
}

TEST(Attacked, IsFoundAsADecimalHoweverFullTheBoardIs) {
  for (int p = 1; p <= 9; ++p) {
    for (const Problem& problem : under_each_law(Board::cube(3, 2), "queen", p)) {
      for (const Problem& asked :
           {problem, problem.with_model(problem.model.with_own_cell(OwnCell::unsafe))}) {
        for (int j = 1; j <= 9; ++j) {
          EXPECT_EQ(plan_mean(asked, {.digits = 2}, {}, j).run({}).decimal(2, {}),
                    to_decimal(exact(plan_mean(asked, {.exact = true}, {}, j)), 2));
        }
      }
    }
  }
}

TEST(Attacked, ForALargeArmyIsPlannedFromTheClassesOfACell) {
  const Problem army(
      Board::cube(240, 3),
      {{Piece::parse("hyper-rook"), 240}, {Piece::parse("bishop"), 28'800}, {Piece::parse("king"), 691'200}},
      {});
  EXPECT_GT(plan_mean(army, {}, {}, 4).cost.bytes, 1e11);
}

TEST(Cumulants, FollowFromTheCentralMomentsOfEveryPlacement) {
  RandomQuestions random(27);
  for (int round = 0; round < 90; ++round) {
    const Problem problem = random_problem(random, round);
    if (problem.coin || (problem.has_several_kinds() && problem.independent())) continue;
    const CountedAttacks counted(problem);
    const auto central = [&](std::uint64_t order) { return counted.moment(order, counted.moment(1)); };
    const std::vector<Rational> expected{counted.moment(1), central(2), central(3),
                                         central(4) - 3 * central(2) * central(2),
                                         central(5) - 10 * central(3) * central(2)};
    const std::vector orders{5, 1, 2, 3, 4};
    const auto counts = plan_cumulants(problem, CumulantOf::count, orders, {}).run({});
    const auto shares = plan_cumulants(problem, CumulantOf::proportion, orders, {}).run({});
    for (std::size_t i = 0; i < orders.size(); ++i) {
      const auto order = static_cast<std::size_t>(orders[i]);
      ASSERT_EQ(*counts[i].fraction(), expected[order - 1]) << round;
      ASSERT_EQ(*shares[i].fraction() * power(problem.board.cell_count(), order), expected[order - 1])
          << round;
    }
  }
}

// These values are from an independent computation.
TEST(Cumulants, HaveTheKnownValues) {
  const auto of_count = [](const char* piece, int order) {
    return Rational(cumulant(Board::cube(4, 2), Piece::parse(piece), 4, order) *
                    power(16, static_cast<std::uint64_t>(order)))
        .str();
  };
  EXPECT_EQ(of_count("bishop", 3), "16147128/3767855");
  EXPECT_EQ(of_count("bishop", 4), "9816801962/1714374025");
  EXPECT_EQ(of_count("rook", 3), "650772/1922375");
  EXPECT_EQ(of_count("rook", 4), "259263036/874680625");
  EXPECT_TRUE(refuses<InputError>([&] { of_count("rook", 0); }, "1 or more"));
}

}  // namespace safesquares::testing::law
