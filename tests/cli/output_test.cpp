#include "cli/expectations.hpp"

namespace safesquares::testing {
namespace {

const std::string two_rooks = "safesquares mean rook -n 2,3 --columns n,exact";
const std::string two_rooks_csv = "n,exact\n2,0\n3,1/21\n";
/// The same two rows, and then one that takes minutes.
const std::string endless_rooks =
    "exec safesquares mean rook -n 2,3,1000 --columns n,exact --method definition --force";

std::string files_in(const Workspace& here) { return here.run("LC_ALL=C ls -A | tr '\\n' ' '").out; }

Ran stop_endless_rooks(const Workspace& here, const std::string& output, int signal = SIGINT) {
  return signal_when(
      here, endless_rooks + " -o " + output, [&] { return here.read(output + ".partial") == two_rooks_csv; },
      signal);
}

TEST(Output, TheExtensionOrTheOptionPicksTheFormat) {
  const Workspace here;
  for (const auto& [extension, format] : {std::pair<std::string, std::string>{"txt", "text"},
                                          {"csv", "csv"},
                                          {"json", "json"},
                                          {"md", "markdown"},
                                          {"tex", "latex"},
                                          {"gp", "gp"}}) {
    EXPECT_EQ(here.run((two_rooks + " -o t.").append(extension)).out, "");
    EXPECT_EQ(here.read("t." + extension), here.run((two_rooks + " --format ").append(format)).out);
  }
  here.run(two_rooks + " -o t.json --format csv");
  EXPECT_EQ(here.read("t.json"), two_rooks_csv);
  EXPECT_EQ(files_in(here), "t.csv t.gp t.json t.md t.tex t.txt ");
}

TEST(Output, ReplacingAFileKeepsItsLinkAndMode) {
  const Workspace here;
  const Ran ran = here.run("echo old > real; chmod 600 real; ln -s real t.csv; " + two_rooks +
                           " -o t.csv; readlink t.csv; find real -perm 600");
  EXPECT_EQ(ran.out, "real\nreal\n");
  EXPECT_EQ(here.read("real"), two_rooks_csv);
}

TEST(Output, WhatCannotBeWrittenExitsWithFour) {
  const Workspace here;
#ifdef __linux__
  EXPECT_TRUE(refuses(here.run(two_rooks + " > /dev/full"), 4, "No space left"));
  EXPECT_TRUE(refuses(here.run("safesquares --help > /dev/full"), 4, "No space left"));
#endif
  EXPECT_TRUE(refuses(here.run(two_rooks + " >&-"), 4, "standard output"));
  EXPECT_TRUE(refuses(here.run(two_rooks + " -o nowhere/t.csv"), 4, "'nowhere/t.csv'"));
  EXPECT_TRUE(refuses(here.run("mkdir t.csv; " + two_rooks + " -o t.csv"), 4, "directory"));
}

TEST(Output, ADiskThatFillsKeepsTheOldFileAndWholeRows) {
  const Workspace here;
  here.write("t.csv", "old");
  const std::string words = "safesquares mean queen -n 1..50 --format csv";
  EXPECT_TRUE(refuses(here.run("ulimit -f 1; " + words + " -o t.csv"), 4,
                      "the finished rows are in 't.csv.partial'"));
  EXPECT_EQ(here.read("t.csv"), "old");
  const std::string rows = here.read("t.csv.partial");
  EXPECT_TRUE(rows.size() > 500 && rows.ends_with('\n') && here.run(words).out.starts_with(rows)) << rows;
  EXPECT_EQ(files_in(here), "t.csv t.csv.partial ");
}

TEST(Output, MessagesStayOutOfTheFileWhenStderrIsClosed) {
  const Workspace here;
  here.run(two_rooks + " --expect 1/2 -o t.csv 2>&-");
  EXPECT_EQ(here.read("t.csv"), two_rooks_csv);
}

TEST(Output, CtrlCKeepsTheOldFileAndTheFinishedRows) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Workspace here;
    here.write("t.json", "old");
    EXPECT_TRUE(refuses(stop_endless_rooks(here, "t.json", signal), 128 + signal,
                        "the finished rows are in 't.json.partial'"));
    EXPECT_EQ(here.read("t.json"), "old");
    EXPECT_EQ(here.read("t.json.partial"), two_rooks_csv);
    EXPECT_EQ(files_in(here), "t.json t.json.partial ");
  }
}

TEST(Output, RowsComeAsTheyFinishAndCtrlCClosesTheTable) {
  const Workspace here;
  const Ran ran = signal_when(here, endless_rooks + " --format json",
                              [&] { return here.output_so_far().find("1/21") != std::string::npos; });
  EXPECT_EQ(ran.exit_code, 130);
  EXPECT_EQ(ran.out, here.run(two_rooks + " --format json").out);
  EXPECT_EQ(ran.err, "safesquares: interrupted\n");
}

TEST(Output, AnEarlierPartialFileIsNeverLost) {
  const Workspace here;
  here.write("t.csv.partial", "n,exact\n9,precious\n");
  here.write("t.csv.partial.1", "older");
  EXPECT_EQ(here.run("safesquares mean rook -n 0 -o t.csv").exit_code, 2);
  EXPECT_EQ(files_in(here), "t.csv.partial t.csv.partial.1 ");
  EXPECT_TRUE(mentions(stop_endless_rooks(here, "t.csv").err, "an earlier run are now in 't.csv.partial.2'"));
  // This run repeats the rows of the one before, so those need no keeping.
  EXPECT_EQ(here.run(two_rooks + " -o t.csv").err, "");
  EXPECT_EQ(files_in(here), "t.csv t.csv.partial.1 t.csv.partial.2 ");
  EXPECT_EQ(here.read("t.csv.partial.1"), "older");
  EXPECT_EQ(here.read("t.csv.partial.2"), "n,exact\n9,precious\n");
}

TEST(Output, ASecondRunLeavesTheFirstOnesFileAlone) {
  const Workspace here;
  Ran second;
  signal_when(here, endless_rooks + " -o t.csv", [&] {
    if (here.read("t.csv.partial") != two_rooks_csv) return false;
    second = run_script(two_rooks + " -o '" + here.path("t.csv").string() + "'");
    return true;
  });
  EXPECT_TRUE(refuses(second, 4, "another run is writing"));
  EXPECT_EQ(files_in(here), "t.csv.partial ");
}

TEST(Output, TheClaimsFileIsNeverOverwritten) {
  const Workspace here;
  here.write("c.csv", "piece,n,value\nrook,3,1/21\n");
  EXPECT_TRUE(refuses(here.run("safesquares check c.csv -o ./c.csv"), 2, "overwrite the input"));
}

/// Puts a stand-in for gnuplot first on the PATH. It passes the check before the work, and then runs `body`.
std::string with_gnuplot(const Workspace& here, const std::string& body) {
  here.write("../bin/gnuplot", "#!/bin/sh\ncat > ../drawn\ngrep -q multiplot ../drawn || exit 0\n" + body);
  return "chmod +x ../bin/gnuplot; exec " + two_rooks + R"( -o t.csv --plot "it's \`a\` plot.svg")";
}

TEST(PlotOption, AMissingGnuplotOrFolderIsFoundBeforeTheWork) {
  const Workspace here;
  EXPECT_TRUE(
      refuses(here.run("PATH=../bin; " + endless_rooks + " -o t.csv --plot p.svg"), 4, "needs gnuplot"));
  EXPECT_TRUE(refuses(here.run(endless_rooks + " --plot nowhere/p.svg"), 4, "'nowhere/p.svg'"));
  EXPECT_EQ(files_in(here), "");
}

TEST(PlotOption, TheFileNameNeverReachesGnuplot) {
  const Workspace here;
  EXPECT_EQ(here.run(with_gnuplot(here, "echo \"$@</svg>\"")).exit_code, 0);
  EXPECT_EQ(here.read("it's `a` plot.svg"), "--default-settings /dev/stdin</svg>\n");
  EXPECT_FALSE(mentions(here.read("../drawn"), "plot.svg"));
}

TEST(PlotOption, AFailedPictureKeepsTheTableAndTheOldPicture) {
  for (const auto& [body, message] :
       {std::pair{"echo no fonts >&2; exit 1", "no fonts"}, {"echo '<svg>'", "cut short"}}) {
    const Workspace here;
    here.write("it's `a` plot.svg", "old");
    EXPECT_TRUE(refuses(here.run(with_gnuplot(here, body)), 4, message));
    EXPECT_EQ(here.read("it's `a` plot.svg"), "old");
    EXPECT_EQ(here.read("t.csv"), two_rooks_csv);
  }
}

TEST(PlotOption, CtrlCStopsGnuplotToo) {
  const Workspace here;
  const Ran ran = signal_when(here, with_gnuplot(here, "echo $$ > ../process; exec sleep 600"),
                              [&] { return here.read("../process").ends_with('\n'); });
  EXPECT_TRUE(refuses(ran, 130, "interrupted"));
  EXPECT_NE(here.run("kill -0 $(cat ../process)").exit_code, 0);
  EXPECT_EQ(files_in(here), "t.csv ");
}

TEST(Output, TheNextRunClearsWhatAKilledOneLeft) {
  const Workspace here;
  here.write("t.csv", "old");
  for (int run = 0; run < 2; ++run) {
    std::filesystem::remove(here.path("t.csv.partial"));
    EXPECT_EQ(stop_endless_rooks(here, "t.csv", SIGKILL).exit_code, 128 + SIGKILL);
  }
  EXPECT_EQ(here.read("t.csv"), "old");
  EXPECT_EQ(here.run("ls -A | grep -c '^[.]'").out, "1\n");
  EXPECT_EQ(here.run(two_rooks + " -o t.csv").exit_code, 0);
  EXPECT_EQ(here.read("t.csv"), two_rooks_csv);
  EXPECT_EQ(files_in(here), "t.csv ");
}

}  // namespace
}  // namespace safesquares::testing
