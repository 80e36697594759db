// A thread that stays awake while the others are deep in GMP, which cannot be interrupted.
#pragma once

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>

#include "app/cli/destination.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

enum ExitCode : int {
  exit_done = 0,
  exit_claim_fails = 1,
  exit_bad_input = 2,
  exit_too_large = 3,
  exit_file_error = 4,
  exit_undecided = 5,
  exit_internal_error = 70,
  /// Plus the signal's number, so 130 for Ctrl-C.
  exit_by_signal = 128,
};

inline constexpr std::string_view out_of_memory =
    "out of memory; try --decimal-only, a smaller n, or a lower --max-memory to be warned in time";

/// Call it after tidying up. It ends the process by the signal that asked for a stop, if one came.
void die_if_signalled();

/// Keeps the output moving. After Ctrl-C it requests a stop, and if the work does not stop soon, it saves the
/// finished rows and ends the process. It does the same when GMP runs out of memory. One to a process.
class Watcher {
 public:
  explicit Watcher(Destination& destination);
  Watcher(const Watcher&) = delete;
  Watcher& operator=(const Watcher&) = delete;
  ~Watcher();

  std::stop_token stop_token() const { return stop_.get_token(); }
  /// 128 plus the number of the signal that came, or else of SIGINT.
  static int interrupted_exit_code();

 private:
  void watch();
  [[noreturn]] void end_process(std::string_view reason, int exit_code);

  Destination& destination_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::condition_variable woken_;
  bool finished_ = false;
  std::thread thread_;
};

}  // namespace safesquares
