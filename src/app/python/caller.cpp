#include "app/python/caller.hpp"

#include <pybind11/stl.h>

#include <utility>

#include "safesquares/errors.hpp"

namespace safesquares::python {

template <typename Change>
void Caller::announce(Change change) {
  {
    const std::scoped_lock lock(mutex_);
    change();
  }
  changed_.notify_all();
}

bool Caller::ask(pybind11::handle predicate, std::span<const std::int64_t> step) {
  const std::scoped_lock turn(turn_);
  announce([&] { query_ = Query{predicate, {step.begin(), step.end()}}; });
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return answer_.has_value() || stop_.stop_requested(); });
  if (!answer_) throw Interrupted();
  return *std::exchange(answer_, std::nullopt);
}

void Caller::finish() {
  announce([&] { finished_ = true; });
}

void Caller::stop() {
  announce([&] { stop_.request_stop(); });
}

bool Caller::serve(std::chrono::milliseconds time) {
  std::optional<Query> query;
  {
    const pybind11::gil_scoped_release released;
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, time, [&] { return query_ || finished_; });
    if (!query_) return !finished_;
    query.swap(query_);
  }
  const bool reaches = pybind11::bool_(query->predicate(pybind11::tuple(pybind11::cast(query->step))));
  announce([&] { answer_ = reaches; });
  return true;
}

}  // namespace safesquares::python
