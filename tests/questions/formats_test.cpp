// JSON, b-files, preset columns, and the formats that are only named.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <clocale>
#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "questions/sheets/sheet.hpp"
#include "support/program.hpp"
#include "support/verdicts.hpp"

namespace safesquares::claims {
namespace {

using Cases = std::initializer_list<std::pair<std::string_view, std::string_view>>;

/// Each row as its line and its fields, or else the errors.
std::string rows_of(std::string_view file, const std::string& piece = "",
                    const std::vector<std::string_view>& kept = {}) {
  ErrorList errors("file");
  ByColumn<std::string> preset;
  preset[Column::piece] = piece;
  std::string text;
  for (const ClaimRow& row : read_rows(file, {{kept, {}, {}}, preset}, errors, {}).rows) {
    text += std::to_string(row.place.line) + ":";
    for (const std::string& field : row.fields.values) text += field.empty() ? "" : " " + field;
    for (const auto& [name, field] : row.others) text += fmt::format(" {}={}", name, field.text);
    text += ";";
  }
  try {
    errors.throw_if_any();
  } catch (const InputError& error) {
    return error.what();
  }
  return text;
}

void expect_rows(Cases cases, const std::string& piece = "") {
  for (const auto& [file, start] : cases)
    EXPECT_EQ(rows_of(file, piece).substr(0, start.size()), start) << file;
}

TEST(Formats, JsonKeepsEveryDigitAndItsLines) {
  expect_rows({
      {"{\"format_version\": 1, \"rows\": [\n{\"piece\": \"rook\", \"n\": \"3\", \"exact\": null, "
       "\"decimal\": 0.0480},\n\n"
       "{\"Value\": 123456789012345678901234567890,\n\"piece\": \"king\", \"note\": {\"k\": [3]}}\n], "
       "\"by\": [1]}",
       "2: rook 3 0.0480;4: king 123456789012345678901234567890;"},
      {R"([{"piece": "rook", "n": 3, "value": -1e-400}])", "1: rook 3 -1e-400;"},
      {"{\"piece\": \"rook\", \"value\": 1}\n{\"rows\": [{\"piece\": \"king\", \"value\": \"0,5\"}]}\n",
       "1: rook 1;2: king 0.5;"},
      {"{\"title\": 1}\npiece,value\nrook,1", "3: rook 1;"},
  });
}

TEST(Formats, JsonNeverPassesOverAField) {
  expect_rows({
      {R"({"k": 3, "rows": [{"piece": "rook", "value": 1}]})",
       "file, line 1: a column of claims stands beside"},
      {R"({"rows": [{"piece": "rook", "value": 1}], "k": 3})",
       "file, line 1: a column of claims stands beside"},
      {R"([{"piece": "rook", "value": 1, "torus": true}])",
       "file, line 1, column 3: 'torus' is not a column"},
      {R"([{"piece": "rook", "value": 1, "value": 2}])", "file, line 1, column 3: 'value' names two"},
      {R"([{"piece": "rook", "n": [3, 4], "value": 1}])", "1: rook [...] 1;"},
      {"[{\"piece\": \"rook\", \"value\": 1},\n{\"piece\": \"rook\"}]",
       "file, line 2: there is no column with a claim"},
      {"[{\"piece\": \"rook\",\n\"value\": 1/2}]", "file, line 2: this is not valid JSON"},
      {R"([{"piece": "rook", "value": 1e999}])", "file, line 1: '1e999' is too large"},
      {R"([["rook", 3]])", "file, line 1: a row must be an object"},
      {R"({"rows": []})", "file, line 1: there are no claims"},
  });
}

TEST(Formats, ABfileHasTheColumnsNAndValue) {
  expect_rows({{"# Two queens\n\n3 8\r\n 4\t44 # sure\n", "3: queen 3 8;4: queen 4 44;"},
               {"3 8\n4 44 140\n", "file, line 2: a line of a b-file"}},
              "queen");
  expect_rows({{"3 8\n", "file, line 1: there is no column 'piece'"}});
}

TEST(Formats, TheBfilesOfTheOeisAreRead) {
  // A000170 starts with the empty board.
  const CheckOptions queens{.set = {{"quantity", "peaceful"}, {"piece", "queen"}}};
  for (const std::string comment : {"", "# n, value\n", "# n;value\n"}) {
    const std::vector<CheckedClaim> terms = check_with(comment + "0 1\n1 1\n2 0\n3 0\n4 3\n", queens);
    ASSERT_EQ(terms.size(), 5U) << comment;
    EXPECT_EQ(terms[0].verdict, ClaimVerdict::skipped);
    EXPECT_EQ(terms[1].verdict, ClaimVerdict::holds);
    EXPECT_EQ(terms[4].verdict, ClaimVerdict::fails);
  }
}

TEST(Formats, JsonMayHaveComments) {
  expect_rows(
      {{"# rooks\n[{\"piece\": \"rook\",\n  // exact\n\"value\": 1}]\n// end\n", "2: rook 1;"},
       {"/* rooks */ [{\"piece\": \"rook\", // a line piece\n\"value\": 1}]", "1: rook 1;"},
       {"Rooks\n{\"rows\": [{\"piece\": \"rook\", \"value\": 1}]}", "file, line 2: text stands above"}});
}

// NOLINTBEGIN(concurrency-mt-unsafe): each test has a process of its own, and this one starts no thread.
TEST(Formats, JsonIsReadAlikeInEveryLocale) {
  const testing::Workspace here;
  ASSERT_EQ(here.run("localedef -i de_DE -f ISO-8859-1 ./de_DE").exit_code, 0);
  ::setenv("LOCPATH", here.path().c_str(), 1);
  ASSERT_NE(std::setlocale(LC_NUMERIC, "de_DE"), nullptr);
  ASSERT_STREQ(std::localeconv()->decimal_point, ",");
  const std::string rows = rows_of(R"([{"piece": "rook", "value": 1.254, "decimal": -1.5e-3}])");
  static_cast<void>(std::setlocale(LC_NUMERIC, "C"));
  ::unsetenv("LOCPATH");
  EXPECT_EQ(rows, "1: rook 1.254 -1.5e-3;");
}
// NOLINTEND(concurrency-mt-unsafe)

TEST(Formats, AFormulaMayHaveAnUnquotedComma) {
  EXPECT_EQ(testing::verdicts("quantity,piece,p,from,formula\npeaceful,queen,2,1,C(n,3)(3n-1)\n"), "h");
}

TEST(Formats, APresetColumnFillsOnlyWhatTheFileLacks) {
  expect_rows({{"n;value;how\n3;0,5;exact\n", "2: queen 3 0.5;"},
               {R"([{"n": 3, "value": 8}])", "1: queen 3 8;"},
               {"2,0\nn,value\n3,8\n", "file, line 1: this looks like a claim above the header"},
               {"n,piece,value\n3,queen,8\n", "file, line 1, column 2: the file has the column 'piece'"}},
              "queen");
}

TEST(Formats, AKeptColumnMayStandForTheClaim) {
  const std::vector<std::string_view> kept{"placements", "proven"};
  EXPECT_EQ(rows_of("piece,n,placements,proven\nrook,3,6,no\n", "", kept),
            "2: rook 3 placements=6 proven=no;");
  EXPECT_EQ(rows_of(R"([{"piece": "rook", "proven": false}])", "", kept), "1: rook proven=no;");
}

TEST(Formats, AValueIsRecomputedWhateverItsRowSaysOfItsProof) {
  EXPECT_EQ(testing::verdicts("piece,n,value,proven\nrook,3,1/21,no\nrook,3,1/22,yes\nrook,3,1/22,no\n"),
            "hff");
}

TEST(Formats, TheProgramsOwnOutputIsReadOrNamed) {
  for (const auto& [format, expected] :
       Cases{{"json", "2: limit line-rook 2 1 paper 0 all exp(-2) 0.14;"},
             {"markdown", "3: limit line-rook 2 1 paper 0 all exp(-2) 0.14;"},
             {"text", "file, line 1: this is text in aligned columns"},
             {"latex", "file: this is LaTeX"},
             {"gp", "file: this is a vector for GP"}}) {
    const std::string output =
        testing::Workspace().run(fmt::format("safesquares limit rook --digits 2 --format {}", format)).out;
    expect_rows({{output, expected}});
  }
}

}  // namespace
}  // namespace safesquares::claims
