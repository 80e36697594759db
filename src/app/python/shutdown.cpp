#include "app/python/shutdown.hpp"

#include <chrono>
#include <optional>
#include <thread>

namespace safesquares::python {
namespace {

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
