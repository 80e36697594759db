// Shares trials out among threads. Each trial has its own random stream, so the threads change nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

#include "base/plan.hpp"
#include "placements/sample/sample_moments.hpp"

namespace safesquares {

struct Trials {
  std::uint64_t count;
  std::uint64_t seed;
  /// If set, receives the safe cells of all trials, in order and many at a time, on the thread that runs the
  /// plan.
  std::function<void(std::span<const std::int64_t>)> each = {};
};

/// One worker's board.
class alignas(128) Sampler {
 public:
  virtual ~Sampler() = default;
  /// Finds the safe cells of the trials from `first` on. Trial t draws from `RandomStream(seed, t)`.
  virtual void run(std::uint64_t seed, std::uint64_t first, std::span<std::int64_t> safe,
                   const Context& context) = 0;
};

using SamplerFactory = std::function<std::unique_ptr<Sampler>()>;

/// The plan itself builds what all workers share.
struct SamplerPlan : Plan<SamplerFactory> {
  /// The time of one trial, and the memory of one worker.
  Cost trial;
};

/// Throws `InputError` for fewer than two trials.
Plan<SampleMoments> plan_trials(const SamplerPlan& sampling, const Integer& cells, const Trials& trials,
                                const Context& context);

}  // namespace safesquares
