#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <thread>

#include "support/program.hpp"

namespace safesquares::testing {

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

/// Sends the signal once the script is ready for it. The patience only keeps a broken test from hanging.
inline Ran signal_when(const Workspace& here, const std::string& script, const std::function<bool()>& ready,
                       int signal = SIGINT) {
  const pid_t process = here.start(script);
  for (int patience = 6000; patience > 0 && !ready(); --patience)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  ::kill(process, signal);
  return here.finish(process);
}

}  // namespace safesquares::testing
