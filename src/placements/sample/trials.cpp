// Shares trials out among threads, and sums up their results. Each trial has its own random stream, so the
// threads change nothing.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "placements/backtracking.hpp"
#include "placements/sample/marker.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A batch is one task: long enough to hide its start, and short enough to share the work evenly.
constexpr double batch_seconds = 5e-4;
constexpr double longest_batch = 8192;
/// Where every value is wanted, so many batches for each worker are run before they are handed over.
constexpr std::uint64_t batches_in_round = 32;

std::uint64_t batch_length(const SamplerPlan& sampling) {
  return static_cast<std::uint64_t>(std::clamp(batch_seconds / sampling.trial.seconds, 1.0, longest_batch));
}

/// There are as many workers as there are threads, trials and memory for, and at least one.
int workers_for(const SamplerPlan& sampling, std::uint64_t trials, const Context& context) {
  const double fitting =
      (static_cast<double>(context.max_memory()) - sampling.cost.bytes) / (sampling.trial.bytes + 1);
  return static_cast<int>(
      std::clamp<double>(std::min(fitting, static_cast<double>(trials)), 1, context.threads()));
}

/// Sums the powers of one worker's results. Values wait in a small table, so one that recurs costs an
/// increment.
class PowerTally {
 public:
  void add(std::span<const std::int64_t> values) {
    Waiting* const table = waiting_.data();
    for (const std::int64_t value : values) {
      Waiting& waiting = table[static_cast<std::uint64_t>(value) * 0x9e3779b97f4a7c15 >> 54U];
      if (waiting.value != value) {
        flush(waiting);
        waiting.value = value;
      }
      ++waiting.count;
    }
  }

  /// Moves all that it holds into `sums`.
  void add_to(SampledPowerSums& sums) {
    for (Waiting& waiting : waiting_) flush(waiting);
    for (std::size_t order = 0; order < sums.size(); ++order) sums[order] += std::exchange(sums_[order], 0);
  }

 private:
  struct Waiting {
    std::int64_t value = 0;
    std::uint64_t count = 0;
  };

  void flush(Waiting& waiting) {
    if (waiting.count == 0) return;
    term_ = std::exchange(waiting.count, 0);
    for (Integer& sum : sums_) {
      sum += term_;
      term_ *= waiting.value;
    }
  }

  std::vector<Waiting> waiting_ = std::vector<Waiting>(1024);
  SampledPowerSums sums_;
  Integer term_;
};

struct alignas(128) TrialWorker {
  Sampler sampler;
  std::vector<std::int64_t> values;
  PowerTally tally;
  std::uint64_t ticks = 0;
};

SampledPowerSums run_trials(const SamplerPlan& sampling, const Trials& trials, const Context& context) {
  const SamplerFactory make_sampler = sampling.run(context);
  const int threads = workers_for(sampling, trials.count, context);
  WorkCounter work(threads < context.threads() ? context.with_threads(threads) : context,
                   sampling.trial.seconds * static_cast<double>(trials.count));
  std::vector<std::optional<TrialWorker>> workers(work.workers());
  const std::uint64_t batch = std::min(batch_length(sampling), trials.count);
  const std::uint64_t round = trials.each ? batch * batches_in_round * workers.size() : trials.count;
  std::vector<std::int64_t> kept;

  for (std::uint64_t done = 0; done < trials.count;) {
    const std::uint64_t count = std::min(round, trials.count - done);
    if (trials.each) kept.resize(count);
    work.share_out((count - 1) / batch + 1, [&](std::size_t task, std::size_t slot) {
      std::optional<TrialWorker>& worker = workers[slot];
      if (!worker) worker = TrialWorker{make_sampler(sampling.cover), {}, {}};
      worker->values.resize(std::min(batch, count - task * batch));
      worker->sampler(trials.seed, done + task * batch, worker->values, context);
      worker->tally.add(worker->values);
      if (trials.each) std::ranges::copy(worker->values, &kept[task * batch]);
      const double seconds = static_cast<double>(worker->values.size()) * sampling.trial.seconds;
      worker->ticks += static_cast<std::uint64_t>(std::min(1e15, seconds / seconds_per_tick));
      work.poll(worker->ticks);
    });
    if (trials.each) trials.each(kept);
    done += count;
  }

  SampledPowerSums sums;
  for (std::optional<TrialWorker>& worker : workers) {
    if (worker) worker->tally.add_to(sums);
  }
  return sums;
}

using CentralMoments = std::array<Rational, std::tuple_size_v<SampledPowerSums>>;

CentralMoments central_moments(const SampledPowerSums& sums) {
  CentralMoments moments;
  for (std::size_t order = 0; order < sums.size(); ++order) moments[order] = fraction(sums[order], sums[0]);
  const Rational mean = moments[1];
  // Each pass turns one more factor x of every moment into x - mean.
  for (std::size_t pass = 1; pass < sums.size(); ++pass) {
    for (std::size_t order = sums.size() - 1; order >= pass; --order)
      moments[order] -= mean * moments[order - 1];
  }
  return moments;
}

/// To first order, a trial that lies x from the mean moves m_j / m_2^(j/2) by
/// (x^j - m_j - j m_(j-1) x - (j/2) (m_j/m_2) (x^2 - m_2)) / (m_2^(j/2) trials).
Rational variance_of_standardised(std::size_t j, const CentralMoments& m, const Integer& trials) {
  std::vector<Rational> influence(j + 1);
  influence[j] = 1;
  influence[2] = -m[j] / m[2] * j / 2;
  influence[1] = -m[j - 1] * j;
  influence[0] = -m[j] - influence[2] * m[2];
  Rational mean_square;
  for (std::size_t first = 0; first <= j; ++first) {
    for (std::size_t second = 0; second <= j; ++second)
      mean_square += influence[first] * influence[second] * m[first + second];
  }
  for (std::size_t factor = 0; factor < j; ++factor) mean_square /= m[2];
  return mean_square / trials;
}

}  // namespace

SampleMoments::SampleMoments(SampledPowerSums of_values, const Integer& unit)
    : sums(std::move(of_values)),
      mean(fraction(sums[1], unit * sums[0])),
      variance(fraction(sums[2] * sums[0] - sums[1] * sums[1], unit * unit * sums[0] * (sums[0] - 1))) {}

std::optional<ExactShape> SampleMoments::shape() const {
  if (variance.is_zero()) return std::nullopt;
  const CentralMoments m = central_moments(sums);
  return ExactShape{m[3] * m[3] / (m[2] * m[2] * m[2]), m[3] < 0, m[4] / (m[2] * m[2]),
                    variance_of_standardised(3, m, sums[0]), variance_of_standardised(4, m, sums[0])};
}

Plan<SampleMoments> plan_trials(const SamplerPlan& sampling, const Integer& unit, const Trials& trials,
                                const Context& context) {
  if (trials.count < 2)
    throw InputError(fmt::format("trials is {}; a standard error needs 2 or more", trials.count));
  const double values = static_cast<double>(std::min(batch_length(sampling), trials.count)) *
                        static_cast<double>(trials.each ? batches_in_round + 1 : 1);
  const Cost all_trials{sampling.trial.seconds * static_cast<double>(trials.count),
                        (sampling.trial.bytes + 8 * values) * workers_for(sampling, trials.count, context)};
  return {sampling.method, sampling.cost + all_trials,
          [=](const Context& running) { return SampleMoments(run_trials(sampling, trials, running), unit); }};
}

}  // namespace safesquares
