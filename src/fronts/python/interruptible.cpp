#include "python/interruptible.hpp"

#include <pybind11/pybind11.h>

#include <chrono>
#include <future>
#include <stop_token>
#include <thread>

namespace safesquares::python {
namespace {

constexpr std::chrono::milliseconds between_looks_at_signals{50};
/// Enough for a table to pass on its finished rows.
constexpr std::chrono::milliseconds time_to_stop{1000};

bool on_main_thread() {
  const pybind11::module_ threading = pybind11::module_::import("threading");
  return threading.attr("current_thread")().is(threading.attr("main_thread")());
}

bool finishes_within(const std::future<void>& result, std::chrono::milliseconds time) {
  const pybind11::gil_scoped_release released;
  return result.wait_for(time) == std::future_status::ready;
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): request_stop is const only in libstdc++.
void run_interruptibly(std::function<void(const Context&)> work, std::stop_source stop) {
  // Python runs signal handlers on its main thread alone.
  if (!on_main_thread()) {
    const pybind11::gil_scoped_release released;
    return work(Context());
  }
  std::packaged_task<void(const Context&)> task(std::move(work));
  std::future<void> result = task.get_future();
  std::thread worker(std::move(task), Context().with_stop_token(stop.get_token()));
  while (!finishes_within(result, between_looks_at_signals)) {
    if (PyErr_CheckSignals() == 0) continue;
    stop.request_stop();
    finishes_within(result, time_to_stop);
    worker.detach();
    throw pybind11::error_already_set();
  }
  worker.join();
  result.get();
}

}  // namespace safesquares::python
