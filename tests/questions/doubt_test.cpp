// Claims that are true as their author meant them are not called false without a word.
#include <gtest/gtest.h>

#include <string>

#include "safesquares/check.hpp"
#include "safesquares/errors.hpp"
#include "support/typed_request.hpp"
#include "support/verdicts.hpp"

namespace safesquares::testing {
namespace {

std::string queen_claim(const std::string& value) {
  return "quantity,piece,n,value\nattackers-max,queen,1..20," + value + "\n";
}

TEST(TwoReadings, AClaimThatHoldsUnderTheOtherIsUndecided) {
  const CheckedClaim claim = check(queen_claim("4 n - 1/2 (7 + (-1)^n)")).at(0);
  EXPECT_EQ(claim.verdict, ClaimVerdict::undecided);
  EXPECT_NE(claim.computed.find("1/(2*(7"), std::string::npos) << claim.computed;
  EXPECT_NE(claim.computed.find("1/2*(7"), std::string::npos) << claim.computed;
  EXPECT_EQ(tabulate(typed("value cells rook n=2..5 expect=4/4n^2")).outcome(), Outcome::undecided);
}

TEST(TwoReadings, AClaimThatFailsUnderBothFails) {
  EXPECT_EQ(verdicts(queen_claim("4 n - 1/2 (9 + (-1)^n)")), "f");
  // The other reading holds at n = 1 alone.
  EXPECT_EQ(verdicts(queen_claim("4 n - 1/2 (5 + n)")), "f");
  EXPECT_EQ(verdicts("piece,n,p,value\nrook,2..9,1,(n-1)^2/n n\n"), "h");
}

TEST(Tolerance, WidensApproximateClaimsAlone) {
  const auto judged = [](const std::string& value, const Rational& tolerance) {
    return to_string(check_with("piece,n,value\nrook,3," + value + "\n", {tolerance}).at(0).verdict).front();
  };
  // The mean is 1/21, and 0.05 is off by exactly 1/20 of it.
  EXPECT_EQ(judged("0.0500", Rational(1, 20)), 'h');
  EXPECT_EQ(judged("0.0500", Rational(1, 21)), 'f');
  EXPECT_EQ(judged("-0.0476", Rational(1, 20)), 'f');
  EXPECT_EQ(judged("0.048", Rational(1, 1'000'000)), 'h');
  EXPECT_EQ(judged("1/20", Rational(1, 2)), 'f');
  EXPECT_EQ(judged("1e2000000000000000000", Rational(1, 20)), 'f');
  EXPECT_EQ(judged("1e-2000000000000000000", Rational(1, 20)), 'f');
  EXPECT_EQ(tabulate(typed("mean rook n=1 expect=1e-2000000000000000000 tolerance=1e-9")).outcome(),
            Outcome::failed);
  EXPECT_THROW(judged("0.05", 1), InputError);
  EXPECT_THROW(tabulate(typed("mean rook n=3 tolerance=1e-9")), InputError);
}

TEST(Tolerance, IsNamedWhereItWouldHelp) {
  const std::string nearest_double = "mean rook n=100x100x2 p=300 expect=0.047931510683835526";
  const Table refuted = tabulate(typed(nearest_double));
  ASSERT_EQ(refuted.outcome(), Outcome::failed);
  const std::string& note = refuted.notes().at(0);
  const std::string advised = note.substr(note.find("--tolerance ") + 12);
  EXPECT_EQ(tabulate(typed(nearest_double + " tolerance=" + advised)).outcome(), Outcome::done);
  EXPECT_EQ(tabulate(typed(nearest_double + " decimal-only= tolerance=1e-12")).outcome(), Outcome::done);
  EXPECT_EQ(tabulate(typed("mean rook n=3 expect=0.0480")).notes().at(0).find("--tolerance"),
            std::string::npos);
}

TEST(Hints, SayThatKIsTheDimension) {
  const Table table = tabulate(typed("value attackers-max rook n=8 expect=2k-1"));
  EXPECT_EQ(table.outcome(), Outcome::failed);
  EXPECT_NE(table.notes().at(0).find("k is the dimension"), std::string::npos);
  EXPECT_EQ(tabulate(typed("value attackers-max rook n=8 expect=3k")).notes().at(0).find("dimension"),
            std::string::npos);
}

}  // namespace
}  // namespace safesquares::testing
