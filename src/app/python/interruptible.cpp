#include "app/python/interruptible.hpp"

#include <chrono>
#include <future>
#include <thread>

#include "app/python/shutdown.hpp"

namespace safesquares::python {
namespace {

constexpr std::chrono::milliseconds between_looks_at_signals{50};
/// Enough for a table to pass on its finished rows.
constexpr std::chrono::milliseconds time_to_stop{1000};

}  // namespace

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

}  // namespace safesquares::python
