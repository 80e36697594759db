// The exact bytes of each format. tests/trials gives them to their real readers.
#include <gtest/gtest.h>

#include <sstream>

#include "app/output/writer.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

Table table_of(const std::vector<std::string>& columns, const std::vector<Row>& rows) {
  Table table;
  table.begin(columns);
  for (const Row& row : rows) table.row(row);
  return table;
}

ClosedForm bishop_limit() { return ClosedForm({{Rational(-2) / 3, -3}, {3, -4}, {Rational(-1) / 3, -6}}); }

Table every_kind() {
  return table_of({"n", "the_name", "exact", "decimal"},
                  {{Field::integer(8), Field::text("a,b"), Field::fraction(Rational(-5) / 21),
                    Field::decimal({true, "125", -9})},
                   {Field::integer(10), Field::text("c"), Field::closed_form(bishop_limit()), Field()}});
}

bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

std::string echoed(const std::string& text, Format format) {
  return to_string(table_of({"c"}, {{Field::echo(text)}}), format);
}

TEST(Writers, Text) {
  EXPECT_EQ(to_string(every_kind()),
            " n  the_name  exact                      decimal\n"
            " 8  a,b       -5/21                      -1.25e-9\n"
            "10  c         (-1 + 9e^2 - 2e^3)/(3e^6)\n");
}

TEST(Writers, ASeriesIsWrittenAsItsRowsAre) {
  const auto field = [](std::size_t row, std::size_t index) {
    if (index == 1) return row % 2 == 0 ? Field() : Field::echo("=1,2");
    return Field::integer(pow(Integer(-1000), static_cast<unsigned>(row)));
  };
  const std::optional<std::size_t> fixed;
  for (const RowSeries& series :
       {RowSeries{{Field::text("a,b"), {}, {}, {}}, {fixed, 1, 0, fixed}, field, 2, 9},
        RowSeries{{Field()}, {1}, field, 0, 3}, RowSeries{{Field::integer(4)}, {fixed}, field, 0, 2}}) {
    Table table;
    std::ostringstream out;
    const std::unique_ptr<TableSink> writer = make_writer(Format::csv, out);
    for (TableSink* sink : {static_cast<TableSink*>(&table), writer.get()}) {
      sink->begin(std::vector<std::string>(series.pattern.size(), "c"));
      send_rows(series, *sink);
    }
    EXPECT_EQ(table.rows().size(), series.end - series.first);
    EXPECT_EQ(out.str(), to_string(table, Format::csv));
  }
}

TEST(Writers, Csv) {
  EXPECT_EQ(
      to_string(every_kind(), Format::csv),
      "n,the_name,exact,decimal\n8,\"a,b\",-5/21,-1.25e-9\n10,c,-2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6),\n");
}

TEST(Writers, Json) {
  EXPECT_EQ(to_string(every_kind(), Format::json), R"json({"format_version": 1, "rows": [
  {"n": "8", "the_name": "a,b", "exact": "-5/21", "decimal": "-1.25e-9"},
  {"n": "10", "the_name": "c", "exact": "-2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6)", "decimal": null}
]}
)json");
}

TEST(Writers, Markdown) {
  EXPECT_EQ(to_string(every_kind(), Format::markdown),
            "| n | the_name | exact | decimal |\n|---|---|---|---|\n| 8 | a,b | -5/21 | -1.25e-9 |\n"
            "| 10 | c | `-2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6)` |  |\n");
}

TEST(Writers, Gp) {
  EXPECT_EQ(to_string(every_kind(), Format::gp),
            "{[ /* n, the_name, exact, decimal */\n  [8, \"a,b\", -5/21, -1.25e-9],\n"
            "  [10, \"c\", -2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6), \"\"]\n]}\n");
}

TEST(Writers, Latex) {
  const std::string latex = to_string(every_kind(), Format::latex);
  for (const char* part : {R"($n$ & the\_name & exact)", R"($-\frac{5}{21}$ & $-1.25 \times 10^{-9}$)",
                           R"($\frac{-1 + 9e^{2} - 2e^{3}}{3e^{6}}$)", R"(\bottomrule)"})
    EXPECT_TRUE(contains(latex, part)) << part << " in " << latex;
}

TEST(Writers, LatexKeepsEveryDigitOfALongFraction) {
  const Field field = Field::fraction(Rational(pow(Integer(3), 500)) / pow(Integer(7), 400));
  const std::string latex = to_string(table_of({"exact"}, {{field}}), Format::latex);
  std::string below = latex.substr(latex.find("nobreak"));
  std::erase_if(below, [](char c) { return c != '/' && (c < '0' || c > '9'); });
  EXPECT_EQ(below, field.str());
}

TEST(Writers, ClosedFormsReadAsInThePaper) {
  EXPECT_EQ(to_plain_text(Rational(2) * ClosedForm::exp(-2)), "2/e^2");
  EXPECT_EQ(to_plain_text(ClosedForm::exp(Rational(-1) / 2)), "1/e^(1/2)");
  EXPECT_EQ(to_plain_text(ClosedForm({{7, -1}, {-20, -2}})), "(-20 + 7e)/e^2");
  EXPECT_EQ(to_latex(Rational(-4) / 3 * ClosedForm::exp(-2)), R"(-\frac{4}{3e^{2}})");
}

TEST(Writers, OnlyATerminalShortensAndNeverALoneRow) {
  const Row row{Field::fraction(Rational(1) / pow(Integer(10), 40))};
  const auto on_terminal = [](const Table& table) {
    std::ostringstream out;
    table.send_to(*text_writer(out, /*shorten=*/true));
    return out.str();
  };
  EXPECT_EQ(on_terminal(table_of({"x"}, {row})), "x\n" + row[0].str() + "\n");
  EXPECT_EQ(on_terminal(table_of({"x"}, {row, row})),
            "x\n1/100000..[41 digits]..000000\n1/100000..[41 digits]..000000\n");
  EXPECT_EQ(to_string(table_of({"x"}, {row, row})), "x\n" + row[0].str() + "\n" + row[0].str() + "\n");
}

TEST(Writers, ASpreadsheetRunsNoEchoAndComputedColumnsAreUntouched) {
  for (const std::string formula : {"=1+1", "+1", "-1", "@SUM(A1)", " =1"})
    EXPECT_EQ(echoed(formula, Format::csv), "c\n'" + formula + "\n");
  EXPECT_EQ(echoed("a;=1\"", Format::csv), "c\n\"a;=1\"\"\"\n");
  EXPECT_EQ(to_string(table_of({"a", "b"}, {{Field::text("-1 at n = 2"), Field::integer(-1)}}), Format::csv),
            "a,b\n-1 at n = 2,-1\n");
}

TEST(Writers, EchoesStayText) {
  EXPECT_TRUE(
      contains(echoed(R"(\input{x} 5% & $)", Format::latex), R"(\textbackslash{}input\{x\} 5\% \& \$)"));
  EXPECT_TRUE(contains(echoed("<b>[a](b)|*\n", Format::markdown), R"(| &lt;b&gt;\[a\](b)\|\*  |)"));
  EXPECT_TRUE(contains(echoed("\"\\\n\xff", Format::json), R"("\"\\\n\ufffd")"));
  EXPECT_TRUE(contains(echoed("\"]; quit \\", Format::gp), R"(["\"]; quit \\"])"));
  EXPECT_EQ(echoed("a\033[2J\rb", Format::text), "c\na [2J b\n");
}

TEST(Writers, ABfileNeedsConsecutiveSidesAndWholeValues) {
  const auto bfile = [](const Field& n, const Field& value) {
    return to_string(table_of({"n", "a"}, {{Field::integer(4), Field::integer(-7)}, {n, value}}),
                     Format::bfile);
  };
  const Field five = Field::integer(5);
  EXPECT_EQ(bfile(five, five), "4 -7\n5 5\n");
  for (const Field& n : {Field::integer(4), Field::integer(6), Field::text("5x6")})
    EXPECT_THROW(bfile(n, five), InputError);
  for (const Field& value : {Field(), Field::fraction(Rational(1) / 2), Field::decimal({false, "50", 0})})
    EXPECT_THROW(bfile(five, value), InputError);
  EXPECT_THROW(to_string(every_kind(), Format::bfile), InputError);
}

TEST(Writers, AFailedStreamIsAnError) {
  std::ostream broken(nullptr);
  EXPECT_THROW(every_kind().send_to(*make_writer(Format::csv, broken)), IoError);
}

TEST(Writers, TheExtensionNamesTheFormat) {
  EXPECT_EQ(format_of_file("a.b/table.TEX"), Format::latex);
  EXPECT_EQ(format_of_file("table.md"), Format::markdown);
  EXPECT_THROW(format_of_file("a.csv/table"), InputError);
}

TEST(Writers, GpRaisesThePrecisionForALargeRoundedExponent) {
  const auto gp = [](const Rational& exponent) {
    return to_string(table_of({"x"}, {{Field::closed_form(ClosedForm::exp(exponent))}}), Format::gp);
  };
  EXPECT_TRUE(contains(gp(Rational(-100'000'000) / 3), "localprec(default(realprecision) + 17)"));
  EXPECT_TRUE(contains(gp(Rational(-7) / 3), "[exp(-7/3)]"));
}

TEST(Writers, LatexBreaksALongExponentIntoLines) {
  const Field tiny = Field::closed_form(ClosedForm::exp(Rational(1) / pow(Integer(3), 400)));
  std::istringstream latex(to_string(table_of({"x"}, {{tiny}}), Format::latex));
  EXPECT_TRUE(contains(latex.str(), R"(\mathrm{exp}(1/7055079)"));
  for (std::string line; std::getline(latex, line);) EXPECT_LT(line.size(), 90U) << line;
}

}  // namespace
}  // namespace safesquares
