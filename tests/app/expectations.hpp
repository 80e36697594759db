// Expectations that the tests of the program share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <thread>

#include "support/program.hpp"

namespace safesquares::testing {

inline const std::string two_rooks = "safesquares mean rook -n 2,3 --columns n,exact";
inline const std::string two_rooks_csv = "n,exact\n2,0\n3,1/21\n";
/// The same two rows, and then one that takes minutes.
inline const std::string endless_rooks =
    "exec safesquares mean rook -n 2,3,1000 --columns n,exact --method definition --force";
inline const std::string two_rooks_partial = "n,exact,question\n2,0,mean rook -n ... (k = 2)\n3,1/21,\n";

inline ::testing::AssertionResult mentions(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
}

/// This exit code, no table, and one line on stderr that mentions the part.
inline ::testing::AssertionResult refuses(const Ran& ran, int exit_code, const std::string& part) {
  if (ran.exit_code == exit_code && ran.out.empty() && ran.err.starts_with("safesquares: ") &&
      std::ranges::count(ran.err, '\n') == 1)
    return mentions(ran.err, part);
  return ::testing::AssertionFailure()
         << "exit " << ran.exit_code << ", stdout: " << ran.out << ", stderr: " << ran.err;
}

inline std::string files_in(const Workspace& here) { return here.run("LC_ALL=C ls -A | tr '\\n' ' '").out; }

/// The patience only keeps a broken test from hanging.
inline void wait_until(const std::function<bool()>& ready) {
  for (int patience = 6000; patience > 0 && !ready(); --patience)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

/// Sends the signal once the script is ready for it.
inline Ran signal_when(const Workspace& here, const std::string& script, const std::function<bool()>& ready,
                       int signal = SIGINT) {
  const pid_t process = here.start(script);
  wait_until(ready);
  ::kill(process, signal);
  return here.finish(process);
}

}  // namespace safesquares::testing
