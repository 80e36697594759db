// Work on placements is counted in ticks, about one for each word of a set that is read. The same count
// serves for estimates, for progress, and for deciding when to look for a stop request.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>

#include "base/plan.hpp"

namespace safesquares {

inline constexpr double seconds_per_tick = 0.4e-9;

class WorkCounter {
 public:
  WorkCounter(Context context, double expected_seconds);

  const Context& context() const { return context_; }
  /// Whether the method "portable" asks for the code that any processor runs.
  bool portable() const { return portable_code(context_); }
  /// How many workers `share_out` uses: one, for a job that would be over before a thread had started.
  std::size_t workers() const { return workers_; }
  void share_out(std::size_t tasks,
                 const std::function<void(std::size_t task, std::size_t worker)>& run) const;

  /// Every millisecond or so, takes over a worker's ticks, reports progress, and throws on a stop request.
  void poll(std::uint64_t& ticks) {
    if (ticks >> 21U != 0) collect(ticks);
  }
  /// Those taken over so far. Not for use while workers run.
  std::uint64_t ticks() const { return ticks_; }

 private:
  [[gnu::noinline]] void collect(std::uint64_t& ticks);

  Context context_;
  double expected_seconds_;
  std::size_t workers_;
  std::mutex mutex_;
  std::uint64_t ticks_ = 0;
};

}  // namespace safesquares
