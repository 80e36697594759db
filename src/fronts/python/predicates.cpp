#include "python/predicates.hpp"

#include <atomic>
#include <chrono>
#include <memory>
#include <thread>
#include <utility>

#include "python/conversions.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::python {
namespace {

/// Marks a thread that is about to enter Python. The work of an interrupted call may outlive the interpreter.
struct PythonVisit {
  PythonVisit() { ++under_way; }
  PythonVisit(const PythonVisit&) = delete;
  PythonVisit& operator=(const PythonVisit&) = delete;
  ~PythonVisit() { --under_way; }

  static inline std::atomic<int> under_way = 0;
  static inline std::atomic<bool> exiting = false;
};

void release_function(const py::object* function) {
  const PythonVisit visit;
  if (PythonVisit::exiting) return;
  const py::gil_scoped_acquire gil;
  delete function;
}

}  // namespace

Piece predicate_piece(const std::string& name, const py::object& function, std::stop_token stop) {
  const std::shared_ptr<const py::object> shared(new py::object(function), release_function);
  return Piece::from_predicate(name, [shared, stop = std::move(stop)](std::span<const std::int64_t> step) {
    const PythonVisit visit;
    if (stop.stop_requested()) throw Interrupted();
    const py::gil_scoped_acquire gil;
    const py::tuple coordinates(step.size());
    for (std::size_t axis = 0; axis < step.size(); ++axis) coordinates[axis] = step[axis];
    try {
      return static_cast<bool>(py::bool_((*shared)(coordinates)));
    } catch (const py::error_already_set&) {
      // Nobody waits for this exception any more, and freeing it later would need the GIL.
      if (stop.stop_requested()) throw Interrupted();
      throw;
    }
  });
}

void wait_for_predicates() {
  PythonVisit::exiting = true;
  while (PythonVisit::under_way > 0) {
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    const py::gil_scoped_release released;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

}  // namespace safesquares::python
