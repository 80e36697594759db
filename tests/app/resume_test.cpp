// `--resume` takes only finished rows of the same question.
#include <fmt/format.h>

#include <sys/xattr.h>

#include <random>

#include "app/expectations.hpp"

namespace safesquares::testing {
namespace {

/// The first lines of the table as CSV, as a file without a stamp.
std::string first_lines(const std::string& words, int lines, const std::string& file) {
  return "safesquares " + words + " --format csv | head -n " + std::to_string(lines) + " > " + file +
         ".partial; ";
}

TEST(Resume, GivesTheSameBytesInEveryFormat) {
  // The last number is how many of the five stored rows belong to finished questions.
  const std::vector<std::pair<std::string, int>> tables{{"mean queen,knight -n 2..5,3x4 -p 2 --digits 3", 5},
                                                        {"mean rook -n 1..9 --count --digits 1", 5},
                                                        {"mean bishop -n 2..4 --by cell", 4},
                                                        {"limit queen -d 1/3,1..6", 5},
                                                        {"variance bishop -n 2..8", 5},
                                                        {"simulate king -n 3..9 -p 2 --trials 50", 5},
                                                        {"census queen -n 3..7", 4},
                                                        {"distribution rook -n 2..5", 3},
                                                        {"search peaceful queen -n 1..7", 5},
                                                        {"tilings domino -n 2x1..7", 5}};
  for (const auto& [words, taken] : tables) {
    for (const std::string file : {"t.txt", "t.tex", "t.gp", "t.json"}) {
      const Workspace here;
      const std::string run = "safesquares " + words + " -o ";
      const Ran ran =
          here.run(fmt::format("{0}{1}{2} --resume && {1}whole-{2}", first_lines(words, 6, file), run, file));
      EXPECT_TRUE(mentions(ran.err, "earlier runs: " + std::to_string(taken) + "\n")) << words;
      EXPECT_EQ(here.read(file), here.read("whole-" + file)) << words;
      EXPECT_EQ(here.run("ls -A | wc -l | tr -d ' '").out, "2\n") << words;
    }
  }
}

TEST(Resume, SurvivesKillsAtSeededMoments) {
  const std::string words = "safesquares mean queen,bishop -n 2..400 --digits 30";
  const Workspace here;
  const std::string whole = here.run(words + " --format latex").out;
  const std::size_t csv_bytes = here.run(words + " --format csv").out.size();
  std::mt19937 random(2409);
  for (int round = 0; round < 3; ++round) {
    for (int kill = 0; kill < 3; ++kill) {
      const std::size_t bytes = random() % csv_bytes;
      signal_when(
          here, "exec " + words + " -o t.tex --resume",
          [&] { return here.has("t.tex") || here.read("t.tex.partial").size() >= bytes; }, SIGKILL);
    }
    EXPECT_EQ(here.run(words + " -o t.tex --resume").exit_code, 0);
    EXPECT_TRUE(here.read("t.tex") == whole);
    EXPECT_EQ(here.run("rm t.tex; ls -A").out, "");
  }
}

TEST(Resume, ComputesATornRowAgain) {
  const std::string words = "safesquares mean rook -n 3..5 --columns n,exact -o t.csv";
  const Workspace here;
  here.run(words);
  const std::string table = here.read("t.csv");
  for (std::size_t bytes = 0; bytes <= table.size(); ++bytes) {
    here.write("t.csv.partial", table.substr(0, bytes) + (bytes % 2 == 0 ? "" : std::string("\0\0\n", 3)));
    EXPECT_EQ(here.run("rm t.csv; " + words + " --resume").exit_code, 0);
    EXPECT_EQ(here.read("t.csv"), table) << bytes;
  }
}

TEST(Resume, DoesNotComputeAStoredRowAndFillsGaps) {
  const Workspace here;
  const std::string words = "safesquares mean rook --columns n,decimal -n ";
  // By the definition, the row for n = 2000 would take hours.
  const Ran ran = here.run(words + "2000,4 --format csv > t.csv.partial; " + words +
                           "3,2000,4,5 --method definition --force -o t.csv --resume");
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_EQ(here.read("t.csv"), here.run(words + "3,2000,4,5 --format csv").out);
}

TEST(Resume, RefusesAFileOfAnotherQuestionAndLeavesItAlone) {
  const auto resuming = [](const std::string& stored, const std::string& asked) {
    const Workspace here;
    here.run(first_lines(stored, 4, "t.csv"));
    const std::string before = here.read("t.csv.partial");
    Ran ran = here.run("safesquares " + asked + " -o t.csv --resume");
    EXPECT_EQ(here.read("t.csv.partial"), before);
    EXPECT_EQ(here.run("ls -A").out, "t.csv.partial\n");
    return ran;
  };
  EXPECT_TRUE(refuses(resuming("mean rook -n 3..9", "variance rook -n 3..9"), 2, "not of this question"));
  EXPECT_TRUE(
      refuses(resuming("mean rook -n 3..9", "mean queen -n 3..9"), 2, "no row with piece = line-rook"));
  EXPECT_TRUE(refuses(resuming("mean rook -n 3..9", "mean rook -n 3..9 --digits 30"), 2, "it has decimal"));
  EXPECT_TRUE(
      refuses(resuming("mean rook -n 3..9", "mean rook -n 3..9 --columns n,exact"), 2, "its columns"));
  EXPECT_TRUE(refuses(resuming("mean rook -n 1..9 --columns n,exact", "mean queen -n 1..9 --columns n,exact"),
                      2, "it has exact '1/21'"));
  EXPECT_TRUE(refuses(run_script("safesquares mean rook -n 3 --resume"), 2, "needs -o FILE"));
}

TEST(Resume, KnowsThatTheSidesOfABoxSetK) {
  const Workspace here;
  // The second row takes hours by the definition.
  const std::string words = " --columns n,decimal --force -o t.csv";
  signal_when(here, "exec safesquares mean rook --method definition -n 3x3x3,999x999x999" + words,
              [&] { return here.read("t.csv.partial").find("\n3,") != std::string::npos; });
  EXPECT_TRUE(refuses(here.run("safesquares mean queen -n 3 --resume" + words), 2, "written by"));
  EXPECT_TRUE(refuses(here.run("safesquares mean rook -n 3,4 --resume" + words), 2, "(k = 3)"));
  EXPECT_TRUE(mentions(here.run("safesquares mean rook -n 3x3x3,4x4x4 --resume" + words).err, "runs: 1"));
}

TEST(Resume, ComputesARowAgainIfItsClassesAreEmpty) {
  const Workspace here;
  const std::string words = "safesquares search peaceful queen -n 4..6";
  here.run(words + " --format csv | sed '2s/,2,1,yes,/,2,,yes,/' > t.csv.partial");
  EXPECT_TRUE(mentions(here.read("t.csv.partial"), ",2,,yes,"));
  EXPECT_EQ(here.run(words + " -o t.csv --resume").exit_code, 0);
  EXPECT_EQ(here.read("t.csv"), here.run(words + " --format csv").out);
}

TEST(Resume, DrawsAStoredTourAndRefusesADamagedOne) {
  const Workspace here;
  const std::string words = "tours knight -n 5,3x4 --from a1 --columns n,from,witness";
  here.run(first_lines(words, 2, "t.txt") + "safesquares " + words + " -o t.txt --resume");
  EXPECT_EQ(here.read("t.txt"), here.run("safesquares " + words).out);
  for (const std::string witness : {"1 1;9 999999", "1 1;2", "1 1;0 2", "1 1;;x y"}) {
    // The first row is the one that costs too much to be found again.
    here.write("u.txt.partial", "n,tours,witness\n7x8,1," + witness + "\n3,0,\n");
    const Ran ran = here.run("safesquares tours knight -n 7x8,3 --columns n,tours,witness -o u.txt --resume");
    EXPECT_EQ(ran.exit_code, 2);
    EXPECT_TRUE(mentions(ran.err, "no cell of the board")) << witness;
  }
}

TEST(Resume, PassesOverAnOlderTableOfToursThatLacksTheirStart) {
  const Workspace here;
  here.write("t.csv.partial", "piece,k,n,kind,tours,directed,witness\nknight,2,3,open,0,0,\n");
  const Ran ran = here.run("safesquares tours knight -n 3 --from a1 -o t.csv --resume");
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_TRUE(mentions(ran.err, "without the column start"));
}

TEST(Resume, ReadsTheFilesOfRelease1ButNotTheirBounds) {
  const Workspace here;
  for (const std::string name : {"means.csv.partial", "knights.csv.partial"})
    std::filesystem::copy("tests/compatibility/files/" + name, here.path(name));
  const std::string means = "safesquares mean queen -n 2..9";
  EXPECT_TRUE(mentions(here.run(means + " -o means.csv --resume").err, "earlier runs: 5"));
  EXPECT_EQ(here.read("means.csv"), here.run(means + " --format csv").out);

  here.run("safesquares search peaceful knight -n 6..8 -p 10 --columns n,placements -o knights.csv --resume");
  EXPECT_EQ(here.read("knights.csv"), "n,placements\n6,556274\n7,61412928\n8,2897726604\n");
}

TEST(Resume, ComputesAnUnprovenRowAgain) {
  const Workspace here;
  here.write("t.csv.partial", "n,placements,proven\n5,10,yes\n8,57,no\n6,4,yes\n");
  here.run("safesquares search peaceful queen -n 5,8,6 --columns n,placements,proven -o t.csv --resume");
  EXPECT_EQ(here.read("t.csv"), "n,placements,proven\n5,10,yes\n8,92,yes\n6,4,yes\n");
}

TEST(Resume, ReadsWhatAnEditorSavedAndKeepsWhatItCannotRead) {
  const Workspace here;
  const std::string words = "safesquares mean rook -n 3,4 --columns n,exact -o t.csv --resume";
  here.write("t.csv.partial", "\ufeffn,exact\r\n3,1/21\r\n");
  EXPECT_TRUE(mentions(here.run(words).err, "earlier runs: 1"));
  const std::string wide("n\0,\0x\0\n\0", 8);
  here.write("t.csv.partial", wide);
  EXPECT_TRUE(mentions(here.run(words).err, "UTF-8"));
  EXPECT_EQ(here.read("t.csv.partial.1"), wide);
}

TEST(Resume, TakesNoOpenBounds) {
  const Workspace here;
  const std::string words =
      "safesquares search dominating rook -k 4 -n 3,4 --columns n,lower,upper --force -o t.csv";
  signal_when(here, "exec " + words,
              [&] { return here.read("t.csv.partial").find("\n3,") != std::string::npos; });
  const Ran ran = here.run(words + " --resume --time-limit 0.01");
  EXPECT_EQ(ran.exit_code, 5) << ran.err;
}

TEST(Resume, TakesNothingThatItCannotConfirm) {
  const Workspace here;
  // The count of the torus.
  here.write("t.csv.partial", "n,placements,proven\n19,820496,yes\n");
  const Ran ran = here.run(
      "safesquares search peaceful queen -n 19 --columns n,placements,proven -o t.csv --resume --time-limit "
      "0.001");
  EXPECT_EQ(ran.exit_code, 5);
  EXPECT_TRUE(mentions(ran.err, "too short to confirm"));
  EXPECT_FALSE(mentions(here.read("t.csv.partial"), "yes"));
  EXPECT_TRUE(mentions(here.read("t.csv.partial.1"), "820496"));
}

TEST(Resume, RefusesWhatASpreadsheetHasRounded) {
  const Workspace here;
  here.write("t.csv.partial", "n,placements,proven\n19,4.96806E+9,yes\n4,2,yes\n");
  const Ran ran =
      here.run("safesquares search peaceful queen -n 19,4 --columns n,placements,proven -o t.csv --resume");
  EXPECT_TRUE(refuses({ran.exit_code, ran.out, ran.err.substr(ran.err.find('\n') + 1)}, 2, "spreadsheet"));
  EXPECT_FALSE(here.has("t.csv"));
}

TEST(Resume, TakesTheRowsOfAFinishedTable) {
  const std::vector<std::pair<std::string, std::string>> tables{
      {"mean queen", "t.csv"},
      {"variance bishop", "t.json"},
      {"search dominating queen", "t.csv"},
      {"search peaceful queen", "t.json"},
      {"search peaceful queen --columns n,placements", "b000170.txt"}};
  for (const auto& [words, file] : tables) {
    const Workspace here;
    const std::string run = fmt::format("safesquares {} -o {} -n ", words, file);
    here.run(run + "4..7");
    const std::string whole = here.read(file);
    here.run(run + "3..6");
    EXPECT_EQ(here.run(run + "4..7 --resume").err, "safesquares: rows taken from earlier runs: 3\n") << words;
    EXPECT_EQ(here.read(file), whole) << words;
    EXPECT_EQ(files_in(here), file + " ") << words;
  }
}

TEST(Resume, DoesNotComputeTheSlowRowsOfATableThatShowsItsQuestion) {
  for (const std::string file : {"t.csv", "t.csv.partial"}) {
    const Workspace here;
    // By the definition, the row for n = 2000 would take hours.
    const std::string words = "safesquares mean rook --decimal-only -n 1,4,2000";
    const Ran ran = here.run(fmt::format(
        "{0} --format csv > {1}; {0},5 --method definition --force -o t.csv --resume", words, file));
    EXPECT_TRUE(mentions(ran.err, "earlier runs: 3"));
    EXPECT_EQ(here.read("t.csv"), here.run(words + ",5 --format csv").out);
    EXPECT_EQ(files_in(here), "t.csv ");
  }
}

TEST(Resume, ReplacesAFinishedTableOfAnotherQuestion) {
  const std::vector<std::pair<std::string, std::string>> pairs{
      {"mean rook -n 1..5", "mean rook -n 1..5 --digits 30"},
      {"mean rook -n 1..5", "mean rook -n 1..5 --count"},
      {"mean rook -n 1..5", "census rook -n 1..5"},
      {"mean rook -n 1..5 --columns n,exact", "mean queen -n 1..5 --columns n,exact"},
      {"simulate rook -n 3..5 --trials 9", "simulate rook -n 3..5 --trials 9 --seed 2"},
      // These differ only at n = 11.
      {"search dominating queen -n 9..12 -p 'ceil(n/2)'", "search dominating queen -n 9..12"}};
  for (const auto& [before, asked] : pairs) {
    const Workspace here;
    const Ran ran =
        here.run(fmt::format("safesquares {} -o t.csv; safesquares {} -o t.csv --resume", before, asked));
    EXPECT_EQ(ran.exit_code, 0) << asked;
    EXPECT_TRUE(mentions(ran.err, "earlier runs: 0")) << asked;
    EXPECT_EQ(here.read("t.csv"), here.run("safesquares " + asked + " --format csv").out) << asked;
  }
}

/// No test could count these placements; they are A000170(19).
const std::string nineteen_queens =
    "n,placements,question\n19,4968057848,search peaceful queen -n ... (k = 2)\n";

TEST(Resume, KeepsSlowRowsBesideATableThatDoesNotShowItsQuestion) {
  for (const std::string file : {"b000170.txt", "t.tex"}) {
    const Workspace here;
    const std::string words = "safesquares search peaceful queen --columns n,placements -o " + file + " -n ";
    here.write(file + ".partial", nineteen_queens);
    for (const std::string controls : {"", " --time-limit 0.001", ""}) {
      EXPECT_EQ(here.run(fmt::format("{}19 --resume{}", words, controls)).exit_code, 0);
      EXPECT_TRUE(mentions(here.read(file), "4968057848"));
      EXPECT_EQ(files_in(here), fmt::format("{0} {0}.resume ", file));
    }
    const Ran torus = here.run(words + "19 --resume --torus --time-limit 0.001");
    EXPECT_EQ(torus.exit_code, 5);
    EXPECT_TRUE(mentions(torus.err, "earlier runs: 0"));
    EXPECT_EQ(here.read(file + ".resume"), nineteen_queens);
    here.run(words + "4");
    EXPECT_EQ(files_in(here), file + " ");
  }
}

TEST(Resume, TakesNoSlowRowFromATableThatMayBeOfAnotherQuestion) {
  const Workspace here;
  // The count of the torus.
  here.write("t.bfile", "19 820496\n");
  const Ran ran = here.run(
      "safesquares search peaceful queen -n 19 --columns n,placements -o t.bfile --resume --time-limit "
      "0.001");
  EXPECT_EQ(ran.exit_code, 5);
  EXPECT_TRUE(mentions(ran.err, "1 of its rows are computed again"));
}

TEST(Resume, NeedsOnlyACopyOfThePartialFile) {
  const Workspace here;
  const std::string words = "safesquares search peaceful queen --columns n,placements --force ";
  signal_when(here, "exec " + words + "-n 4..6,21 -o t.csv",
              [&] { return here.read("t.csv.partial").find("\n6,") != std::string::npos; });
  const Ran ran = here.run("cat t.csv.partial > u.bfile.partial; " + words +
                           "-n 4..21 --time-limit 0.001 -o u.bfile --resume");
  EXPECT_TRUE(mentions(ran.err, "earlier runs: 3"));
}

TEST(Resume, ALongCensusHasItsQuestionOnce) {
  const Workspace here;
  const std::string words = "safesquares census rook -n 101,102 --by cell";
  EXPECT_EQ(here.run("ulimit -f 400; " + words + " -o t.csv").exit_code, 4);
  EXPECT_EQ(here.run("grep -n census t.csv.partial").out,
            "2:line-rook,2,101,paper,1 1,201,census rook --by cell -n ...\n");
  EXPECT_TRUE(mentions(here.run(words + " -o t.csv --resume").err, "earlier runs: 10201"));
  EXPECT_TRUE(here.read("t.csv") == here.run(words + " --format csv").out);
}

TEST(Resume, FindsTheFilesAfterAGapInTheirNumbers) {
  const Workspace here;
  here.write("t.csv.partial.3", nineteen_queens);
  here.run(
      "safesquares search peaceful queen -n 19 --columns n,placements --time-limit 0.001 -o t.csv --resume");
  EXPECT_EQ(here.read("t.csv"), "n,placements\n19,4968057848\n");
}

#ifdef __linux__
TEST(Resume, ReadsTheAttributeOfRelease11) {
  const Workspace here;
  here.write("t.csv.partial", "n,placements\n19,4968057848\n");
  const std::string stamp = "search peaceful queen -n ... (k = 2)";
  if (::setxattr(here.path("t.csv.partial").c_str(), "user.safesquares.question", stamp.data(), stamp.size(),
                 0) != 0)
    GTEST_SKIP() << "the file system has no extended attributes";
  const std::string words =
      "safesquares search peaceful queen -n 19 --columns n,placements -o t.csv --resume --time-limit 0.001";
  EXPECT_TRUE(refuses(here.run(words + " --torus"), 2, "written by"));
  EXPECT_EQ(here.run(words).exit_code, 0);
  EXPECT_EQ(here.read("t.csv.resume"), nineteen_queens);
  EXPECT_LT(::getxattr(here.path("t.csv.resume").c_str(), "user.safesquares.question", nullptr, 0), 0);
}
#endif

}  // namespace
}  // namespace safesquares::testing
