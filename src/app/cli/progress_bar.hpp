// A bar on stderr, if that is a terminal, once a job has run for a second.
#pragma once

#include <atomic>
#include <chrono>

namespace safesquares {

class ProgressBar {
 public:
  ProgressBar();

  bool is_visible() const { return on_terminal_; }
  void start(double estimated_seconds);
  /// From any thread.
  void report(double share) { reported_ = share; }
  void draw();
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_;
  bool drawn_ = false;
  Clock::time_point started_ = Clock::now();
  /// 0 until the work starts.
  double estimated_seconds_ = 0;
  std::atomic<double> reported_ = 0;
  double last_report_ = 0;
  Clock::time_point last_report_time_ = started_;
  double shown_ = 0;
};

}  // namespace safesquares
