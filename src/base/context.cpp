#include "safesquares/context.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/machine.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

struct Context::State {
  int threads = usable_threads();
  /// This stays empty until someone sets it: asking the system costs more than a small job.
  std::optional<std::uint64_t> max_memory;
  bool force = false;
  std::string method = "auto";
  std::stop_token stop_token;
  Progress progress;
};

Context::Context() {
  static const auto defaults = std::make_shared<const State>();
  state_ = defaults;
}

template <typename Change>
Context Context::changed(Change change) const {
  auto state = std::make_shared<State>(*state_);
  change(*state);
  Context context = *this;
  context.state_ = std::move(state);
  return context;
}

Context Context::with_threads(int threads) const {
  if (threads < 1) throw InputError("threads is " + std::to_string(threads) + "; it must be 1 or more");
  return changed([&](State& state) { state.threads = std::min(threads, usable_threads()); });
}

Context Context::with_max_memory(std::uint64_t bytes) const {
  return changed([&](State& state) { state.max_memory = bytes; });
}

Context Context::with_force(bool force) const {
  return changed([&](State& state) { state.force = force; });
}

Context Context::with_method(std::string method) const {
  return changed([&](State& state) { state.method = std::move(method); });
}

Context Context::with_stop_token(std::stop_token token) const {
  return changed([&](State& state) { state.stop_token = std::move(token); });
}

Context Context::with_progress(Progress progress) const {
  return changed([&](State& state) { state.progress = std::move(progress); });
}

int Context::threads() const { return state_->threads; }

std::uint64_t Context::max_memory() const {
  return state_->max_memory ? *state_->max_memory : usable_memory();
}

bool Context::force() const { return state_->force; }

const std::string& Context::method() const { return state_->method; }

const Context::Progress& Context::progress() const { return state_->progress; }

bool Context::stop_requested() const { return state_->stop_token.stop_requested(); }

void Context::throw_if_stopped() const {
  if (stop_requested()) throw Interrupted();
}

}  // namespace safesquares
