#include <gtest/gtest.h>

#include "app/checking/claims_file.hpp"
#include "base/integers.hpp"
#include "support/reference.hpp"
#include "support/refusal.hpp"
#include "support/verdicts.hpp"

namespace safesquares {
namespace {

using testing::verdicts;

/// `subject` is as "mean,rook,2,3,": the quantity, piece, k, n and p.
std::string claims_about(const std::string& subject, const std::vector<std::string>& values) {
  std::string file = "quantity,piece,k,n,p,value\n";
  for (const std::string& value : values) file.append(subject).append(",").append(value).append("\n");
  return file;
}

std::string verdicts_on(const std::string& subject, const std::vector<std::string>& values) {
  return verdicts(claims_about(subject, values));
}

/// A decimal moved by two units in its last place, or an exact value moved by 10^-200.
std::string altered(const std::string& value, int sign) {
  const auto literal = Expression::parse(value).literal();
  if (!literal || !literal->approximate) return value + (sign > 0 ? " + " : " - ") + "10^-200";
  return to_text(Integer(literal->digits + 2 * sign)) + "e" + std::to_string(literal->exponent);
}

std::string altered_reference(const std::string& name, int sign) {
  std::string header;
  std::string body;
  for (const testing::ReferenceRow& row : testing::reference_rows(name)) {
    header.clear();
    for (const auto& [column, field] : row) {
      header += column + ',';
      body += (column == "exact" || column == "value" ? altered(field, sign) : field) + ',';
    }
    body += '\n';
  }
  return header + '\n' + body;
}

TEST(Verdict, ReferenceValuesHoldUntilTheyAreAltered) {
  for (const std::string name : {"means.csv", "variances.csv", "limits.csv"}) {
    const std::size_t rows = testing::reference_rows(name).size();
    EXPECT_EQ(verdicts(claims::read_input("tests/reference/" + name, {})), std::string(rows, 'h')) << name;
    for (const int sign : {-1, 1})
      EXPECT_EQ(verdicts(altered_reference(name, sign)), std::string(rows, 'f')) << name;
  }
}

TEST(Verdict, TheRegressionTablesAgreeWithTheDefinition) {
  for (const std::string name : {"means", "variances"}) {
    const std::string letters =
        verdicts(claims::read_input("data/tables/" + name + ".csv", {}), Context().with_method("definition"));
    EXPECT_GT(letters.size(), 100U);
    EXPECT_EQ(letters, std::string(letters.size(), 'h'));
  }
}

TEST(Verdict, ADecimalIsRoundedOrCutOff) {
  EXPECT_EQ(verdicts_on("mean,rook,2,3,", {"0.047", "0.048", "4.8%", "5%", "4.76E-02", "0.0", "0.046",
                                           "0.049", "0.0480", "-0.047", "0", "0.047*1"}),
            "hhhhhfffffff");
  // One rook on 2 x 2 leaves exactly 1/4.
  EXPECT_EQ(verdicts_on("mean,rook,2,2,1",
                        {"0.2", "0.3", "0.25000", "0.24", "0.26", "0.24999999999999999999999999"}),
            "hhhfff");
  EXPECT_EQ(verdicts_on("mean,rook,2,2,", {"0.000", "0e-99999999999", "1e-99999999999", "1e99999999999"}),
            "hhff");
  // One rook on 5 x 5 leaves 16/25, which no binary interval pins down.
  EXPECT_EQ(verdicts_on("mean,rook,2,5,1", {"0.64", "0.6400000000", "0.63", "0.6399999999"}), "hhff");
}

TEST(Verdict, AClaimWithNoSignificantDigitIsExact) {
  const std::vector<std::string> zeros{"0.0", "0.000", "0%", "0e3", "-0.0", "0.00..."};
  EXPECT_EQ(verdicts_on("mean,queen,2,4..8,", zeros), "ffffff");
  EXPECT_EQ(verdicts_on("mean,queen,2,3,", zeros), "hhhhhh");
}

TEST(Verdict, ANegativeDecimalIsCutTowardZero) {
  // The coefficient of 1/n for bishops is 7/e - 20/e^2 = -0.13155.
  EXPECT_EQ(verdicts("quantity,piece,order,value\nlimit,bishop,1,-0.131\nlimit,bishop,1,-0.132\nlimit,bishop,"
                     "1,-0.133\nlimit,bishop,1,0.131\n"),
            "hhff");
}

TEST(Verdict, ExactAndDecimalMustBothHold) {
  EXPECT_EQ(
      verdicts("piece,n,exact,decimal\nrook,3,2/42,0.048\nrook,3,1/21,0.049\nrook,3,1/22,0.048\nrook,3,,0\n"),
      "hfff");
}

TEST(Verdict, ClosedFormsAreComparedExactly) {
  EXPECT_EQ(verdicts_on("limit,bishop,2,,",
                        {"2/e^2", "2(e + 1)/(e^3 + e^2)", "2/e^2 + e^-200", "2/e^2 - e^-1000000", "27/100"}),
            "hhfff");
  EXPECT_EQ(verdicts_on("mean,rook,2,3,", {"1/21 + e^-1000000"}), "f");
}

TEST(Verdict, WhatDigitsAloneSupportIsUndecided) {
  EXPECT_EQ(verdicts_on("limit,bishop,2,,", {"2/e^((2^(1/3))^3)", "sqrt(2)/5"}), "uf");
  EXPECT_EQ(verdicts_on("limit,hyper-bishop,3,,", {"1/9", "exp(-2)"}), "ff");
}

TEST(Verdict, AConstantKnownByItsDigitsProvesNoExactValue) {
  const auto to_eight_digits = [](Precision precision) {
    return widened(Interval(fraction(11584046, 100000000), precision),
                   Interval(fraction(1, 200000000), precision));
  };
  Quantity constant = find_quantity("limit");
  constant.reach = [](const Question&) { return DigitLimits{8, 8}; };
  const auto judged = [&](const std::string& value) {
    return claims::judge_answer({claims::ClaimedValue::parse(value)}, constant,
                                {Piece::parse("hyper-bishop"), 3}, Value(Real{to_eight_digits, {}}), {}, {});
  };
  EXPECT_EQ(judged("11584046/100000000").computed(), "0.1158405 (7 digits agree)");
  EXPECT_EQ(judged("0.11584046 + e^-100").verdict, ClaimVerdict::undecided);
  EXPECT_EQ(judged("0.1158404593").verdict, ClaimVerdict::undecided);
  EXPECT_EQ(judged("0.11584").verdict, ClaimVerdict::holds);
  EXPECT_EQ(judged("0.1158404700").verdict, ClaimVerdict::fails);
}

TEST(Verdict, AFractionOutOfReachCanStillBeRefuted) {
  // Rooks tend to 1/e^2 = 0.13533528, with an error of the order of 1/n.
  EXPECT_EQ(verdicts_on("mean,rook,2,1e15,", {"1/7", "1/e^2", "0.1353352", "135335283236612691894/10^21"}),
            "ffhf");
}

TEST(Verdict, AFractionOutOfReachIsNeverProven) {
  // With replacement, p rooks leave (1 - 1/n)^(2p), whose logarithm is -2 - 1/n - 2/(3n^2) - ... for p = n.
  const auto claims = check(
      "piece,n,model,value\n"
      "rook,1e15,independent,floor(10^40 exp(-2 - sum(j=1,9,2/(j+1)/n^j)))/10^40\n"
      "rook,1e15,independent,floor(10^140 exp(-2 - sum(j=1,9,2/(j+1)/n^j)))/10^140\n");
  EXPECT_EQ(claims.at(0).verdict, ClaimVerdict::fails);
  EXPECT_EQ(claims.at(1).verdict, ClaimVerdict::undecided);
  EXPECT_NE(claims.at(1).computed.find("too much memory"), std::string::npos);
}

TEST(Verdict, AFormulaIsTriedOverItsRange) {
  EXPECT_EQ(verdicts_on("attackers-corner,hyper-bishop,3,2..40,", {"3(n^2-n)/2+1"}), "h");
  EXPECT_EQ(verdicts_on("mean,rook,2,2..6,0..n", {"binomial((n-1)^2,p)/binomial(n^2,p)"}), "h");
  EXPECT_EQ(verdicts_on("attackers-min,rook,2..5,1..6,", {"k(n-1)+1"}), "h");
  EXPECT_EQ(verdicts_on("attackers-centre,queen,2,1..9:2,", {"4n-3"}), "h");
  // An even board has no cell on both long diagonals.
  const auto claims = check(claims_about("attackers-max,queen,2,5..9,", {"4n-3"}));
  EXPECT_EQ(claims.at(0).verdict, ClaimVerdict::fails);
  EXPECT_EQ(claims.at(0).computed, "20 at n = 6");
}

TEST(Verdict, CellsRingsAndModelsSetTheQuestion) {
  EXPECT_EQ(verdicts("quantity,piece,n,p,model,cell,ring,value\n"
                     "attackers,knight,8,,,1 1,,3\n"
                     "attackers,knight,8,,torus+own-cell-ignored,\"(1, n)\",,8\n"
                     "attackers,bishop,5,,,,0 2,5\n"
                     "cell-safe,king,3x4,2,independent,1 1,,(8/12)^2\n"
                     "mean-covered-count,rook,3x4,1,,,,6\n"
                     "variance-count,rook,3,3,,,,12/49\n"),
            "hhhhhh");
}

TEST(Verdict, AValueMayHaveMillionsOfDigits) {
  const std::string zeros(1'000'000, '0');
  EXPECT_EQ(
      verdicts_on("mean,rook,2,3,", {"1" + zeros + "0/21" + zeros + "0", "1" + zeros + "1/21" + zeros + "0"}),
      "hf");
  EXPECT_EQ(verdicts_on("mean,rook,2,2,1", {"0.25" + zeros + "0", "0.25" + zeros + "1"}), "hf");
}

TEST(Verdict, RefusesWorkThatCannotFinish) {
  const auto too_large = [](const std::string& subject, const std::string& value, std::string_view words) {
    return testing::refuses<TooLargeError>([&] { verdicts_on(subject, {value}); }, words);
  };
  EXPECT_TRUE(too_large("mean,rook,2,3,", "10^10^12", "line 2, column 6"));
  EXPECT_TRUE(too_large("mean,rook,2,1..1e9,", "0", "line 2, column 4"));
  EXPECT_TRUE(too_large("variance,hyper-bishop,5,1000,", "0.1", "line 2"));
  EXPECT_TRUE(too_large("attackers-min,rook,2,1..1e5,", "sum(r=1,1e5,r)", "over this range"));
}

TEST(Verdict, DotsMeanCutOff) {
  EXPECT_EQ(verdicts_on("mean,rook,2,3,", {"0.047...", "0.048...", "0.04762…", "0.0...", "0.048"}), "hfffh");
  EXPECT_EQ(verdicts_on("mean,rook,2,2,1", {"0.25...", "0.2...", "0.3...", "0.24..."}), "hhff");
}

TEST(Verdict, ReadsTheLargestExponents) {
  // 8 x 10^17 / ln 10 = 347435585522601462.1209...
  EXPECT_EQ(verdicts("quantity,piece,d,value\nlimit,rook,4e17,7.57e-347435585522601463\n"
                     "limit,rook,4e17,7.57e-347435585522601462\nlimit,rook,4e17,1e2000000000000000000\n"),
            "hff");
  const std::vector<std::string> extremes{"1e-2000000000000000000", "-1e-2000000000000000000",
                                          "0e-2000000000000000000", "1e2000000000000000000"};
  EXPECT_EQ(verdicts_on("mean,rook,2,3,", extremes), "ffff");
  EXPECT_EQ(verdicts_on("mean,rook,2,2,2", extremes), "ffhf");
}

}  // namespace
}  // namespace safesquares
