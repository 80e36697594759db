// Runs the library on threads that never enter Python. The thread that made the call waits without the GIL,
// sees signals, and calls the predicates.
#pragma once

#include <pybind11/pybind11.h>

#include <functional>
#include <memory>
#include <utility>

#include "app/python/caller.hpp"
#include "safesquares/context.hpp"
#include "safesquares/request.hpp"

namespace safesquares::python {

/// A request for one call.
struct PythonRequest : Request {
  using Request::Request;
  std::shared_ptr<Caller> caller = std::make_shared<Caller>();
};

/// Call it with the GIL held. When a predicate raises, or a signal handler as Ctrl-C's does, the work is
/// asked to stop, and that exception is thrown. GMP cannot leave an operation halfway, so the work may
/// outlive the call: it must own all that it touches, and hold no Python object.
void run_interruptibly(std::function<void(const Context&)> work, const std::shared_ptr<Caller>& caller);

/// The same for work that gives a value.
template <typename Work>
auto compute_interruptibly(Work work, const std::shared_ptr<Caller>& caller = std::make_shared<Caller>()) {
  const auto result = std::make_shared<decltype(work(Context()))>();
  run_interruptibly([result, work = std::move(work)](const Context& context) { *result = work(context); },
                    caller);
  return std::move(*result);
}

}  // namespace safesquares::python
