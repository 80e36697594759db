// The program's arguments, help and exit codes.
#include "app/expectations.hpp"

namespace safesquares::testing {
namespace {

struct BadUsage {
  const char* words;
  const char* message;
};

void expect_refusals(int exit_code, std::initializer_list<BadUsage> cases) {
  const Workspace here;
  for (const auto& [words, message] : cases)
    EXPECT_TRUE(refuses(here.run(std::string("safesquares ") + words), exit_code, message)) << words;
  EXPECT_TRUE(std::filesystem::is_empty(here.path()));
}

TEST(Usage, AnswersForEightQueens) {
  const Ran ran = run_script("safesquares mean queen -n 8");
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_EQ(ran.out,
            "quantity  piece       k  n  p  model  exact              decimal\n"
            "mean      line-queen  2  8  8  paper  2409211/122949038  0.019595200086071433922\n");
  EXPECT_EQ(ran.err, "");
}

TEST(Usage, TakesOptionsInEverySpellingAndOrder) {
  for (const std::string words : {"rook -n 3 --columns exact", "-n3 --columns=exact rook",
                                  "-n=03 Line Rooks --columns EXACT", "--columns exact -n ' 2 + 1 ' -- rook"})
    EXPECT_EQ(run_script("safesquares mean " + words).out, "exact\n1/21\n") << words;
}

TEST(Usage, SuggestsWhatWasMeant) {
  expect_refusals(2, {{"meen", "did you mean 'mean'?"},
                      {"mean quen -n 8", "did you mean 'queen'?"},
                      {"mean queen -n 8 --digit 5", "did you mean '--digits'?"},
                      {"mean queen -n 8 -digits 5", "did you mean '--digits'?"},
                      {"mean queen -N 8", "did you mean '-n'?"},
                      {"mean queen --size 8", "did you mean '-n'?"},
                      {"mean queen -n 8 --output x.csv", "did you mean '-o'?"},
                      {"mean queen -n 8 --format jsno", "did you mean 'json'?"},
                      {"mean queen -n 8 --columns exct", "did you mean 'exact'?"},
                      {"mean queen -n 8 --placement independant", "did you mean 'independent'?"},
                      {"--verison", "did you mean '--version'?"}});
}

TEST(Usage, BadCommandLinesExitWithTwo) {
  expect_refusals(2, {{"", "no command"},
                      {"-n 8 mean", "the command comes first"},
                      {"mean -n 8", "needs a piece"},
                      {"mean queen", "needs -n"},
                      {"mean queen 8", "as -n 8"},
                      {"mean queen -n", "-n needs a value"},
                      {"mean queen -n --torus", "-n needs a value"},
                      {"mean queen -n 8 -n 9", "given twice"},
                      {"mean queen -n 8 --torus=no", "takes no value"},
                      {"census queen -n 8 -p 2", "-p has no meaning for 'census'"},
                      {"pieces queen", "takes only options"},
                      {"mean queen -n 8 --threads 0", "--threads 0"},
                      {"mean queen -n 8 --digits 0", "--digits 0"},
                      {"mean queen -n 8 --max-memory lots", "'lots' is not a size"},
                      {"mean queen -n 8 --method guess", "no method 'guess'"},
                      {"mean queen -n 8 -o x.xls", "names no format"},
                      {"mean queen -n 8 --plot x.jpg", ".svg, .png or .pdf"},
                      {"mean queen -n 8 --plot x.svg -o ./x.svg --format csv", "both name"},
                      {"--man-page -o x.1", "'-o' has no meaning"},
                      {"help mean --format markdown", "'--format' has no meaning"},
                      {"pieces --plot x.svg", "--plot has no meaning"},
                      {"mean queen -n 1..3 -o x.bfile", "--columns n,numerator"},
                      {"mean $'que\\nen\\033' -n 8", "que\\x0aen\\x1b"}});
}

TEST(Usage, QuestionsWithoutMeaningExitWithTwo) {
  expect_refusals(2, {{"mean queen -n 0", "n is 0"},
                      {"mean queen -n -3", "n is -3"},
                      {"mean queen -n 8 -k 1", "k is 1"},
                      {"mean queen -n 8 -p 65", "N = 64"},
                      {"mean queen -n 8 -p -1", "p is -1"},
                      {"mean queen -n 8 -p 2^64+1", "N = 64"},
                      {"mean queen -n 7 -p n/2", "7/2"},
                      {"mean queen -n 8 -d -1", "negative"},
                      {"mean queen -n 8 -p 2 -d 1", "leave one of the two out"},
                      {"mean queen -n 9..2", "empty"},
                      {"mean queen -n 1/0", "zero"},
                      {"mean queen -n \"$(printf '(%.0s' {1..10000})8$(printf ')%.0s' {1..10000})\"", "nest"},
                      {"mean leaper:0:0 -n 8 -p 1", "zero step"},
                      {"mean leaper:1:2:3 -n 8 -p 1", "3 coordinates"},
                      {"mean queen -n 8x9 -k 3 -p 1", "but k is 3"},
                      {"mean queen -n 8x9 -p n", "unequal sides"},
                      {"mean queen -n 8x9", "no default number"},
                      {"mean knight -n 8", "no default number"},
                      {"mean queen -n 8 --by ring --count", "--count has no meaning"},
                      {"limit --army rook=-1,bishop=n", "negative"},
                      {"limit --army rook=-n -k 3", "negative"},
                      {"limit --army rook=n,hyper-rook=-n^2 -k 3", "negative"},
                      {"limit --army king=n^2/2,knight=n^2/2+n", "outgrows"},
                      {"limit rook --coin=-1/n^2", "from 0 to 1"},
                      {"limit king --coin 1+1/n", "from 0 to 1"},
                      {"limit --army 'queen=n*(((n^512)^512)^128)^128'", "no rule"},
                      {"census queen -n 8 --cell 9,1", "off the board"},
                      {"census queen -n 8 --by ring --torus", "no rings"}});
}

TEST(Usage, WhatIsTooLargeExitsWithThreeAndAWayOut) {
  expect_refusals(3, {{"mean queen -n 10^10^12", "'10^10^12'"},
                      {"mean queen -n 1..1e9", "give a step"},
                      {"mean queen -n 8,1e12 -o x.csv", "try --decimal-only"},
                      {"mean queen -n 1e12 --force", "memory"},
                      {"mean queen -n 1e6 --max-memory 1M", "1.0 MiB is available"},
                      {"mean queen -n 8 --digits 1e12", "at most"},
                      {"search peaceful rook -n 2x1e11 -p any --columns probability", "column probability"},
                      {"limit hyper-bishop --shape 100000x100000x100000x100000 --digits 5", "proportions"},
                      {"limit hyper-bishop --shape 2x2x2x2x2x2x2x2", "ends at k = 7"},
                      {"census queen -n 1e6 --by cell", "--force"},
                      {"census queen -n 1e5..1e5+99 --by cell", "the whole table"}});
}

TEST(Usage, ForceStartsALongJobAndAClosedPipeEndsItQuietly) {
  const Ran ran = run_script(
      "safesquares census rook -n 1e6 --by cell --force --columns cell | head -2; exit ${PIPESTATUS[0]}");
  EXPECT_EQ(ran.out, "cell\n1 1\n");
  EXPECT_EQ(ran.err, "");
  EXPECT_EQ(ran.exit_code, 128 + SIGPIPE);
}

TEST(Usage, TheOutputNeverDependsOnTheThreads) {
  for (const std::string words : {"mean all -k 2,3 -n 2..12", "mean bishop -n 3000,2..5",
                                  "census hyper-queen -k 4 -n 12,5 --by ring"}) {
    const Ran alone = run_script("safesquares " + words + " --threads 1");
    EXPECT_EQ(alone.exit_code, 0);
    for (const char* threads : {"2", "64"})
      EXPECT_TRUE(run_script("safesquares " + words + " --threads " + threads).out == alone.out) << words;
  }
}

TEST(Usage, ShowsTheVersionAndHelpForEveryCommand) {
  const Workspace here;
  EXPECT_TRUE(here.run("safesquares --version").out.starts_with("safesquares 1."));
  const std::string manual = here.run("safesquares --man-page").out;
  const std::string overview = here.run("safesquares --help").out;
  for (const std::string command : {"mean", "census", "limit", "converge", "lemma", "variance",
                                    "distribution", "simulate", "search", "check", "pieces"}) {
    const Ran help = here.run("safesquares " + command + " --help");
    EXPECT_EQ(help.exit_code, 0);
    EXPECT_TRUE(mentions(help.out, "Examples:\n  safesquares " + command));
    EXPECT_EQ(here.run("safesquares help " + command).out, help.out);
    EXPECT_TRUE(mentions(overview, "\n  " + command + " "));
    EXPECT_TRUE(mentions(manual, ".SS \\&safesquares " + command));
  }
}

// Other systems do not enforce ulimit -v.
#ifdef __linux__
TEST(MemoryCap, AJobBeyondTheCapIsRefusedAndASmallOneRuns) {
  EXPECT_TRUE(
      refuses(run_script("ulimit -v 96000; safesquares mean bishop -n 1e6"), 3, "try --decimal-only"));
  EXPECT_TRUE(mentions(run_script("ulimit -v 96000; safesquares mean queen -n 8").out, "2409211/122949038"));
}

TEST(MemoryCap, ACapOnDataDoesNotCountTheLibraries) {
  EXPECT_TRUE(mentions(run_script("ulimit -d 45000; safesquares mean queen -n 8").out, "2409211/122949038"));
  EXPECT_EQ(run_script("ulimit -d 45000; safesquares mean bishop -n 1000..1020").exit_code, 0);
  EXPECT_TRUE(refuses(run_script("ulimit -d 45000; safesquares mean bishop -n 1e6"), 3, "MiB is available"));
}

TEST(MemoryCap, RunningOutInsideGmpIsNoAbort) {
  const Workspace here;
  const Ran ran =
      here.run("ulimit -v 96000; safesquares mean queen -n 8 --digits 1e8 --max-memory 1T -o x.csv");
  EXPECT_TRUE(refuses(ran, 3, "out of memory"));
  EXPECT_TRUE(std::filesystem::is_empty(here.path()));
}

TEST(MemoryCap, ALongTableOfSmallRowsFits) {
  const Ran ran = run_script("ulimit -v 72000; safesquares mean rook -n 2..20001 -p 2 --format csv | wc -l");
  EXPECT_EQ(ran.out, "20001\n") << ran.err;
}
#endif

TEST(Usage, WordsAndValuesArriveAsTyped) {
  for (const std::string name : {"[a]", "[a,b]", "[[a]]", "[]", "{}", "%%", "++", "a=b", "\"a\""}) {
    const Workspace here;
    const std::string quoted = "'" + name + "'";
    here.run("safesquares mean rook -n 3 --format csv -o " + quoted);
    EXPECT_TRUE(here.has(name)) << name;
    EXPECT_EQ(here.run("safesquares check --columns verdict " + quoted).out, "verdict\nholds\n") << name;
  }
  EXPECT_EQ(run_script("safesquares mean rook -n 3 --format=csv -o=-x; safesquares check -- -x").exit_code,
            0);
}

}  // namespace
}  // namespace safesquares::testing
