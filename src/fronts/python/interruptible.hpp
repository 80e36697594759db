// Runs the library without the GIL, while Python still sees signals.
#pragma once

#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

#include "safesquares/context.hpp"
#include "safesquares/request.hpp"

namespace safesquares::python {

/// A request for one call. Its predicates listen to `stop`, as the library polls too seldom for slow ones.
struct StoppableRequest : Request {
  using Request::Request;
  std::stop_source stop;
};

/// Call it with the GIL held. When a signal handler raises, as Ctrl-C's does, the work is asked to stop, and
/// the handler's exception is thrown. GMP cannot leave an operation halfway, so the work may outlive the
/// call: it must own all that it touches, and hold no Python object.
void run_interruptibly(std::function<void(const Context&)> work, std::stop_source stop);

/// The same for work that gives a value.
template <typename Work>
auto compute_interruptibly(Work work, std::stop_source stop = {}) {
  const auto result = std::make_shared<decltype(work(Context()))>();
  run_interruptibly([result, work = std::move(work)](const Context& context) { *result = work(context); },
                    std::move(stop));
  return std::move(*result);
}

}  // namespace safesquares::python
