// The command `check`, as a user runs it.
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "base/text.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/report.hpp"
#include "safesquares/request.hpp"
#include "support/refusal.hpp"

namespace safesquares {
namespace {

/// A folder is one unit, so the names here are kept from those of its other tests.
namespace check_tests {

/// Reads "mean rook n=3 count".
Request request_of(std::string_view words) {
  const auto parts = split(words, ' ');
  Request request{std::string(parts[0])};
  request.add_word(std::string(parts[1]));
  for (std::size_t i = 2; i < parts.size(); ++i) {
    const auto option = split(parts[i], '=');
    request.set(std::string(option[0]), option.size() > 1 ? std::string(option[1]) : "");
  }
  return request;
}

Table checked(const std::string& contents) {
  const auto path =
      std::filesystem::temp_directory_path() / fmt::format("safesquares-claims-{}.csv", getpid());
  std::ofstream(path) << contents;
  Table table = tabulate(Request("check").add_word(path.string()));
  std::filesystem::remove(path);
  return table;
}

Outcome expecting(std::string_view words, const std::string& value) {
  return tabulate(request_of(words).set("expect", value)).outcome();
}

TEST(CheckCommand, GivesARowForEachClaim) {
  EXPECT_EQ(to_string(checked("piece,n,value\nrook,3,1/21\n\nrook,2..4,0\n"), Format::csv),
            "line,claim,verdict,computed\n"
            "2,\"mean of line-rook, n=3: 1/21\",holds,1/21\n"
            "4,\"mean of line-rook, n=2..4: 0\",fails,1/21 at n = 3\n");
}

TEST(CheckCommand, TheWorstVerdictIsTheOutcome) {
  const std::string holding = "piece,n,value\nrook,3,1/21\n";
  const std::string undecided = "rook,3,(2^(1/3))^3/42\n";
  EXPECT_EQ(checked(holding).outcome(), Outcome::done);
  EXPECT_EQ(checked(holding + undecided).outcome(), Outcome::undecided);
  EXPECT_EQ(checked(holding + "rook,3,0\n" + undecided).outcome(), Outcome::failed);
}

TEST(CheckCommand, WhateverTheCommandsWriteHolds) {
  for (const std::string_view words : {
           "mean all k=2,3 n=1..5",
           "mean all n=2..9 count digits=1",
           "mean all n=2..30:7 count covered digits=4 decimal-only",
           "mean all n=2..4 p=0..3 covered placement=independent own-cell=ignored torus",
           "mean all k=2,3 n=1..4 by=ring",
           "mean king,knight,unicorn,leaper:1:3,rider:2,queen+nightrider n=3x5x3 p=0,7 by=ring",
           "mean knight,bishop n=2x3 p=2 by=cell torus decimal-only",
           "mean queen k=3 n=5 cell=3,3,5 d=1/2",
           "mean queen n=4 p=0..16 columns=piece,n,p,numerator,denominator",
           "mean line-bishop k=3 n=1e18 decimal-only digits=50",
           "mean bishop n=3000",
           "variance all k=2,3 n=1..3",
           "variance king,queen+knight n=4x5 p=0..3 torus count decimal-only digits=3",
           "limit all k=2,3 d=0,1/2,3",
           "limit rook,bishop k=2,3 terms=3 d=1,2/3 own-cell=ignored",
           "limit all,nightrider torus decimal-only",
           "limit line-bishop k=30",
       }) {
    const Table written = tabulate(request_of(words));
    const Table table = checked(to_string(written, Format::csv));
    EXPECT_EQ(table.outcome(), Outcome::done) << words;
    EXPECT_EQ(table.rows().size(), written.rows().size()) << words;
    EXPECT_TRUE(table.notes().empty()) << words;
  }
}

TEST(CheckCommand, NoEchoStartsAFormulaAndNoComputedValueIsAltered) {
  const Table table = checked("quantity,piece,k,value\nlimit,line-bishop,3,=-1+2\n");
  EXPECT_EQ(table.at(0, "claim").kind(), Field::Kind::echo);
  EXPECT_EQ(to_string(table, Format::csv),
            "line,claim,verdict,computed\n"
            "2,\"limit of line-bishop, k=3: -1+2\",fails,-2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6)\n");
}

TEST(CheckCommand, NeedsOneReadableFile) {
  EXPECT_THROW(tabulate(Request("check")), InputError);
  EXPECT_THROW(tabulate(Request("check").add_word("a.csv").add_word("b.csv")), InputError);
  EXPECT_THROW(tabulate(Request("check").add_word("tests/no-such-file.csv")), IoError);
  EXPECT_THROW(tabulate(Request("check").add_word("tests")), IoError);
}

TEST(Expect, IsAClaimAboutEveryRow) {
  EXPECT_EQ(expecting("limit line-bishop k=3", "(−1+9e²−2e³)/3e⁶"), Outcome::done);
  EXPECT_EQ(expecting("limit line-bishop k=3", "(−1+9e²−2e³)/3e⁶ + e^-200"), Outcome::failed);
  EXPECT_EQ(expecting("limit rook k=2,3 d=1/2,2", "exp(-kd)"), Outcome::done);
  EXPECT_EQ(expecting("variance rook n=3 count", "12/49"), Outcome::done);
  EXPECT_EQ(expecting("mean rook n=3 by=cell columns=cell", "1/21"), Outcome::done);
  EXPECT_EQ(expecting("mean rook n=2..9", "binomial((n-1)^2,p)/binomial(n^k,p)"), Outcome::done);
  EXPECT_EQ(expecting("mean rook n=3..4", "1/21"), Outcome::failed);
  EXPECT_EQ(expecting("mean queen n=4..8", "0.0"), Outcome::failed);
  EXPECT_EQ(expecting("mean rook n=3", "(2^(1/3))^3/42"), Outcome::undecided);
}

TEST(Expect, LooksPastTheDigitsThatAreShown) {
  const std::string_view rooks = "mean rook n=3 decimal-only digits=2";
  EXPECT_EQ(expecting(rooks, "1/21"), Outcome::done);
  EXPECT_EQ(expecting(rooks, "0.047619047"), Outcome::done);
  EXPECT_EQ(expecting(rooks, "0.0480"), Outcome::failed);
  EXPECT_EQ(expecting("mean bishop n=1e18 p=n^2/2 decimal-only", "1e-5"), Outcome::failed);
  EXPECT_EQ(expecting(rooks, "48/1000"), Outcome::failed);
  EXPECT_EQ(expecting("limit hyper-bishop k=3 digits=5", "0.115840459350824884368996332939"), Outcome::done);
}

TEST(Expect, IsReadBeforeAnyWork) {
  EXPECT_TRUE(testing::refuses<InputError>([] { expecting("limit rook", "1/n"); }, "--expect: 'n'"));
  EXPECT_TRUE(testing::refuses<InputError>([] { expecting("limit rook", "(7e-20)/e^2"); }, "ambiguous"));
  EXPECT_THROW(expecting("mean rook n=3", "10^10^12"), TooLargeError);
}

}  // namespace check_tests
}  // namespace
}  // namespace safesquares
