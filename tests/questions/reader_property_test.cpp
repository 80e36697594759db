#include <algorithm>
#include <array>
#include <filesystem>
#include <vector>

#include "app/checking/claims_file.hpp"
#include "base/integers.hpp"
#include "support/reader_invariants.hpp"
#include "support/seeded_property.hpp"
#include "support/verdicts.hpp"

namespace safesquares {
namespace {

int any_below(int bound) { return testing::any_between(0, bound); }

using testing::any_among;

/// A way to save a table of four columns.
struct Dialect {
  std::string line(const std::array<std::string, 4>& fields) const {
    std::string text;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      std::string field = fields[(first_column + i) % fields.size()];
      if (decimal_commas) std::replace(field.begin(), field.end(), '.', ',');
      const std::string quote = field.find(delimiter) != std::string::npos || any_below(3) == 0 ? "\"" : "";
      text.append(any_below(3) == 0 ? " " : "").append(quote).append(field).append(quote) += delimiter;
    }
    return text + "note" + line_end +
           any_among(std::array<std::string, 3>{"", line_end, "# a, b" + line_end});
  }

  char delimiter = any_among(std::string_view(",;\t"));
  std::string line_end = any_among(std::array{"\n", "\r\n", "\r"});
  bool decimal_commas = any_below(2) == 0;
  std::size_t first_column = static_cast<std::size_t>(any_below(4));
};

/// A row about p rooks on n x n, which leave C((n-1)^2, p)/C(n^2, p) safe, and whether it is true.
std::pair<std::array<std::string, 4>, bool> random_rook_claim() {
  const int n = 2 + any_below(8);
  const int p = 1 + any_below(n * n);
  const Rational truth = fraction(binomial((n - 1) * (n - 1), p), binomial(n * n, p));
  const int offset = any_below(5) - 1;
  std::array<std::string, 4> row{"rook", std::to_string(n), std::to_string(p), ""};
  if (any_below(2) == 0) {
    row[3] = to_text(Integer(numerator(truth) + offset)) + "/" + to_text(denominator(truth));
    return {row, offset == 0};
  }
  const int places = 1 + any_below(30);
  const Rational units = truth * power(10, places);
  const Integer claimed = std::max<Integer>(0, floor_of(units) + offset);
  row[3] = "0." + to_text(claimed) + "E" + std::to_string(static_cast<int>(to_text(claimed).size()) - places);
  if (claimed == 0) return {row, truth == 0};
  return {row, claimed == floor_of(units) || claimed == floor_of(units + fraction(1, 2))};
}

TEST(ReaderProperty, AVerdictIsRightHoweverTheFileWasSaved) {
  testing::expect_property(300, [] {
    const Dialect dialect;
    std::string file = any_among(std::array{"", "\ufeff", "Rooks; a table, 2026\n"});
    file += dialect.line({"Piece", "n", "P", "value"});
    std::string expected;
    for (int rows = 1 + any_below(6); rows > 0; --rows) {
      const auto [row, holds] = random_rook_claim();
      file += dialect.line(row);
      expected += holds ? 'h' : 'f';
    }
    SCOPED_TRACE(file);
    ASSERT_TRUE(testing::verdicts(file) == expected);
  });
}

TEST(ReaderProperty, ADamagedFileGivesClaimsOrProblems) {
  std::vector<std::string> seeds;
  for (const auto& entry : std::filesystem::directory_iterator("tests/fuzz/reader_seeds")) {
    seeds.push_back(claims::read_input(entry.path().string(), {}));
  }
  std::sort(seeds.begin(), seeds.end());
  ASSERT_FALSE(seeds.empty());
  testing::expect_property(1500, [&] {
    std::string bytes = any_among(seeds);
    for (int changes = any_below(4); changes > 0; --changes) {
      const auto at = static_cast<std::size_t>(any_below(static_cast<int>(bytes.size())));
      const char byte =
          any_below(2) == 0 ? any_among(std::string_view(",;\"\n#(0 ")) : static_cast<char>(any_below(256));
      bytes.replace(at, static_cast<std::size_t>(any_below(3)), 1, byte);
    }
    SCOPED_TRACE(bytes);
    testing::check_reader_invariants(bytes);
  });
}

}  // namespace
}  // namespace safesquares
