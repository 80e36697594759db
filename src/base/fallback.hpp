// Guards a job against an estimate that is far too low.
#pragma once

#include <chrono>
#include <string>
#include <utility>

#include "base/deadline.hpp"
#include "base/plan.hpp"

namespace safesquares {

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
