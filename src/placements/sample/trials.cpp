#include "placements/sample/trials.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "placements/work_counter.hpp"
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

/// As many as there are threads, trials and memory for; at least one.
int workers_for(const SamplerPlan& sampling, std::uint64_t trials, const Context& context) {
  const double fitting =
      (static_cast<double>(context.max_memory()) - sampling.cost.bytes) / (sampling.trial.bytes + 1);
  return static_cast<int>(
      std::clamp<double>(std::min(fitting, static_cast<double>(trials)), 1, context.threads()));
}

struct alignas(128) TrialWorker {
  std::unique_ptr<Sampler> sampler;
  std::vector<std::int64_t> safe;
  PowerTally tally;
  std::uint64_t ticks = 0;
};

SampledPowerSums run_trials(const SamplerPlan& sampling, const Trials& trials, const Context& context) {
  const SamplerFactory make_sampler = sampling.run(context);
  const int threads = workers_for(sampling, trials.count, context);
  WorkCounter work(threads < context.threads() ? context.with_threads(threads) : context,
                   sampling.trial.seconds * static_cast<double>(trials.count));
  std::vector<std::unique_ptr<TrialWorker>> workers(work.workers());
  const std::uint64_t batch = std::min(batch_length(sampling), trials.count);
  const std::uint64_t round = trials.each ? batch * batches_in_round * workers.size() : trials.count;
  std::vector<std::int64_t> kept;

  for (std::uint64_t done = 0; done < trials.count;) {
    const std::uint64_t count = std::min(round, trials.count - done);
    if (trials.each) kept.resize(count);
    work.share_out((count - 1) / batch + 1, [&](std::size_t task, std::size_t slot) {
      std::unique_ptr<TrialWorker>& worker = workers[slot];
      if (!worker) worker = std::make_unique<TrialWorker>(TrialWorker{make_sampler(), {}, {}});
      worker->safe.resize(std::min(batch, count - task * batch));
      worker->sampler->run(trials.seed, done + task * batch, worker->safe, context);
      worker->tally.add(worker->safe);
      if (trials.each) std::ranges::copy(worker->safe, &kept[task * batch]);
      const double seconds = static_cast<double>(worker->safe.size()) * sampling.trial.seconds;
      worker->ticks += static_cast<std::uint64_t>(std::min(1e15, seconds / seconds_per_tick));
      work.poll(worker->ticks);
    });
    if (trials.each) trials.each(kept);
    done += count;
  }

  SampledPowerSums sums;
  for (const std::unique_ptr<TrialWorker>& worker : workers) {
    if (worker) worker->tally.add_to(sums);
  }
  return sums;
}

}  // namespace

Plan<SampleMoments> plan_trials(const SamplerPlan& sampling, const Integer& cells, const Trials& trials,
                                const Context& context) {
  if (trials.count < 2)
    throw InputError(fmt::format("trials is {}; a standard error needs 2 or more", trials.count));
  const double values = static_cast<double>(std::min(batch_length(sampling), trials.count)) *
                        static_cast<double>(trials.each ? batches_in_round + 1 : 1);
  const Cost all_trials{sampling.trial.seconds * static_cast<double>(trials.count),
                        (sampling.trial.bytes + 8 * values) * workers_for(sampling, trials.count, context)};
  return {sampling.method, sampling.cost + all_trials, [=](const Context& running) {
            return SampleMoments(run_trials(sampling, trials, running), cells);
          }};
}

}  // namespace safesquares
