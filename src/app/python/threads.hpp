// Runs the library on threads that never enter Python. The thread that made the call waits without the GIL,
// sees signals, and calls the predicates.
#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <utility>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/request.hpp"

namespace safesquares::python {

/// The Python thread that made a call, as the library's threads see it. Predicates run on it, because some
/// libraries, as PARI and SQLite, work only on the thread that set them up.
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

/// A request for one call.
struct PythonRequest : Request {
  using Request::Request;
  std::shared_ptr<Caller> caller = std::make_shared<Caller>();
};

/// Call it with the GIL held. When a predicate raises, or a signal handler as Ctrl-C's does, the work is
/// asked to stop, and that exception is thrown. GMP cannot leave an operation halfway, so the work may
/// outlive the call: it must own all that it touches, and hold no Python object.
void run_interruptibly(std::function<void(const Context&)> work, const std::shared_ptr<Caller>& caller);

/// Does the same for work that gives a value.
template <typename Work>
auto compute_interruptibly(Work work, const std::shared_ptr<Caller>& caller = std::make_shared<Caller>()) {
  const auto result = std::make_shared<decltype(work(Context()))>();
  run_interruptibly([result, work = std::move(work)](const Context& context) { *result = work(context); },
                    caller);
  return std::move(*result);
}

/// Lives as long as a call that releases the GIL or runs Python code, and Python's exit waits for it. An
/// interpreter that shuts down ends each daemon thread that wants the GIL by unwinding its stack, which under
/// C++ frames aborts the process.
class CallUnderWay {
 public:
  CallUnderWay();
  CallUnderWay(const CallUnderWay&) = delete;
  CallUnderWay& operator=(const CallUnderWay&) = delete;
  ~CallUnderWay();
};

/// The bindings of such calls take this guard.
using DelaysExit = pybind11::call_guard<CallUnderWay>;

/// Throws what a signal handler raises, or `SystemExit` on a daemon thread once Python has begun to exit.
void throw_if_interrupted();

/// Registers the hooks for Python's exit and for a fork.
void watch_for_shutdown();

}  // namespace safesquares::python
