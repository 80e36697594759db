// Three rooks on 3 x 3 leave 1/21 = 0.047619... safe, and four on 4 x 4 leave 9/130 = 0.069230...
#include <gtest/gtest.h>

#include "safesquares/errors.hpp"
#include "support/refusal.hpp"
#include "support/verdicts.hpp"

namespace safesquares {
namespace {

using testing::verdicts;

::testing::AssertionResult is_refused(std::string_view file, std::string_view words) {
  return testing::refuses<InputError>([&] { check(file); }, words);
}

std::string as_utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8U : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8U);
  }
  return bytes;
}

TEST(Reader, ReadsFilesAsPeopleSaveThem) {
  for (const std::string_view file : {
           "piece,n,value\nrook,3,1/21\nrook,4,0.071",
           "\ufeffpiece,n,value\r\nrook,3,1/21\r\nrook,4,0.071\r\n\x1a",
           "piece,n,value\rrook,3,1/21\rrook,4,0.071\r",
           "sep=;\npiece;n;value\nrook;3;4,76E-02\nrook;4;0,071\n;;\n",
           "Value\tPIECE\tN\n4.76 %\tRooks\t3\n0,071\tLine Rook\t4.0\n",
           "Rooks, 2026\n\n# a comment\n piece , n , value\n\n rook , 3 , 1/21 # sure\nrook,4,0.071,\n",
           "piece,n,value,note\nrook,3,1/21\n#rook,3,0\nrook,4,0.071\n",
           "note,piece,n,value\n\"a \"\"b\"\",\nc\",\"rook\",\"3\",\"1/21\"\n,rook,4,'0.071\n",
           "piece,n,k,value\nrook,3,NA,=\"1/21\"\nrook,4,-,7.1e−2\n",
           "# piece,n,value\nrook,3,0.0476...\nrook,4,0.071…\n",
           "piece,n,value\nrook,3,binomial(4,3)/84\nvalue,n,piece\n0.071,4,rook\n",
           "piece,n,numerator,denominator\nrook,3,1,21\nrook,4,9,131\n",
           "| piece | n | value |\n|:--|--:|---|\n| rook | 3 | 1/21 |\n| rook | 4 | 0.071 |\n",
           "piece,n,value,note\nｒｏｏｋ,３,１／２１,a，b\nrook,4,０．０７１,\n",
           "piece,n,value,note\nrook,3,1/(25-4),caf\351\nrook,4,0.071,\n",
       }) {
    EXPECT_EQ(verdicts(file), "hf") << file;
  }
}

std::string verdicts_in(const std::string& encoding, std::string_view file) {
  return verdicts(file, {}, {.encoding = encoding});
}

TEST(Reader, ReadsUtf16ByItsMarkOrItsName) {
  const std::u16string_view text = u"\ufeffpiece\tn\tvalue\r\nrook\t3\t1/(5²−4)\r\nrook\t4\t0.071\r\n";
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(verdicts(as_utf16(text, big_endian)), "hf");
    const std::string unmarked = as_utf16(text.substr(1), big_endian);
    EXPECT_EQ(verdicts_in(big_endian ? "UTF-16BE" : "utf-16le", unmarked), "hf");
    EXPECT_TRUE(is_refused(unmarked, "NUL bytes"));
    EXPECT_TRUE(is_refused(unmarked, "--encoding"));
  }
}

TEST(Reader, NeverGuessesAnEncoding) {
  // The byte \271 is pi in Mac Roman, and a superscript 1 in Windows-1252.
  const std::string_view mac = "piece,n,value\nrook,3,cos(2\271)/21\n";
  EXPECT_EQ(verdicts_in("macintosh", mac), "h");
  EXPECT_EQ(verdicts_in("windows-1252", "piece,n,value\nrook,3,1/(5\262\2264)\n"), "h");
  for (const std::string_view file : {mac, std::string_view("piece\240,n,value\nrook,3,1/21\n"),
                                      std::string_view("piece,n,value,k\240\nrook,3,1/21,3\n"),
                                      std::string_view("piece,n,value\nrook,3,1/2\0321\n")})
    EXPECT_TRUE(is_refused(file, "--encoding")) << file;
  EXPECT_TRUE(testing::refuses<InputError>([&] { verdicts_in("klingon", mac); }, "unknown encoding"));
}

TEST(Reader, PassesOverABadByteOutsideTheClaims) {
  EXPECT_EQ(
      verdicts(
          "Gr\366\337en\npiece,n,value,r\351sum\351\nrook,3,1/(25−4),caf\351\n# \351\nrook,3,1/21 # \351\n"),
      "hh");
}

TEST(Reader, ReadsATableOutOfMarkdown) {
  for (const std::string_view file :
       {"```csv\npiece,n,value\nrook,3,1/21\n```\n",
        "Our table:\n\n~~~\n| piece | n | value |\n|---|---|---|\n| rook | 3 | 1/(3\\*7) |\n~~~\n",
        "| piece | n | value |\n|---|---|---|\n| rook | 3 | \\[n &lt; 4\\]/\\|-21\\| |\n",
        "| piece | n | value |\n|---|---|---|\n| rook | 3 | \\frac{1}{3\\cdot\\!7} |\n",
        "```json\n[{\"piece\": \"rook\", \"n\": 3, \"value\": \"1/21\"}]\n```\n"})
    EXPECT_EQ(verdicts(file), "h") << file;
}

TEST(Reader, CountsLinesAsAnEditorDoes) {
  const auto claims = check("title\r\n\r\npiece,n,value,note\r\nrook,3,0,\"a\r\nb\"\r\n# c\r\nrook,4,0\r\n");
  ASSERT_EQ(claims.size(), 2U);
  EXPECT_EQ(claims[0].line, 4U);
  EXPECT_EQ(claims[1].line, 7U);
}

TEST(Reader, SettlesAThousandsMarkOnlyFromEvidence) {
  // Four rooks leave 16 x 9/130 = 1.1077 cells.
  EXPECT_EQ(verdicts("quantity,piece,n,value\nmean-count,rook,4,1.108\n"), "h");
  EXPECT_EQ(verdicts("quantity;piece;n;value\nmean-count;rook;4;1,108\nmean;rook;3;0,04\n"), "hh");
  EXPECT_TRUE(is_refused("quantity;piece;n;value\nmean-count;rook;4;1,108\n", "ambiguous"));
  // One rook leaves 39^2 cells of 40 x 40.
  EXPECT_EQ(verdicts("quantity,piece,n,p,value\nmean-count,rook,40,1,\"1,521\"\nmean,rook,3,,0.0476\n"),
            "hh");
  EXPECT_EQ(verdicts("goal;piece;n;p;placements\npeaceful;queen;8;2;1,288\n"), "h");
  EXPECT_EQ(verdicts("quantity;piece;n;p;value\npeaceful;queen;8;2;1,288\n"), "h");
  const std::string attackers = "quantity;piece;n;value\nattackers-max;rook;1000;";
  EXPECT_EQ(verdicts(attackers + "1,999\n"), "h");
  EXPECT_EQ(verdicts(attackers + "1,999\nmean;rook;3;0.0476\n"), "hh");
  EXPECT_EQ(verdicts(attackers + "1.999\nmean;rook;3;0,0476\n"), "hh");
  EXPECT_EQ(verdicts(attackers + "1.999\nmean;rook;3;0.0476\n"), "fh");
  EXPECT_TRUE(is_refused(attackers + "1,999\nmean;rook;3;0,0476\n", "ambiguous"));
  EXPECT_TRUE(is_refused(attackers + "5,000\n", "ambiguous"));
  EXPECT_EQ(verdicts("quantity,piece,n,value\nattackers-max,rook,\"1,000,000\",1 999 999\n"), "h");
  EXPECT_TRUE(is_refused("piece\tn\tvalue\nrook\t4\t1,108\n", "ambiguous"));
  EXPECT_TRUE(is_refused("piece;n;value\nrook;4;1.108\nrook;3;0,04\n", "ambiguous"));
  EXPECT_TRUE(is_refused("piece;n;value\nrook;1.200;0\n", "ambiguous"));
  EXPECT_TRUE(is_refused("piece;n;value\nrook;1,200;0\n", "ambiguous"));
}

TEST(Reader, RefusesWhatASpreadsheetHasSpoiled) {
  for (const std::string date :
       {"21-Jan", "Jan-21", "1/21/2026", "2026-01-21 00:00:00", "21.01.26", "21. Mar"}) {
    EXPECT_TRUE(is_refused("piece,n,value\nrook,3," + date,
                           "line 2, column 3 (value): '" + date + "' looks like a date"));
  }
  EXPECT_TRUE(is_refused("piece,n,value\nrook,3,about 0.05", "cannot read"));
  EXPECT_TRUE(is_refused("value,piece,n\n#NAME?,rook,3\n0,rook,2", "error value"));
  EXPECT_TRUE(is_refused("piece,n,value\nrook,1.23457E+11,0.1", "rounded by a spreadsheet"));
}

TEST(Reader, ReportsAllBadRowsAtOnce) {
  const std::string_view file =
      "piece,n,p,value\nrok,3,,0\nrook,0,,0\nrook,3,10,0\nrook,3,,\nrook,3,,0,5\nrook,3,,\"0\nrook,2..4,,1/"
      "(n-3)\n"
      "rook,3,,10^10^12\nrook,3,,1/21...\nrook,3,,(7e-20)/e^2\n";
  for (const std::string_view words :
       {"line 2, column 1 (piece): unknown piece 'rok'", "line 3, column 2 (n)", "line 4, column 3 (p)",
        "line 6, column 5: '5' has no heading", "line 7, column 4: a quote",
        "line 8, column 4 (value): at n = 3", "line 9, column 4", "line 10, column 4",
        "line 11, column 4 (value): '7e-20'"}) {
    EXPECT_TRUE(is_refused(file, words)) << words;
  }
}

TEST(Reader, RefusesAFileWithNoClaims) {
  for (const std::string_view file :
       {"", "\ufeff\n", "piece,n,value\n", "piece,n,value\n# rook,3,0\n,,\n", "a,b\n1,2\n"}) {
    EXPECT_TRUE(is_refused(file, "no claims")) << file;
  }
  EXPECT_TRUE(is_refused("piece,n,value\nrook,3,\nrook,4,NA\n", "no claims"));
  EXPECT_TRUE(is_refused("piece,n,mean\nrook,3,0\n", "no column with a claim"));
  EXPECT_TRUE(is_refused(std::string_view("PK\3\4\24\0\0\0\0\0\0\0", 12), "workbook"));
}

TEST(Reader, NeverPassesOverAClaim) {
  EXPECT_TRUE(is_refused("limit,rook,,1/e\nquantity,piece,n,value\nmean,rook,2,0\n", "above the header"));
  EXPECT_TRUE(is_refused("piece,n,value,note\nrook,2,0,\"\nrook,4,1/2,\"\n", "takes in the claim"));
  EXPECT_TRUE(is_refused("note,piece,n,value\n\",rook,4,1/2\n\",rook,2,0\n", "takes in the claim"));
  EXPECT_TRUE(is_refused("piece,n,exact,decimal\nrook,3,1/21 # sure,0.9\n", "where this comment ends"));
  EXPECT_TRUE(is_refused("piece,n,value,Value\nrook,2,1,0\n", "names two columns"));
}

std::string with_heading(const std::string& heading) {
  return "piece,n,value," + heading + "\nrook,3,1/21,3\n";
}

TEST(Reader, ReadsADecoratedHeading) {
  for (const std::string heading : {"k # the dimension", "$k$", "𝑘", "𝐤", "'k'", "**k**", "`k`", "“k”",
                                    "\\(k\\)", "decimal # rounded, by hand"}) {
    EXPECT_EQ(verdicts(with_heading(heading)), "f") << heading;
  }
  EXPECT_EQ(verdicts("$N$,𝑝𝑖𝑒𝑐𝑒,$n$,value # exact, in the paper's model\n9,rook,3,1/21\n"), "h");
}

TEST(Reader, RefusesAHeadingThatSeemsMeantForAColumn) {
  for (const std::string heading :
       {"dimensions", "dimention", "p (pieces)", "#pieces", "# pieces", "number of pieces", "numPieces",
        "k:", "k'", "\\mathit{k}", "models", "modle", "Own cell", "decimel", "decimal (rounded)", "value2",
        "dims # see note"}) {
    EXPECT_TRUE(is_refused(with_heading(heading), "line 1, column 4")) << heading;
  }
}

TEST(Reader, IgnoresAHarmlessColumn) {
  for (const std::string heading :
       {"notes",  "source", "id",   "#",         "N",          "n^2",        "speed",           "name",
        "author", "date",   "page", "title",     "Unnamed: 0", "model note", "source of value", "número",
        "share",  "time",   "k×n",  "К сведению"}) {
    EXPECT_EQ(verdicts(with_heading(heading)), "h") << heading;
  }
}

TEST(Reader, RefusesAClaimThatIsNoNumber) {
  for (const std::string field :
       {"nan", "NaN", "-nan", "inf", "#", "####", "#N/D", "#n/a", "#Н/Д", "#¡VALOR!"}) {
    EXPECT_TRUE(is_refused("piece,n,exact,decimal\nrook,3,1/21," + field, "line 2, column 4")) << field;
  }
  EXPECT_TRUE(is_refused("piece,n,value,p\nrook,3,1/21,####\n", "error value"));
  EXPECT_EQ(verdicts("piece,n,exact,decimal\n####\nrook,3,1/21,NA\nrook,3,1/21,# none\n"), "hh");
}

TEST(Reader, TellsARowFromAComment) {
  for (const std::string id : {"#2", "\"#2\"", "#b"}) {
    EXPECT_TRUE(
        is_refused("id,piece,n,value\n1,rook,3,1/21\n" + id + ",rook,3,1/22\n", "claim or a comment"));
  }
  EXPECT_TRUE(is_refused("value,piece,n\n1/21,rook,3\n####,rook,3\n", "claim or a comment"));
  EXPECT_EQ(verdicts("id,piece,n,value\n1,rook,3,1/21\n# 2,rook,3,1/22\n#note\n"), "h");
  EXPECT_EQ(verdicts("value,piece,n\n1/21,rook,3\n#1/22,rook,3\n"), "h");
}

TEST(Reader, HeedsEachCommentedHeader) {
  const std::string first = "piece,n,p,value\nrook,3,3,1/21\n";
  const std::string second = "piece,n,k,value\nrook,3,3,1/21\n";
  EXPECT_EQ(verdicts("# " + first + "# " + second), "hf");
  EXPECT_TRUE(is_refused(first + "# " + second, "line 3: this comment may be the header"));
  EXPECT_EQ(verdicts(first + "# " + first + "# piece,value\n" + second), "hhf");
}

TEST(Reader, TellsADecimalCommaFromAList) {
  EXPECT_EQ(verdicts("piece;k;n;p;value\nrook;2,0;3,0;3,0;1/21\nrook;2;3;3, 0;1/21\nrook;2;3;3,4;1/21\n"),
            "hff");
  EXPECT_TRUE(is_refused("piece,n,p,value\nrook,3,\"3,0\",1/21\n", "ambiguous"));
  EXPECT_TRUE(is_refused("piece;n;value\nrook;3,000;1/21\n", "ambiguous"));
}

TEST(Reader, ReportsAWideClassWithTheOtherBadRows) {
  const std::string_view file =
      "quantity,piece,order,n_class,value\nlimit,rok,4,2 mod 4,1\nlimit,bishop,4,0 mod 3,1\n"
      "limit,bishop,1,,(7e-20)/exp(2)\n";
  for (const std::string_view words : {"unknown piece", "line 3: the coefficient", "(value): '7e-20'"})
    EXPECT_TRUE(is_refused(file, words)) << words;
}

TEST(Reader, NeverJudgesAnotherQuestion) {
  EXPECT_TRUE(is_refused("piece,n,torus,value\nrook,2,yes,0\n", "use 'model'"));
  EXPECT_TRUE(is_refused("piece,n,dimension,value\nrook,2,3,0\n", "use 'k'"));
  EXPECT_TRUE(is_refused("piece,n,p,density,value\nrook,3,,2,1/21\n", "use 'd'"));
  EXPECT_TRUE(is_refused("piece,n,model,placement,value\nrook,3,,independent,1/21\n", "use 'model'"));
  EXPECT_TRUE(is_refused("piece,n,k,dimension,value\nrook,3,2,3,1/21\n", "use 'k'"));
  EXPECT_TRUE(is_refused("quantity,piece,n,value\nlimit,rook,8,1/e^2\n", "n has no meaning"));
  EXPECT_TRUE(is_refused("piece,n,cell,value\nrook,2,1 1,0\n", "cell has no meaning"));
  EXPECT_TRUE(is_refused("piece,n,order,value\nrook,2,1,0\n", "order has no meaning"));
  EXPECT_TRUE(is_refused("piece,n,p,d,value\nrook,2,2,1/2,0\n", "p differs"));
  EXPECT_TRUE(is_refused("piece,k,n,p,value\nrook,3,2x2,2,0\n", "k is 3"));
  EXPECT_TRUE(is_refused("piece,n,value\nknight,8,0\n", "give p"));
}

}  // namespace
}  // namespace safesquares
