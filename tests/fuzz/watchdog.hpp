// Interrupts a slow input as Ctrl-C would. The fuzzer stays quick, and a timeout then means work that
// cannot be stopped.
#pragma once

#include <chrono>
#include <mutex>
#include <stop_token>
#include <thread>

#include "safesquares/context.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::testing {

class Watchdog {
 public:
  template <typename Step>
  void run(const Step& step) {
    try {
      step(context_.with_stop_token(fresh_token()));
    } catch (const Interrupted&) {
      return;
    }
  }

 private:
  std::stop_token fresh_token() {
    const std::scoped_lock lock(mutex_);
    source_ = {};
    overdue_ = false;
    return source_.get_token();
  }

  void watch(const std::stop_token& done) {
    while (!done.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      const std::scoped_lock lock(mutex_);
      if (overdue_) source_.request_stop();
      overdue_ = true;
    }
  }

  Context context_ = Context().with_threads(1).with_max_memory(1U << 20U);
  std::mutex mutex_;
  std::stop_source source_;
  bool overdue_ = false;
  std::jthread thread_{[this](const std::stop_token& done) { watch(done); }};
};

}  // namespace safesquares::testing
