#include "python/caller.hpp"

#include <pybind11/stl.h>

#include <utility>

#include "safesquares/errors.hpp"

namespace safesquares::python {

bool Caller::ask(pybind11::handle predicate, std::span<const std::int64_t> step) {
  const std::scoped_lock turn(turn_);
  std::unique_lock lock(mutex_);
  query_ = Query{predicate, {step.begin(), step.end()}};
  changed_.notify_all();
  if (!changed_.wait(lock, stop_token(), [&] { return answer_.has_value(); })) throw Interrupted();
  return *std::exchange(answer_, std::nullopt);
}

void Caller::finish() {
  const std::scoped_lock lock(mutex_);
  finished_ = true;
  changed_.notify_all();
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
  const std::scoped_lock lock(mutex_);
  answer_ = reaches;
  changed_.notify_all();
  return true;
}

}  // namespace safesquares::python
