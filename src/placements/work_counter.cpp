#include "placements/work_counter.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

WorkCounter::WorkCounter(Context context, double expected_seconds)
    : context_(std::move(context)),
      expected_seconds_(std::max(expected_seconds, 1e-9)),
      workers_(expected_seconds < 1e-3 ? 1 : static_cast<std::size_t>(context_.threads())) {}

void WorkCounter::share_out(std::size_t tasks,
                            const std::function<void(std::size_t, std::size_t)>& run) const {
  if (workers_ > 1) {
    parallel_for_workers(context_, tasks, run);
    return;
  }
  for (std::size_t task = 0; task < tasks; ++task) {
    context_.throw_if_stopped();
    run(task, 0);
  }
}

void WorkCounter::collect(std::uint64_t& ticks) {
  context_.throw_if_stopped();
  const std::lock_guard lock(mutex_);
  ticks_ += std::exchange(ticks, 0);
  // No tally grows by more than 64 a tick, so below this bound (years of work) none can wrap.
  if (ticks_ >> 57U != 0) throw TooLargeError("the job has outgrown its counters; try a smaller n");
  if (context_.progress()) {
    context_.progress()(std::min(0.99, static_cast<double>(ticks_) * seconds_per_tick / expected_seconds_));
  }
}

}  // namespace safesquares
