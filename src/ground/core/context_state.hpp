// The insides of a context, shared by its accessors and the thread pool.
#pragma once

#include <oneapi/tbb/task_arena.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "safesquares/context.hpp"

namespace safesquares {

struct Context::State {
  int threads = 1;
  /// Starts no thread until it is first used.
  std::shared_ptr<tbb::task_arena> arena;
  /// Empty until someone sets it: asking the system costs more than a small job.
  std::optional<std::uint64_t> max_memory;
  bool force = false;
  std::string method = "auto";
  std::stop_token stop_token;
  Progress progress;
};

struct ContextAccess {
  static tbb::task_arena& arena(const Context& context) { return *context.state_->arena; }
};

}  // namespace safesquares
