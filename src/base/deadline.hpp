// Stops a job after a time, which also guards against an estimate that is far too low.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <string>
#include <thread>
#include <utility>

#include "base/plan.hpp"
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

/// Runs `first`, and switches to `fallback` if `first` proves too large or outlasts the fallback's estimate.
/// Both must have the same result, since the clock decides between them.
template <typename Result>
Plan<Result> with_fallback(Plan<Result> first, Plan<Result> fallback, std::string job) {
  first.run = [run = std::move(first.run), fallback = std::move(fallback),
               job = std::move(job)](const Context& running) {
    try {
      const Deadline limit(running, std::chrono::duration<double>(fallback.cost.seconds / running.threads()));
      return run(limit.context());
    } catch (const Interrupted&) {
      if (running.stop_requested()) throw;
    } catch (const TooLargeError&) {
      // The fallback may need less.
    }
    return execute(fallback, running, job);
  };
  return first;
}

}  // namespace safesquares
