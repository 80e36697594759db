// A table that --time-limit leaves unfinished. No machine settles 19 queens in a thousandth of a second.
#include "app/expectations.hpp"

namespace safesquares::testing {
namespace {

TEST(Unfinished, NeverReplacesAFile) {
  for (const std::string columns : {"n,p,placements", "n,p,proven", "n,lower,upper"}) {
    const Workspace here;
    here.run("safesquares search dominating queen -n 9 -o g.csv");
    const std::string before = here.read("g.csv");
    const Ran ran = here.run(
        "safesquares search dominating queen -n 19 --time-limit 0.001 -o g.csv --columns " + columns);
    EXPECT_EQ(ran.exit_code, 5);
    EXPECT_TRUE(mentions(ran.err, "'g.csv' is not written"));
    EXPECT_EQ(here.read("g.csv"), before);
    EXPECT_EQ(files_in(here), columns == "n,p,placements" ? "g.csv " : "g.csv g.csv.partial ");
  }
}

TEST(Unfinished, AShortLimitLeavesProvenRowsProven) {
  const Workspace here;
  const std::string words = "safesquares search dominating queen -n 4..12 -o q.csv";
  here.run(words);
  const std::string before = here.read("q.csv");
  const Ran ran = here.run(words + " --resume --time-limit 0.001");
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_TRUE(mentions(ran.err, "earlier runs: 9"));
  EXPECT_EQ(here.read("q.csv"), before);
}

TEST(Unfinished, ALongerLimitGoesOnFromTheProvenRows) {
  const Workspace here;
  const std::string words =
      "safesquares search peaceful queen -n 4..6,19 --columns n,placements,proven -o q.json";
  const Ran first = here.run(words + " --time-limit 0.3");
  EXPECT_EQ(first.exit_code, 5);
  EXPECT_TRUE(mentions(first.err, "the rows so far are in 'q.json.partial'"));
  EXPECT_EQ(files_in(here), "q.json.partial ");
  EXPECT_TRUE(mentions(here.run(words + " --time-limit 0.4 --resume").err, "earlier runs: 3"));
  EXPECT_EQ(here.run("cut -d, -f1-3 q.json.partial | grep yes").out, "4,2,yes\n5,10,yes\n6,4,yes\n");
}

TEST(Unfinished, TheFinishedTableClearsItsUnprovenRows) {
  for (const std::string resume : {"", " --resume"}) {
    const Workspace here;
    here.write("q.csv.partial",
               "n,placements,proven,question\n8,57,no,search peaceful queen -n ... (k = 2)\n");
    here.run("safesquares search peaceful queen -n 8 --columns n,placements,proven -o q.csv" + resume);
    EXPECT_EQ(here.read("q.csv"), "n,placements,proven\n8,92,yes\n");
    EXPECT_EQ(files_in(here), "q.csv ");
  }
}

TEST(Unfinished, AResumedRunThatIsStoppedLosesNoRow) {
  for (const int signal : {SIGINT, SIGKILL}) {
    const Workspace here;
    const std::string words =
        "safesquares search peaceful queen --columns n,placements --force -o t.csv --resume --threads 1 -n ";
    here.write("t.csv.partial",
               "n,placements,question\n19,4968057848,search peaceful queen -n ... (k = 2)\n");
    signal_when(
        here, "exec " + words + "4,21,19",
        [&] { return here.read("t.csv.partial").find("\n4,") != std::string::npos; }, signal);
    here.run(words + "4,19 --time-limit 0.001");
    EXPECT_EQ(here.read("t.csv"), "n,placements\n4,2\n19,4968057848\n");
  }
}

TEST(Unfinished, ItsPictureNeverReplacesAFile) {
  const Workspace here;
  here.write("c.svg", "finished");
  // A stand-in, since the tests must pass without gnuplot.
  here.write("../bin/gnuplot", "#!/bin/sh\ncat > /dev/null\necho '</svg>'\n");
  const Ran ran = here.run(
      "chmod +x ../bin/gnuplot; safesquares search dominating queen -n 19 --time-limit 0.3 --plot c.svg");
  EXPECT_EQ(ran.exit_code, 5);
  EXPECT_TRUE(mentions(ran.err, "'c.partial.svg'"));
  EXPECT_EQ(here.read("c.svg"), "finished");
  EXPECT_TRUE(mentions(here.read("c.partial.svg"), "</svg>"));
}

TEST(Unfinished, AReportWithUndecidedClaimsIsFinished) {
  const Workspace here;
  here.write("c.csv", "piece,n,value\nrook,3,(2^(1/3))^3/42\n");
  EXPECT_EQ(here.run("safesquares check c.csv --columns verdict -o r.csv").exit_code, 5);
  EXPECT_EQ(here.read("r.csv"), "verdict\nundecided\n");
  EXPECT_EQ(files_in(here), "c.csv r.csv ");
}

}  // namespace
}  // namespace safesquares::testing
