#include <map>
#include <utility>

#include "base/polynomial.hpp"
#include "census/cones.hpp"
#include "limits/expansion/census_series.hpp"
#include "limits/expansion/sources.hpp"
#include "limits/support.hpp"
#include "support/random_rays.hpp"

namespace safesquares::testing {
namespace {

Transform rider_transform(const CubeFamily& boards, const Piece& piece, std::size_t length,
                          const Context& context = {}) {
  return execute(plan_rider_transform({boards, piece}, length, context), context, "the test");
}

const std::vector<Rational>& series_at(const TransformTerm& term, const Integer& n) {
  return term.series.at(static_cast<std::size_t>(Integer(n % term.series.size())));
}

/// Encloses the mean of exp(-x alpha), for x/n at this share of the radius, with Cauchy's bound on the rest.
Interval transform_at(const Transform& transform, const Integer& n, const Rational& share) {
  const Rational z = share * transform.radius;
  const Rational x = z * n;
  Interval sum(ample_bits);
  for (const TransformTerm& term : transform.terms) {
    const std::vector<Rational>& series = series_at(term, n);
    const Interval rest =
        Interval(Rational(fraction_power(share, series.size()) / (1 - share)), ample_bits) * term.bound;
    const Rational factor = fraction_power(term.power < 0 ? Rational(1 / x) : x, std::abs(term.power));
    sum += widened(Interval(horner(series, z, Rational()), ample_bits), rest) * Interval(factor, ample_bits) *
           exp(Interval(Rational(-term.rate * x), ample_bits));
  }
  return sum;
}

Interval mean_of_exponential(const Histogram& census, const Rational& z) {
  Interval sum(ample_bits);
  Integer cells;
  for (std::size_t i = 0; i < census.attackers.size(); ++i) {
    const Integer weight = census.weights[i];
    sum += exp(Interval(Rational(-z * Integer(census.attackers[i])), ample_bits)) *= weight;
    cells += weight;
  }
  return sum /= cells;
}

/// Near z = 0 the enclosure is so narrow that every coefficient counts. Further out, the bounds do.
void expect_census(const Transform& transform, const CubeFamily& boards, const Piece& piece,
                   const Integer& n) {
  const Context slow = Context().with_method("definition");
  const CensusJob job(Problem(boards.board(n), piece, 0, {}), {});
  const Histogram census = job.board.cell_count() <= 150 ? plan_census(job, slow).run(slow)
                                                         : plan_rays_census(job).value().run({});
  for (const Rational& share : {fraction(1, power(10, 25)), fraction(1, 30), fraction(9, 10)}) {
    EXPECT_TRUE(
        overlap(transform_at(transform, n, share), mean_of_exponential(census, share * transform.radius)))
        << describe(boards, piece) << ", n = " << n << ", share " << share;
  }
}

/// By Parseval's identity, the squares of a series' terms on a circle add up to the mean of its square there.
void expect_bounds_above_series(const Transform& transform) {
  for (const TransformTerm& term : transform.terms) {
    for (std::vector<Rational> series : term.series) {
      for (Rational& entry : series) entry *= entry;
      const Rational squares = horner(series, Rational(transform.radius * transform.radius), Rational());
      EXPECT_GE(mpfr_cmp_q((term.bound * term.bound).upper(), raw(squares)), 0);
    }
  }
}

void expect_censuses(const CubeFamily& boards, const Piece& piece, std::size_t length, int sides) {
  const Transform transform = rider_transform(boards, piece, length);
  expect_bounds_above_series(transform);
  for (int i = 0; i < sides; ++i) expect_census(transform, boards, piece, transform.from + i);
}

/// The series for each rate and power, without those that are 0.
std::map<std::pair<Rational, int>, std::vector<Rational>> summed_series(const Transform& transform,
                                                                        const Integer& n,
                                                                        std::size_t length) {
  std::map<std::pair<Rational, int>, std::vector<Rational>> sums;
  for (const TransformTerm& term : transform.terms)
    add_shifted(sums.try_emplace({term.rate, term.power}, length).first->second, 1, series_at(term, n), 0);
  std::erase_if(sums, [](const auto& sum) { return std::ranges::all_of(sum.second, &Rational::is_zero); });
  return sums;
}

TEST(RiderTransform, TheNightriderMatchesItsCensusInEveryClass) {
  const Piece piece = Piece::parse("nightrider");
  EXPECT_EQ(rider_transform(CubeFamily(2), piece, 1).from, 1);
  expect_censuses(CubeFamily(2), piece, 8, 60);
}

TEST(RiderTransform, RandomRidersInThePlaneMatchTheirCensuses) {
  Chooser choose(1);
  for (int trial = 0; trial < 12; ++trial) {
    const Piece piece = choose.piece({{"bishop", "nightrider", "rider:1:3", "rider:2", "rider:2:2", "rook"},
                                      {"", "", "rook", "rider:3", "rider:3:3", "bishop"}});
    expect_censuses(choose.family(2, 3, {"1"}), piece, 6, 12);
  }
}

TEST(RiderTransform, RidersInOtherDimensionsMatchTheirCensuses) {
  expect_censuses(boxes({3, 1, 2}), Piece::parse("rider:2+rider:3"), 5, 6);
  expect_censuses(boxes({1, 1, 1}), Piece::parse("nightrider"), 5, 8);
  expect_censuses(boxes({1, 2, 1}), Piece::parse("queen"), 6, 6);
  expect_censuses(boxes({3, 3, 3}), Piece::parse("rider:2:2+unicorn"), 6, 6);
  expect_censuses(boxes({1, 1, 1, 1, 1}), Piece::parse("unicorn"), 7, 4);
}

TEST(RiderTransform, UnionsWithLeapersMatchFromTheirFirstSide) {
  Chooser choose(2);
  for (int trial = 0; trial < 8; ++trial) {
    const Piece piece = choose.piece({{"queen", "bishop", "nightrider", "rider:2", "rook"},
                                      {"king", "leaper:1:3", "leaper:2:3", "king+leaper:1:4"}});
    expect_censuses(choose.family(2, 2, {"1"}), piece, 5, 6);
  }
  expect_censuses(CubeFamily(3), Piece::parse("queen+knight+king"), 6, 4);
}

// The short lengths use the short periods. Twelve sides reach most classes of a cylinder.
TEST(RiderTransform, OneSidedPiecesAndCylindersMatchTheirCensuses) {
  RandomQuestions random(25);
  Chooser choose(25);
  for (int trial = 0; trial < 24 && !HasFailure(); ++trial) {
    const int k = trial % 8 == 0 ? 3 : 2;
    const CubeFamily boards = choose.family(k, 4 - k, {"1"}).with_wrapping(random_wraps(random, k));
    const Piece piece = random_rays(random, k, 4 - k);
    SCOPED_TRACE(describe(boards.board(1)));
    expect_censuses(boards, piece, 2 + trial % 4, 12);
  }
}

TEST(RiderTransform, RidersOnCylindersMatchTheirCensusesInEveryClass) {
  const Piece nightrider = Piece::parse("nightrider");
  const CubeFamily cylinders = CubeFamily(2).with_wrapping({true, false});
  EXPECT_EQ(rider_transform(cylinders, nightrider, 1).from, 1);
  expect_censuses(cylinders, nightrider, 6, 60);
  expect_censuses(boxes({3, 2}).with_wrapping({false, true}), Piece::parse("queen+rider:2:2+knight"), 5, 8);
  expect_censuses(CubeFamily(3).with_wrapping({true, false, false}), nightrider, 4, 30);
  expect_censuses(CubeFamily(4).with_wrapping({true, false, false, true}), Piece::parse("queen+king"), 5, 6);
}

/// The largest share of its bound that a series of the cell reaches, at either real end of its disc.
double share_of_bounds(const polytopes::MovingCell& cell, const Rational& share_of_radius) {
  double most = 0;
  cell.expand(16, {1, 4}, {}, [&](const polytopes::MovingCone& cone, std::size_t, const auto& series) {
    const Rational radius = share_of_radius * 3 / cone.scale();
    const std::vector<Rational> bounds = cone.bounds(radius);
    for (std::size_t i = 0; i < series.size(); ++i) {
      for (const Rational& z : {radius, Rational(-radius)})
        most = std::max(
            most, std::abs(Interval(Rational(horner(series[i], z, Rational()) / bounds[i]), 64).midpoint()));
    }
  });
  return most;
}

TEST(RiderTransform, EachConeStaysWithinItsBoundAndSomeComeClose) {
  for (const Rational& share_of_radius : {Rational(1), fraction(1, 20)}) {
    double most = 0;
    for (const char* name : {"bishop", "nightrider", "rider:3", "rook+king"}) {
      const GrowingChamber chamber =
          growing_chamber(growing_rays({boxes({1, 2}), Piece::parse(name)}, {}).value().front()).value();
      for (std::size_t part = 0; part < chamber.parts; ++part) {
        const polytopes::GrowingSum sum = chamber.sum_over(part);
        for_each_cell(sum.region, simplified(sum.terms, sum.region), Context().with_threads(1),
                      [&](const polytopes::Polytope& cell, std::size_t) {
                        most = std::max(most, share_of_bounds({sum, cell}, share_of_radius));
                      });
      }
    }
    EXPECT_LE(most, 1);
    EXPECT_GT(most, 0.9);
  }
}

TEST(RiderTransform, LowOrdersNeedOnlyAShortPeriod) {
  const std::vector<std::pair<std::vector<Integer>, const char*>> cases{
      {{1, 1}, "rider:2:3"},    {{1, 2}, "rider:1:3"},       {{1, 1}, "rider:3:3+rider:5"},
      {{1, 3}, "bishop+king"},  {{1, 1}, "nightrider+king"}, {{1, 1, 2}, "unicorn"},
      {{1, 1, 1}, "nightrider"}};
  for (const auto& [shape, name] : cases) {
    const Transform full = rider_transform(boxes(shape), Piece::parse(name), 5);
    for (std::size_t length = 1; length <= 4; ++length) {
      const Transform low = rider_transform(boxes(shape), Piece::parse(name), length);
      for (int n = 1000; n < 1030; ++n)
        ASSERT_TRUE(summed_series(low, n, length) == summed_series(full, n, length)) << name << ", n = " << n;
      expect_census(low, boxes(shape), Piece::parse(name), low.from + 6);
    }
  }
}

TEST(RiderTransform, OrderZeroIsTheLimit) {
  Chooser choose(3);
  for (int trial = 0; trial < 10; ++trial) {
    const CubeFamily boards = choose.family(2 + trial / 8, 2, {"1", "2/3"});
    const Piece piece = choose.piece({{"bishop", "nightrider", "rider:1:3"}, {"", "rook", "rider:2:2"}});
    const Rational& d = boards.density();
    std::vector<ClosedForm::Term> terms;
    for (const auto& [key, series] : summed_series(rider_transform(boards, piece, 1), 1, 1))
      terms.push_back({series.front() / fraction_power(d, -key.second), -key.first * d});
    EXPECT_EQ(ClosedForm(terms), limit(boards, piece).exact) << describe(boards, piece);
  }
}

TEST(RiderTransform, LinePiecesAgreeWithTheWalkOverRings) {
  for (int k = 2; k <= 5; ++k) {
    const Piece piece = Piece::parse(k % 2 == 0 ? "line-bishop" : "line-queen");
    const Transform cones = rider_transform(CubeFamily(k), piece, 7);
    const Transform rings = plan_ring_transform({CubeFamily(k), piece}, 7).run({});
    for (const int n : {0, 1}) EXPECT_TRUE(summed_series(cones, n, 7) == summed_series(rings, n, 7)) << k;
  }
}

TEST(RiderTransform, LinePiecesOnCylindersAgreeWithTheWalkOverRings) {
  const CubeFamily boards = CubeFamily(5).with_wrapping({false, true, false, true, false});
  const Piece queen = Piece::parse("queen");
  const Transform cones = rider_transform(boards, queen, 6);
  const Transform rings = plan_ring_transform({boards, queen}, 6).run({});
  for (const int n : {0, 1}) EXPECT_TRUE(summed_series(cones, n, 6) == summed_series(rings, n, 6));
}

TEST(RiderTransform, MomentsOfOneSidedPiecesAndCylindersGiveTheExactMean) {
  RandomQuestions random(26);
  for (int trial = 0; trial < 16; ++trial) {
    const int k = trial < 4 ? 4 : 2;
    const Board board = Board::cube(random.number(40, 70), k).with_wrapping(random_wraps(random, k));
    const Piece piece = k == 4 ? Piece::parse("queen") : random_rays(random, k, 3) + Piece::parse("ray:1:1");
    const Model model = random.model();
    SCOPED_TRACE(piece.name() + " on " + describe(board));
    const Rational exact = mean(board, piece, 50, model, Context().with_method("rays"));
    EXPECT_EQ(mean(board, piece, 50, model, Context().with_method("polynomial")), exact);
    if (k == 2 && census(board, piece).size() == 1) continue;
    EXPECT_EQ(mean_decimal(board, piece, 50, 30, model, Context().with_method("moments")).str(),
              to_decimal(exact, 30).str());
  }
}

// The value is from an independent computation, which took the mean at n = 1.2e14.
TEST(RiderExpansion, HasTheNightridersFirstCoefficient) {
  const std::vector<ExpansionTerm> series = expansion(CubeFamily(2), Piece::parse("nightrider"), 1);
  ASSERT_EQ(series.size(), 2);
  EXPECT_NEAR(enclose(series[1].coefficient, 64).midpoint(), 0.175481246171, 1e-12);
}

// At these sides, a coefficient that was wrong in its tenth digit would leave far too much.
TEST(RiderExpansion, TheErrorFallsAtThePredictedRateInEveryModel) {
  Chooser choose(4);
  for (int trial = 0; trial < 16; ++trial) {
    const int k = trial < 14 ? 2 : 3;
    const CubeFamily boards = choose.family(k, 4 - k, {"1", "1/2", "2/3"});
    const Piece piece = choose.piece({{"bishop", "nightrider", "rider:2:2", "rider:2"},
                                      {"", "rook", "rider:3:3"},
                                      {"", "", "king", "leaper:1:3"}});
    const Model model = choose.model();
    const int terms = k == 2 ? 3 + trial % 2 : 2;
    const std::vector<ExpansionTerm> series = expansion(boards, piece, terms, model);
    const Integer n = power(10, 20) + 7 * trial;
    Interval rest(
        value_of(mean_decimal(boards.board(n), piece, boards.piece_count(piece, n), 130, model).str()),
        ample_bits);
    for (const auto& [order, n_class, coefficient] : series) {
      if (n_class.contains(n)) rest -= enclose(coefficient, ample_bits) /= power(n, order);
    }
    EXPECT_LT(std::abs((rest *= power(n, terms + 1)).midpoint()), 1e6) << describe(boards, piece);
  }
}

TEST(RiderTransform, DoesNotDependOnThreads) {
  const auto summary = [](int threads) {
    const Transform transform =
        rider_transform(boxes({1, 2}), Piece::parse("nightrider+bishop"), 4, Context().with_threads(threads));
    std::vector<std::pair<std::vector<std::vector<Rational>>, double>> terms;
    terms.reserve(transform.terms.size());
    for (const TransformTerm& term : transform.terms) terms.emplace_back(term.series, term.bound.midpoint());
    return terms;
  };
  EXPECT_TRUE(summary(1) == summary(3));
}

TEST(RiderTransform, RefusesWhatItCannotDo) {
  const auto attempt = [](const CubeFamily& boards, const char* name) {
    return [=] { rider_transform(boards, Piece::parse(name), 6); };
  };
  EXPECT_TRUE(mentions(message_of<InputError>(attempt(CubeFamily(2), "knight")), "riders on boxes"));
  EXPECT_TRUE(
      mentions(message_of<InputError>(attempt(CubeFamily(3), "hyper-rook+unicorn")), "riders on boxes"));
  EXPECT_TRUE(mentions(message_of<TooLargeError>(attempt(CubeFamily(9), "nightrider")), "too many parts"));
  EXPECT_THROW(attempt(CubeFamily(2), "rider:9999:10000")(), TooLargeError);
}

}  // namespace
}  // namespace safesquares::testing
