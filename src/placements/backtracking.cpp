#include "placements/backtracking.hpp"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A shorter job is over before a thread has started.
constexpr double seconds_worth_threads = 1e-3;

}  // namespace

WorkCounter::WorkCounter(Context context, double expected_seconds)
    : context_(std::move(context)),
      expected_seconds_(std::max(expected_seconds, seconds_per::word_operation)),
      workers_(expected_seconds < seconds_worth_threads ? 1 : static_cast<std::size_t>(context_.threads())) {}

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

Probe::Probe(std::size_t number) : random_(number), bias_(number % biases) { chances_.fill(1); }

std::size_t Probe::choose(std::size_t branches) {
  // Under the early bias l, a branch from i on is taken with chance (1 - i / branches)^(2^l).
  const auto count = static_cast<double>(branches);
  const bool is_late = bias_ >= early_biases;
  double share_after = random_.unit();
  for (std::size_t root = 0; root < bias_ && !is_late; ++root) share_after = std::sqrt(share_after);
  if (is_late && random_.unit() < late_biases.at(bias_ - early_biases)) share_after = 0;
  const std::size_t branch = std::min(branches - 1, static_cast<std::size_t>((1 - share_after) * count));

  double from_here = 1 - static_cast<double>(branch) / count;
  double from_next = 1 - static_cast<double>(branch + 1) / count;
  for (double& chance : std::span(chances_).first(early_biases)) {
    chance *= from_here - from_next;
    from_here *= from_here;
    from_next *= from_next;
  }
  for (std::size_t late = 0; late < late_biases.size(); ++late) {
    const double straight = late_biases.at(late);
    chances_.at(early_biases + late) *= (1 - straight) / count + (branch + 1 == branches ? straight : 0);
  }
  return branch;
}

double Probe::weight() const {
  return biases / std::max(1e-200, std::accumulate(chances_.begin(), chances_.end(), 0.0));
}

}  // namespace safesquares
