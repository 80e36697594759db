// Stops a job after a time.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <thread>

#include "safesquares/context.hpp"

namespace safesquares {

/// Its context is asked to stop when the time is up, or when the outer one is.
class Deadline {
 public:
  Deadline(const Context& outer, std::chrono::duration<double> allowed)
      : context_(outer.with_stop_token(source_.get_token())),
        timer_([this, outer, allowed](const std::stop_token& finished) {
          const auto start = std::chrono::steady_clock::now();
          std::mutex mutex;
          std::unique_lock lock(mutex);
          std::condition_variable_any wake;
          while (std::chrono::steady_clock::now() - start < allowed && !outer.stop_requested() &&
                 !finished.stop_requested())
            wake.wait_for(lock, finished, std::chrono::milliseconds(20), [] { return false; });
          source_.request_stop();
        }) {}

  const Context& context() const { return context_; }

 private:
  std::stop_source source_;
  Context context_;
  std::jthread timer_;
};

}  // namespace safesquares
