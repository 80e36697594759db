// Where the program writes its table, and what it does when that fails.
#include <fmt/format.h>

#include <vector>

#include "app/expectations.hpp"

namespace safesquares::testing {
namespace {

Ran stop_endless_rooks(const Workspace& here, const std::string& output, int signal = SIGINT) {
  return signal_when(
      here, endless_rooks + " -o " + output,
      [&] { return here.read(output + ".partial") == two_rooks_partial; }, signal);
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
  EXPECT_TRUE(here.read("t.csv.partial").ends_with(",\n"));
  const std::string rows = here.run("cut -d, -f1-8 t.csv.partial").out;
  EXPECT_TRUE(rows.size() > 500 && here.run(words).out.starts_with(rows)) << rows;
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
    EXPECT_EQ(here.read("t.json.partial"), two_rooks_partial);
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
    if (here.read("t.csv.partial") != two_rooks_partial) return false;
    second = run_script(two_rooks + " -o '" + here.path("t.csv").string() + "'");
    return true;
  });
  EXPECT_TRUE(refuses(second, 4, "another run is writing"));
  EXPECT_EQ(files_in(here), "t.csv.partial ");
}

TEST(Output, TheClaimsFileIsNeverOverwritten) {
  const Workspace here;
  here.write("c.csv", "piece,n,value\nrook,3,1/21\n");
  here.run("ln c.csv hard.csv; ln -s c.csv soft.csv; cp c.csv t.csv.partial");
  for (const std::string words :
       {"c.csv -o ./c.csv", "- -o c.csv < c.csv", "/dev/stdin -o c.csv < c.csv", "c.csv -o hard.csv",
        "c.csv -o soft.csv", "soft.csv -o c.csv", "- -o soft.csv < hard.csv", "c.csv -o /dev/fd/3 3>> c.csv",
        "t.csv.partial -o t.csv"}) {
    EXPECT_TRUE(refuses(here.run("safesquares check " + words), 2, "overwrite the input")) << words;
    EXPECT_EQ(here.read("c.csv"), "piece,n,value\nrook,3,1/21\n") << words;
  }
  EXPECT_EQ(here.run("safesquares check - --columns verdict -o r.csv < c.csv; cat r.csv").out,
            "verdict\nholds\n");
}

TEST(Output, AnOeisNameGivesABfile) {
  const Workspace here;
  const std::string words = "safesquares search peaceful queen -n 4..6 --columns n,placements -o ";
  EXPECT_EQ(here.run(words + "./b000170.txt; cat b000170.txt").out, "4 2\n5 10\n6 4\n");
  EXPECT_TRUE(mentions(here.run(words + "b000170.txt --format text; cat b000170.txt").out, "placements"));
  EXPECT_TRUE(mentions(here.run(words + "b20240131.txt; cat b20240131.txt").out, "placements"));
  EXPECT_TRUE(refuses(here.run("safesquares mean rook -n 3 -o b036464.txt"), 2, "--columns"));
}

TEST(Output, ADescriptorIsWrittenWhereItStands) {
  std::vector<std::string> names{"/dev/fd/3", "/dev/stdout >&3", "/dev/stderr 2>&3", "link", "- >&3"};
#ifdef __linux__
  names.insert(names.end(), {"/proc/self/fd/3", "/proc/thread-self/fd/3", "/dev/./fd/3"});
#endif
  for (const std::string& name : names) {
    const Workspace here;
    const Ran ran = here.run(fmt::format(
        "ln -s /dev/fd/3 link; {{ echo before >&3; {} --format csv -o {} && echo after >&3; }} 3> t",
        two_rooks, name));
    EXPECT_EQ(here.read("t"), "before\n" + two_rooks_csv + "after\n") << name << ran.err;
    EXPECT_EQ(files_in(here), "link t ") << name;
  }
  const Workspace here;
  EXPECT_EQ(here.run(two_rooks + " -o /dev/fd/3 3> t; cat t").out, here.run(two_rooks).out);
  EXPECT_EQ(here.run(two_rooks + " --format csv -o >(cat) | cat").out, two_rooks_csv);
  EXPECT_TRUE(refuses(here.run(two_rooks + " -o /dev/fd/9 9>&-"), 4, "'/dev/fd/9'"));
  EXPECT_TRUE(refuses(here.run(endless_rooks + " -o /dev/fd/3 3< t"), 4, "'/dev/fd/3'"));
  EXPECT_TRUE(refuses(here.run(two_rooks + " -o /dev/fd/3 --resume 3>> t"), 2, "needs -o FILE"));
}

TEST(Output, ThePipesExtensionPicksTheFormatToo) {
  EXPECT_EQ(run_script("mkfifo t.csv; " + two_rooks + " -o t.csv & cat t.csv; wait").out, two_rooks_csv);
}

TEST(Output, ThePartialFileIsNoMoreReadableThanTheTable) {
  const Workspace here;
  here.run("echo old > t.csv; chmod 640 t.csv");
  signal_when(
      here, "umask 0; " + endless_rooks + " -o t.csv",
      [&] { return here.read("t.csv.partial") == two_rooks_partial; }, SIGKILL);
  EXPECT_EQ(here.run("find . -type f -perm 640 | wc -l | tr -d ' '").out, "3\n");
}

TEST(PlotOption, NeverTakesTheTablesFile) {
  const Workspace here;
  here.run("touch t.csv; ln t.csv hard.svg; ln -s new.csv soft.svg");
  for (const std::string words :
       {" -o t.csv --plot hard.svg", " -o new.csv --plot soft.svg", " --plot p.svg > p.svg"})
    EXPECT_TRUE(refuses(here.run(two_rooks + words), 2, "both name")) << words;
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
