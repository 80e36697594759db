#include "limits/cubature/hyper_limit.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <stop_token>

#include "base/value.hpp"
#include "limits/cubature_definition.hpp"
#include "safesquares/errors.hpp"
#include "support/reference.hpp"

namespace safesquares {
namespace {

cubature::Slices cube(int k) { return cubature::Slices::of_hyper_bishop(std::vector<Integer>(k, 1)); }

Interval hyper_limit(int k, const Rational& d, int digits, const Context& context = {}) {
  return plan_slices_limit(cube(k), d, digits).run(context);
}

void expect_tight_around(const Interval& enclosure, int digits, const Interval& truth) {
  EXPECT_NE(mpfi_is_inside(truth.get(), enclosure.get()), 0) << digits;
  Interval excess = (enclosure - enclosure) / truth;
  excess *= power(10, digits + 2);
  EXPECT_LT(mpfr_cmp_ui(excess.upper(), 1), 0) << digits;
}

/// The midpoint rule on (2m)^k boxes, which knows nothing of simplices. It visits the sorted points.
class MidpointTwin {
 public:
  MidpointTwin(int k, double d, int m) : k_(k), d_(d), m_(m) {
    for (int x = 0; x < 2 * m * k; ++x) densities_.push_back(testing::spline_density(k, x / (4.0 * m)));
  }

  double mean(std::vector<int> point = {}, int run = 0) const {
    if (std::ssize(point) == k_) {
      double g = 0;
      for (const int x : testing::signed_sums(point)) g += densities_[std::abs(x)];
      return std::exp(-d_ * g);
    }
    const int previous = point.empty() ? 1 : point.back();
    double sum = 0;
    for (point.push_back(previous); point.back() < 2 * m_; point.back() += 2) {
      const int equals = point.back() == previous ? run + 1 : 1;
      sum += mean(point, equals) / equals;
    }
    return sum * static_cast<double>(point.size()) / m_;
  }

 private:
  int k_;
  double d_;
  int m_;
  std::vector<double> densities_;
};

TEST(HyperLimit, IsTheBishopsClosedFormInThePlane) {
  for (const Rational& d :
       {Rational(1), fraction(1, 2), fraction(22, 7), fraction(1, power(10, 40)), Rational(150)}) {
    // g = 2 - r on the square ring max |2u| = r, whose density is 2r.
    const ClosedForm form({{2 / d - 2 / (d * d), -d}, {2 / (d * d), -2 * d}});
    for (const int digits : {1, 2, 5, 11, 14, 17, 30, 36, 120}) {
      expect_tight_around(hyper_limit(2, d, digits), digits, enclose(form, 1000));
    }
  }
  expect_tight_around(hyper_limit(2, 1, 250), 250, enclose(Rational(2) * ClosedForm::exp(-2), 1500));
}

TEST(HyperLimit, MatchesTheReferenceDigits) {
  int rows = 0;
  for (const testing::ReferenceRow& row : testing::reference_rows("limits.csv")) {
    const std::string& value = row.at("value");
    if (row.at("piece") != "hyper-bishop" || !value.starts_with("0.")) continue;
    const Integer scale = power(10, value.size() - 2);
    const Interval scaled =
        hyper_limit(std::stoi(row.at("k")), 1, static_cast<int>(value.size())) * Interval(scale, 200);
    EXPECT_LT(std::abs((scaled - Interval(*parse_integer(value.substr(2)), 200)).midpoint()), 1) << value;
    ++rows;
  }
  EXPECT_EQ(rows, 2);
}

TEST(HyperLimit, AgreesWithTheMidpointRule) {
  struct Case {
    int k;
    Rational d;
    int m;
    double tolerance;
  };
  for (const auto& [k, d, m, tolerance] :
       {Case{3, 1, 24, 1e-7}, Case{3, fraction(7, 2), 24, 2e-6}, Case{4, 1, 12, 1e-6}, Case{5, 1, 7, 3e-5},
        Case{6, fraction(1, 3), 5, 1e-5}}) {
    const double density = mpq_get_d(raw(d));
    const double twin = (4 * MidpointTwin(k, density, 2 * m).mean() - MidpointTwin(k, density, m).mean()) / 3;
    EXPECT_NEAR(twin / hyper_limit(k, d, 6).midpoint(), 1, tolerance) << k;
  }
}

// The limit is 1 - d x the mean of g, within d^2 max(g)^2. That pins 40 digits of the whole computation.
TEST(HyperLimit, FollowsTheMeanExponentAtLowDensity) {
  const Rational d = fraction(1, power(10, 50));
  for (int k = 3; k <= 6; ++k) {
    const Rational mean = testing::spline_density(2 * k, Rational(0)) * (1 << (k - 1));
    const Interval gap = abs(hyper_limit(k, d, 90) - Interval(Rational(1 - d * mean), 400));
    EXPECT_LT(mpfr_cmp_d(gap.upper(), 1e-90), 0) << k;
  }
}

TEST(HyperLimit, CoarseEnclosuresHoldAFineOne) {
  for (const auto& [k, d] : std::vector<std::pair<int, Rational>>{
           {3, 1}, {3, fraction(1, 1000)}, {3, 40}, {4, 1}, {4, fraction(17, 3)}, {5, fraction(1, 2)}}) {
    const Interval truth = hyper_limit(k, d, k == 5 ? 16 : 30);
    for (const int digits : {1, 3, 6, 10}) expect_tight_around(hyper_limit(k, d, digits), digits, truth);
  }
}

TEST(HyperLimit, IsTheSameForAnyNumberOfThreads) {
  for (const auto& [k, digits] : {std::pair{3, 50}, std::pair{5, 8}}) {
    const Interval alone = hyper_limit(k, 1, digits, Context().with_threads(1));
    const Interval shared = hyper_limit(k, 1, digits, Context().with_threads(4));
    EXPECT_EQ(mpfr_cmp(alone.lower(), shared.lower()), 0);
    EXPECT_EQ(mpfr_cmp(alone.upper(), shared.upper()), 0);
  }
}

TEST(HyperLimit, RefusesWhatIsOutOfReach) {
  EXPECT_THROW(hyper_limit(8, 1, 5), TooLargeError);
  for (const Plan<Interval>& plan :
       {plan_slices_limit(cube(3), 1'000'000, 5), plan_slices_limit(cube(3), Rational(power(10, 400)), 5),
        plan_slices_limit(cube(7), 1, 2'000'000'000)}) {
    EXPECT_FALSE(affordable(plan.cost, Context().with_threads(2)));
  }
  for (int k = 2; k <= 7; ++k) {
    const auto [quick, most] = slices_digits(cube(k));
    EXPECT_GT(quick, 0);
    EXPECT_GT(most, quick);
    EXPECT_LT(plan_slices_limit(cube(k), 1, most).cost.seconds, 300) << k;
  }
  EXPECT_EQ(slices_digits(cube(8)), std::pair(0, 0));
}

TEST(HyperLimit, ObeysAStopRequest) {
  std::stop_source source;
  source.request_stop();
  EXPECT_THROW(hyper_limit(6, 1, 20, Context().with_stop_token(source.get_token())), Interrupted);
}

}  // namespace
}  // namespace safesquares
