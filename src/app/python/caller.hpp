// The Python thread that made a call, as the library's threads see it. Predicates run on it, because some
// libraries, as PARI and SQLite, work only on the thread that set them up.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

namespace safesquares::python {

class Caller {
 public:
  /// The library's threads call this, and wait for `serve` to answer. After `stop` it throws `Interrupted`.
  bool ask(pybind11::handle predicate, std::span<const std::int64_t> step);
  /// The library's last thread says that the work is over.
  void finish();

  /// The Python thread calls this with the GIL, which is released while it waits. It answers one question if
  /// one comes in time, and passes on what the predicate raises. Returns false once the work is over.
  bool serve(std::chrono::milliseconds time);
  void stop();
  std::stop_token stop_token() const { return stop_.get_token(); }

 private:
  /// Makes a change under the lock, and wakes the other side.
  template <typename Change>
  void announce(Change change);

  struct Query {
    pybind11::handle predicate;
    std::vector<std::int64_t> step;
  };

  std::stop_source stop_;
  /// One of the library's threads asks at a time.
  std::mutex turn_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Query> query_;
  std::optional<bool> answer_;
  bool finished_ = false;
};

}  // namespace safesquares::python
