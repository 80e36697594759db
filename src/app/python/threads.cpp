#include "app/python/threads.hpp"

#include <pybind11/stl.h>

#include <chrono>
#include <future>
#include <optional>
#include <thread>
#include <utility>

#include "safesquares/errors.hpp"

namespace safesquares::python {
namespace {

constexpr std::chrono::milliseconds between_looks_at_signals{50};
/// This is enough for a table to pass on its finished rows.
constexpr std::chrono::milliseconds time_to_stop{1000};

// The GIL guards both.
int calls_under_way = 0;
std::optional<std::thread::id> exiting_thread;

/// Python has joined every thread but the daemons by now. Later exit handlers may still call the module.
void wait_for_calls() {
  exiting_thread = std::this_thread::get_id();
  while (calls_under_way > 0) {
    throw_if_interrupted();
    const pybind11::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace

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

void run_interruptibly(std::function<void(const Context&)> work, const std::shared_ptr<Caller>& caller) {
  std::packaged_task<void(const Context&)> task(std::move(work));
  std::future<void> result = task.get_future();
  std::thread worker([task = std::move(task), caller]() mutable {
    task(Context().with_stop_token(caller->stop_token()));
    caller->finish();
  });
  try {
    while (caller->serve(between_looks_at_signals)) throw_if_interrupted();
  } catch (...) {
    caller->stop();
    worker.detach();
    const pybind11::gil_scoped_release released;
    result.wait_for(time_to_stop);
    throw;
  }
  worker.join();
  result.get();
}

CallUnderWay::CallUnderWay() {
  throw_if_interrupted();
  ++calls_under_way;
}

CallUnderWay::~CallUnderWay() { --calls_under_way; }

void throw_if_interrupted() {
  if (PyErr_CheckSignals() != 0) throw pybind11::error_already_set();
  if (!exiting_thread || *exiting_thread == std::this_thread::get_id()) return;
  PyErr_SetNone(PyExc_SystemExit);
  throw pybind11::error_already_set();
}

void watch_for_shutdown() {
  pybind11::module_::import("atexit").attr("register")(pybind11::cpp_function(wait_for_calls));
  // A forked child has none of the other threads.
  pybind11::module_::import("os").attr("register_at_fork")(
      pybind11::arg("after_in_child") = pybind11::cpp_function([] { calls_under_way = 0; }));
}

}  // namespace safesquares::python
