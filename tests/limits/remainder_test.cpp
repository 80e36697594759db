#include "limits/expansion/remainder.hpp"

#include "board/model_rules.hpp"
#include "census/census_plan.hpp"
#include "census/torus_period.hpp"
#include "expectation/mean.hpp"
#include "limits/expansion/first_order.hpp"
#include "limits/expansion/periodic_series.hpp"
#include "limits/limit_bounds.hpp"
#include "limits/support.hpp"
#include "support/random_rays.hpp"

namespace safesquares::testing {
namespace {

constexpr Precision error_bits = 1500;

bool has_room(const Family& family, const Integer& n) {
  return shares_cells(family.model.placement()) || family.piece_count(n) <= family.board(n).cell_count();
}

/// Small boards get the fraction, and huge ones an enclosure; neither uses an expansion.
Interval true_mean(const Family& family, const Integer& n) {
  const Context context;
  const Problem problem = family.problem(n, family.piece_count(n));
  const bool small = problem.board.cell_count() < 3000;
  const int digits = 30 + 2 * static_cast<int>(bit_length(n));
  return plan_mean(problem, {.exact = small, .digits = digits}, context)
      .run(context)
      .real()
      .enclose(small ? error_bits : precision_for_digits(digits));
}

/// Encloses n^order times what the terms below that order leave of the mean.
Interval scaled_error(const BoundedExpansion& expansion, Interval mean, std::size_t order, const Integer& n) {
  for (std::size_t j = 0; j < order; ++j) {
    const Value& value = expansion.coefficients[j];
    (mean -= value.is_exact() ? enclose_closely(value, error_bits) : expansion.series.coefficients[j]) *= n;
  }
  return mean;
}

const BoundedExpansion& expansion_for(const std::vector<BoundedExpansion>& expansions, const Integer& n) {
  return *std::ranges::find_if(expansions, [&](const auto& each) { return each.n_class.contains(n); });
}

std::vector<BoundedExpansion> bounded(const Family& family, int order) {
  return plan_bounded_expansions(family, order, {}, 0, {}).run({});
}

RemainderBounds remainder(const Family& family, int order, const Integer& from,
                          const std::optional<Interval>& claimed = {}) {
  return plan_remainder({family, order, {}, from}, claimed, {}).run({});
}

Rational upper_of(const RemainderBounds& bounds) {
  return value_of(round_ends(bounds.constant, 12).second.str());
}

std::vector<Integer> sides_up_to(int last, const std::vector<std::string>& far = {}) {
  std::vector<Integer> sides;
  for (int n = 1; n <= last; ++n) sides.emplace_back(n);
  for (const std::string& side : far) sides.push_back(floor_of(value_of(side)));
  return sides;
}

/// Tries each bound alone, so that a good one cannot hide a wrong one. Returns the number of comparisons.
int expect_each_bound(const Family& family, int order, const std::vector<Integer>& sides) {
  SCOPED_TRACE(describe(family.boards, family.piece) + ", " +
               model_name(family.model, Wrapping::of(family.wraps())));
  const std::vector<BoundedExpansion> expansions = bounded(family, order);
  const auto scale = static_cast<std::size_t>(order) + 1;
  int compared = 0;
  for (const Integer& n : sides) {
    if (!has_room(family, n)) continue;
    const BoundedExpansion& expansion = expansion_for(expansions, n);
    const Interval error = scaled_error(expansion, true_mean(family, n), scale, n);
    for (const RestBound& rest : expansion.series.rests) {
      const auto claimed = BoundedSeries{expansion.series.coefficients, {rest}}.scaled_rest(scale, {n, n});
      if (!claimed) continue;
      EXPECT_TRUE(overlap(*claimed, error))
          << "n = " << n << ", order " << rest.order << " from " << rest.from;
      ++compared;
    }
  }
  return compared;
}

/// Returns the largest scaled error on the sides, each of which must be within the remainder.
double expect_remainder(const Family& family, int order, const Integer& from, const Rational& upper,
                        const std::vector<Integer>& sides) {
  const std::vector<BoundedExpansion> expansions = bounded(family, order);
  double largest = 0;
  for (const Integer& n : sides) {
    if (n < from || !has_room(family, n)) continue;
    const Interval error = abs(scaled_error(expansion_for(expansions, n), true_mean(family, n),
                                            static_cast<std::size_t>(order) + 1, n));
    EXPECT_LE(mpfr_cmp_q(error.lower(), raw(upper)), 0) << "n = " << n;
    largest = std::max(largest, error.midpoint());
  }
  return largest;
}

TEST(BoundedSeries, EnclosesTheRestOverARange) {
  // The function 1 / (1 - 1/n) has the rest 1 / (n^3 - n^2) after three terms.
  const Interval one(std::int64_t{1}, 64);
  const BoundedSeries series{{one, one, one}, {{2, 3, one + one}}};
  for (std::size_t order = 0; order <= 3; ++order) {
    const Interval range = series.scaled_rest(order, {4, 9}).value();
    for (int n = 4; n <= 9; ++n) EXPECT_TRUE(range.contains(fraction(n, n - 1))) << order << " " << n;
  }
  EXPECT_FALSE(series.scaled_rest(1, {1}));
  EXPECT_FALSE(series.scaled_rest(1, {1000})->contains(fraction(1002, 1000)));
  const BoundedSeries crude{{one, one, one}, {{2, 1, one + one}}};
  EXPECT_FALSE(crude.scaled_rest(2, {4}));
  EXPECT_TRUE(crude.scaled_rest(3, {4, 4})->contains(fraction(4, 3)));
}

TEST(Remainder, TheSeriesOfTheSafeChanceIsWithinItsBound) {
  Chooser choose(5);
  int compared = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const int k = choose.among<int>({2, 3});
    const Family family(choose.family(k, 2, {"1", "1/3", "5/2"}), choose.piece({{"rook", "hyper-rook"}}),
                        choose.model());
    const PieceGrowth growth(family);
    const auto length = choose.among<std::size_t>({1, 2, 3, 6});
    const Integer n = choose.among<int>({6, 7, 11, 20});
    const Integer unit = power(n, static_cast<std::uint64_t>(k - growth.exponent));
    const Integer a = unit * choose.among<int>({1, 2, 3}) - choose.among<int>({0, 1, 5});
    const Rational alpha = fraction(a, unit);
    const auto rest = safe_chance_rest(growth, Interval(alpha, 64), length, n, {});
    if (!rest) continue;
    const PlacementLaw law = PlacementLaw::of(family.problem(n, family.piece_count(n)));
    Interval error = plan_miss_chance(a, law, {.exact = true}, {}).run({}).real().enclose(ample_bits) *
                     enclose(ClosedForm::exp(growth.tilt() * alpha), ample_bits);
    for (const auto& term : safe_chance_series(growth, growth.shortfall(n), length, {}))
      (error -= Interval(term.at(alpha), ample_bits)) *= n;
    EXPECT_TRUE(upper_is_below(abs(error), *rest)) << trial;
    ++compared;
  }
  EXPECT_GE(compared, 20);
}

TEST(Remainder, TheRingTransformIsWithinItsBound) {
  constexpr std::size_t length = 24;
  for (const int k : {2, 3, 6, 10}) {
    const Transform transform = plan_ring_transform({CubeFamily(k), Piece::parse("queen")}, length).run({});
    for (const TransformTerm& term : transform.terms) {
      for (const std::vector<Rational>& series : term.series) {
        // By Parseval's identity, the squares of the terms on the circle add up to the mean square there.
        Rational squares;
        for (std::size_t m = 0; m < length; ++m)
          squares += fraction_power(series[m] * fraction_power(transform.radius, m), 2);
        EXPECT_TRUE(upper_is_below(Interval(squares, 64), term.bound * term.bound)) << k;
      }
    }
  }
}

TEST(Remainder, EachBoundHoldsForRooksAndLinePieces) {
  Chooser choose(11);
  int compared = 0;
  for (int trial = 0; trial < 24; ++trial) {
    CubeFamily boards = choose.family(choose.among<int>({2, 2, 3, 4}), 1, {"1", "1/2", "2/3", "3", "1/20"});
    if (trial % 4 == 0) boards = boards.as_torus();
    const Family family(boards, choose.piece({{"rook", "bishop", "queen", "hyper-rook"}}), choose.model());
    compared += expect_each_bound(family, trial % 3, sides_up_to(14, {"40", "101", "1e3", "1e6+1", "1e20"}));
  }
  EXPECT_GT(compared, 2000);
}

TEST(Remainder, EachBoundHoldsInManyDimensions) {
  Chooser choose(14);
  int compared = 0;
  for (const char* name : {"hyper-rook", "hyper-rook", "hyper-rook", "rook", "queen"}) {
    const unsigned longest = name == std::string("queen") ? 1 : 2;
    const Family family(choose.family(choose.among<int>({6, 9}), longest, {"1", "7/2"}), Piece::parse(name),
                        choose.model());
    compared += expect_each_bound(family, 0, sides_up_to(8, {"33", "500", "1e4+1"}));
  }
  EXPECT_GT(compared, 200);
}

TEST(Remainder, EachBoundHoldsForAnyPieceWithALimit) {
  Chooser choose(12);
  int compared = 0;
  for (int trial = 0; trial < 24; ++trial) {
    const int k = trial % 3 == 0 ? 3 : 2;
    CubeFamily boards = choose.family(k, trial % 2 + 1, {"1", "1/2", "3/4"});
    const bool torus = trial % 5 == 0;
    const std::vector<std::string> leading =
        k == 3  ? std::vector<std::string>{"hyper-bishop", "hyper-queen", "hyper-rook+unicorn", "king"}
        : torus ? std::vector<std::string>{"nightrider", "queen", "camel"}
                : std::vector<std::string>{"nightrider", "rider:2+rider:3", "rider:2:2", "queen", "camel"};
    const Family family(torus ? boards.as_torus() : boards, choose.piece({leading, {"", "knight"}}),
                        choose.model());
    compared +=
        expect_each_bound(family, 0, k == 3 ? sides_up_to(9, {"24"}) : sides_up_to(20, {"301", "1e9"}));
  }
  EXPECT_GT(compared, 1000);
}

// At the far sides, one wrong coefficient or period would be far outside the bounds.
TEST(Remainder, EachBoundHoldsPastOrderZero) {
  Chooser choose(15);
  std::vector<Integer> sides = sides_up_to(13);
  for (int offset = 0; offset < 12; ++offset) sides.emplace_back(power(10, 12) + 7 * offset);
  const auto torus = [](const CubeFamily& boards) { return boards.as_torus(); };
  const std::vector<std::pair<CubeFamily, std::string>> cases{
      {torus(boxes({1, 1}, "1/2")), "nightrider+king"},
      {torus(boxes({2, 3})), "rider:2:2+rider:3+camel"},
      {torus(boxes({1, 2, 4})), "bishop"},
      {torus(boxes({1, 1, 1})), "hyper-queen"},
      {torus(boxes({1, 1, 1}, "2/3")), "hyper-bishop"},
      {torus(boxes({1, 1, 1})), "hyper-rook+unicorn"},
      {boxes({1, 2, 3}, "3/2"), "hyper-rook"},
      {boxes({2, 3}, "1/4"), "rook"},
      {boxes({1, 1}, "1/2"), "nightrider"},
      {boxes({1, 2}), "rider:2+bishop"},
      {boxes({1, 1}, "3"), "queen+knight"},
      {boxes({1, 1, 1}).with_wrapping({true, false, true}), "queen"},
      {boxes({1, 1, 1}, "1/2").with_wrapping({true, false, false}), "bishop"},
      {boxes({1, 1, 1}), "unicorn"}};
  for (const auto& [boards, piece] : cases)
    EXPECT_GT(expect_each_bound({boards, Piece::parse(piece), choose.model()}, 2, sides), 40);
}

TEST(Remainder, EachBoundHoldsForOneSidedPiecesAndCylinders) {
  RandomQuestions random(16);
  Chooser choose(16);
  for (int trial = 0; trial < 18 && !HasFailure(); ++trial) {
    const int k = trial % 9 == 1 ? 3 : 2;
    const CubeFamily boards =
        choose.family(k, 4 - k, {"1", "1/2", "2"}).with_wrapping(random_wraps(random, k));
    const Family family(trial % 6 == 0 ? boards.as_torus() : boards, random_rays(random, k, 4 - k),
                        choose.model());
    EXPECT_GT(expect_each_bound(family, trial % 3, sides_up_to(12, {"60", "1e12", "1e12+1", "1e12+2"})), 30);
  }
  const CubeFamily cylinders = boxes({1, 2}, "1/3").with_wrapping({true, false});
  for (const char* name : {"pawn", "knight+step:0:3"})
    EXPECT_GT(expect_each_bound({cylinders, Piece::parse(name)}, 0, sides_up_to(12, {"1e9"})), 30);
  // On a full board, just the cells at three walls are safe. They number about 3/n of all.
  const Family full(boxes({1, 1, 1, 1}, "1").with_wrapping({true, false, false, false}),
                    Piece::parse("step:0:1:1:1"), Model().with_own_cell(OwnCell::ignored));
  EXPECT_GT(expect_each_bound(full, 0, sides_up_to(4, {"1000"})), 10);
}

TEST(Remainder, HoldsFromTheFirstSideOfACylinderOrAOneSidedPiece) {
  const CubeFamily cylinders = CubeFamily(2).with_wrapping({true, false});
  for (const Family& family :
       {Family(CubeFamily(2), Piece::parse("semi-queen")), Family(cylinders, Piece::parse("bishop+knight")),
        Family(cylinders, Piece::parse("rider:2+ray:1:1"))}) {
    const Rational upper = upper_of(remainder(family, 1, 1));
    const double largest = expect_remainder(family, 1, 1, upper, sides_up_to(24, {"1e30", "1e30+1"}));
    EXPECT_LT(upper.convert_to<double>(), 1.2 * largest) << family.piece.name();
  }
}

TEST(Remainder, EachBoundHoldsForFlats) {
  Chooser choose(17);
  const std::vector<Integer> sides = sides_up_to(5, {"12", "1e12", "1e12+1", "1e12+2"});
  const std::vector<std::pair<CubeFamily, std::string>> cases{
      {boxes({1, 1, 1, 1}), "flat-rook:2"},
      {boxes({1, 2, 1, 3, 1}, "1/2").with_wrapping({true, false, false, false, true}), "flat-rook:3"},
      {boxes({1, 1, 1, 1}, "1/3").as_torus(), "flat-rook:2+line:1:2:1"},
      {boxes({1, 1, 1}).with_wrapping({false, true, false}), "hyper-queen"},
      {boxes({1, 2, 1}).with_wrapping({false, true, false}), "hyper-rook"}};
  for (const auto& [boards, piece] : cases)
    EXPECT_GT(expect_each_bound({boards, Piece::parse(piece), choose.model()}, 2, sides), 20);
  for (const char* name : {"flat-bishop:2", "flat-rook:2+ray:1:1:1", "plane:1:2"})
    EXPECT_FALSE(has_expansion({CubeFamily(4), Piece::parse(name)})) << name;
}

TEST(Remainder, TheBoundOfOrderZeroHoldsForAnyFlats) {
  const std::vector<std::pair<CubeFamily, std::string>> cases{
      {boxes({1, 1, 1}, "1/20"), "plane:1:1"},
      {boxes({1, 2, 1}, "1/20"), "plane:2:3+bishop"},
      {boxes({1, 2, 1}, "1/20").with_wrapping({false, true, false}), "hyper-bishop"},
      {boxes({1, 1, 1}, "1/20").with_wrapping({true, false, false}), "plane:1:2"},
      {boxes({1, 1, 1}, "1/20").as_torus(), "plane:1:2:2"},
      {boxes({1, 1, 1, 1}, "1/20").as_torus(), "flat-queen:2"}};
  for (const auto& [boards, piece] : cases)
    EXPECT_GT(expect_each_bound({boards, Piece::parse(piece)}, 0, sides_up_to(4, {"9", "20"})), 20);
}

// The corner cells of two boards are both near alpha at the corner, and so near each other.
TEST(Remainder, TheAttackersInFlatsStayNearAlpha) {
  for (const char* name : {"plane:1:1", "plane:2:3", "plane:1:1:2", "hyper-bishop"}) {
    const Family family(boxes({1, 1, 2}), Piece::parse(name));
    const AttackerGrowth growth(family);
    for (const Integer n : {1, 2, 7}) {
      const auto alpha_at_corner = [&](const Integer& side) {
        return fraction(attackers(family.board(side), family.piece, {1, 1, 1}), side * side);
      };
      const Rational gap = alpha_at_corner(n) - alpha_at_corner(3 * n);
      EXPECT_LE(gap * 3 * n, 3 * growth.more + growth.fewer) << name;
      EXPECT_GE(gap * 3 * n, -3 * growth.fewer - growth.more) << name;
      EXPECT_LE(alpha_at_corner(n), growth.largest + growth.more / n) << name;
    }
  }
}

TEST(Remainder, TheAttackersStayNearAlpha) {
  // Alpha is 2 - 2 max(|u|, |v|) for the bishop, and on a torus the number of lines or planes.
  const Family bishop(CubeFamily(2), Piece::parse("bishop"));
  const AttackerGrowth growth(bishop);
  for (int n = 1; n <= 12; ++n) {
    for (int x = 1; 2 * x <= n + 1; ++x) {
      const Integer a = attackers(bishop.board(n), bishop.piece, {x, x});
      EXPECT_GE(a, n + 2 * x - growth.fewer);
      EXPECT_LE(a, n + 2 * (x - 1) + growth.more);
    }
    const Family wrapped(CubeFamily(3).as_torus(), Piece::parse("hyper-queen"));
    EXPECT_GE(attackers(wrapped.board(n), wrapped.piece, {1, 1, 1}),
              7 * n * n - AttackerGrowth(wrapped).fewer * n);
  }
}

TEST(Remainder, IsNearlyTheLeastForRooksAndLinePieces) {
  // The least constant is from an independent computation.
  const RemainderBounds bishop = remainder({CubeFamily(2), Piece::parse("bishop")}, 0, 2);
  EXPECT_EQ(bishop.worst_side, 2);
  EXPECT_EQ(to_decimal(upper_of(bishop), 7).str(), "0.2080078");

  Chooser choose(13);
  for (int trial = 0; trial < 10; ++trial) {
    const Family family(choose.family(choose.among<int>({2, 3, 5}), 1, {"1", "1/2"}),
                        choose.piece({{"rook", "bishop", "queen", "hyper-rook"}}), choose.model());
    const int order = choose.among<int>({0, 1, 2, 4});
    const Integer from = choose.among<int>({1, 2, 9});
    SCOPED_TRACE(describe(family.boards, family.piece) + ", order " + std::to_string(order));
    const Rational upper = upper_of(remainder(family, order, from));
    const double largest = expect_remainder(family, order, from, upper,
                                            sides_up_to(24, {"50", "51", "1e4", "1e4+1", "1e30", "1e30+1"}));
    EXPECT_LT(upper.convert_to<double>(), 1.2 * largest);
  }
}

// In both, the mean is far below its limit on thousands of sides, which must not be computed one by one.
TEST(Remainder, IsNearlyTheLeastAtAHighDensityOrDimension) {
  for (const Family& family : {Family(CubeFamily(2).with_density(1000), Piece::parse("rook")),
                               Family(CubeFamily(3000), Piece::parse("hyper-rook"))}) {
    const Interval first = bounded(family, 1).front().series.coefficients[1];
    const Interval constant = remainder(family, 0, 1).constant;
    EXPECT_FALSE(upper_is_below(abs(first) *= Integer(2), constant));
  }
}

TEST(Remainder, StartsAtTheFirstSideWithRoom) {
  const Family rooks(CubeFamily(2).with_density(value_of("1e9")), Piece::parse("rook"));
  EXPECT_FALSE(remainder(rooks, 0, 1).cut_short);
  // Side 1 has room for its one piece, although the density is over 1.
  const Family full(CubeFamily(3).with_density(fraction(3, 2)), Piece::parse("bishop"));
  expect_remainder(full, 1, 1, upper_of(remainder(full, 1, 1)), sides_up_to(6));
}

TEST(Remainder, SaysWhenAnExpansionWasOutOfReach) {
  const Family sparse(CubeFamily(2).with_density(value_of("1e-30")), Piece::parse("bishop"));
  EXPECT_TRUE(remainder(sparse, 0, 1000).cut_short);
}

TEST(Remainder, TheAttackersOnATorusHaveTheirPeriod) {
  const std::vector<std::pair<std::vector<Integer>, std::string>> cases{
      {{4, 6}, "nightrider+rider:2"},
      {{3, 5}, "rider:2:2+rider:3:3+alfil"},
      {{8, 1}, "rider:4+king+camel"},
      {{1, 2, 3}, "hyper-rook+unicorn"},
      {{2, 2, 1}, "hyper-rook+rider:1:1:3"},
      {{1, 1, 1}, "hyper-queen"},
      {{2, 3}, "ray:1:2+ray:-3:1+line:0:2+step:2:-1"},
      {{1, 2, 1}, "hyper-rook+ray:1:-2:3"}};
  for (const auto& [shape, piece] : cases) {
    const Family family(CubeFamily(static_cast<int>(shape.size())).with_shape(shape).as_torus(),
                        Piece::parse(piece));
    const PolynomialClasses classes = torus_period(family, {}).value();
    const int degree = family.k - family.piece_count_exponent();
    for (Integer n = classes.from; n < classes.from + classes.period; ++n) {
      Integer difference;
      for (int i = 0; i <= degree + 1; ++i) {
        difference = binomial(degree + 1, i) * attackers(family.board(n + i * classes.period), family.piece,
                                                         Cell(shape.size(), 1)) -
                     difference;
      }
      EXPECT_EQ(difference, 0) << piece << " at n = " << n;
    }
  }
}

TEST(Remainder, IsUnderAHundredForLeapers) {
  const Family knights(CubeFamily(2).with_density(fraction(1, 10)), Piece::parse("knight"));
  const Rational upper = upper_of(remainder(knights, 0, 1));
  EXPECT_LT(upper, 100);
  expect_remainder(knights, 0, 1, upper, sides_up_to(30, {"1e12"}));
}

TEST(Remainder, SettlesAClaimedConstant) {
  const Family rooks(CubeFamily(2), Piece::parse("rook"));
  // From n = 10 on, n times the error rises to 2/e^2 = 0.2706705...
  EXPECT_LE(upper_of(remainder(rooks, 0, 10, Interval(value_of("0.2706706"), 64))), value_of("0.2706706"));
  const RemainderBounds refuted = remainder(rooks, 0, 10, Interval(value_of("0.2706705"), 64));
  EXPECT_GT(mpfr_cmp_q(refuted.constant.lower(), raw(value_of("0.2706705"))), 0);
  EXPECT_GT(refuted.worst_side, 100000);
  EXPECT_EQ(upper_of(remainder({CubeFamily(2).with_density(0), Piece::parse("bishop")}, 2, 1)), 0);
  EXPECT_THROW(remainder(rooks, 0, 0), InputError);
  EXPECT_THROW(remainder({CubeFamily(2).with_density(fraction(1, 2)), Piece::parse("king")}, 1, 1),
               InputError);
}

}  // namespace
}  // namespace safesquares::testing
