// What the program does on a signal.
#include <fmt/format.h>

#include "app/expectations.hpp"

namespace safesquares::testing {
namespace {

pid_t start_endless_rooks(const Workspace& here, const std::string& before) {
  const pid_t process = here.start(before + endless_rooks + " -o t.csv");
  wait_until([&] { return here.read("t.csv.partial") == two_rooks_partial; });
  return process;
}

/// The signal that ended the process, or 0 if it exited. A shell's exit code would not tell the two apart.
int fatal_signal(pid_t process) {
  int status = 0;
  ::waitpid(process, &status, 0);
  return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

TEST(Signals, TheProgramTidiesUpAndDiesOfTheSignal) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    const Workspace here;
    // The test runner may have been started by nohup.
    const auto inherited = std::signal(signal, SIG_DFL);
    const pid_t process = start_endless_rooks(here, "");
    std::signal(signal, inherited);
    ::kill(process, signal);
    EXPECT_EQ(fatal_signal(process), signal);
    EXPECT_EQ(files_in(here), "t.csv.partial ");
  }
}

TEST(Signals, SoDoesOneThatCannotStopItsWork) {
  const Workspace here;
  // Nobody opens the pipe, so the program waits for ever. Before that it runs gnuplot.
  here.write("../bin/gnuplot", "#!/bin/sh\ntouch ../started\n");
  const pid_t process =
      here.start("chmod +x ../bin/gnuplot; mkfifo pipe; exec " + two_rooks + " -o pipe --plot p.svg");
  wait_until([&] { return here.has("../started"); });
  ::kill(process, SIGTERM);
  EXPECT_EQ(fatal_signal(process), SIGTERM);
}

TEST(Signals, CtrlCEndsTheScriptToo) {
  const Workspace here;
  const pid_t shell = here.start("(echo $BASHPID > ../process; " + endless_rooks + " -o t.csv); touch next");
  wait_until([&] { return here.read("t.csv.partial") == two_rooks_partial; });
  // A terminal signals both.
  ::kill(shell, SIGINT);
  ::kill(std::stoi(here.read("../process")), SIGINT);
  EXPECT_EQ(fatal_signal(shell), SIGINT);
  EXPECT_FALSE(here.has("next"));
}

TEST(Signals, AnIgnoredSignalStaysIgnored) {
  for (const auto& [ignored, heeded] : {std::pair{SIGINT, SIGTERM}, {SIGHUP, SIGTERM}, {SIGTERM, SIGINT}}) {
    const Workspace here;
    const pid_t process = start_endless_rooks(here, fmt::format("trap '' {}; ", ignored));
    // The first signal that is caught is the one that the program dies of.
    ::kill(process, ignored);
    ::kill(process, heeded);
    EXPECT_EQ(fatal_signal(process), heeded);
  }
}

}  // namespace
}  // namespace safesquares::testing
