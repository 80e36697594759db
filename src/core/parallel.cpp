#include "core/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

#include "core/context_state.hpp"

namespace safesquares {

void parallel_for(const Context& context, std::size_t count, const std::function<void(std::size_t)>& task) {
  const auto checked_task = [&](std::size_t index) {
    context.throw_if_stopped();
    task(index);
  };
  if (count <= 1 || context.threads() == 1) {
    for (std::size_t index = 0; index < count; ++index) checked_task(index);
    return;
  }
  ContextAccess::arena(context).execute([&] {
    // A waiting thread must not pick up an outer task, which may need a lock or tally that it holds.
    tbb::this_task_arena::isolate([&] {
      // A bound group would return early, without throwing, when a sibling of the caller fails.
      tbb::task_group_context group(tbb::task_group_context::isolated);
      tbb::parallel_for(std::size_t{0}, count, checked_task, tbb::simple_partitioner(), group);
    });
  });
}

void parallel_for_workers(const Context& context, std::size_t count,
                          const std::function<void(std::size_t, std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  parallel_for(context, std::min(count, static_cast<std::size_t>(context.threads())),
               [&](std::size_t worker) {
                 try {
                   for (std::size_t index = next++; index < count && !failed; index = next++) {
                     context.throw_if_stopped();
                     task(index, worker);
                   }
                 } catch (...) {
                   failed = true;
                   throw;
                 }
               });
}

void parallel_invoke(const Context& context, std::initializer_list<std::function<void()>> tasks) {
  parallel_for(context, tasks.size(), [&](std::size_t index) { std::data(tasks)[index](); });
}

}  // namespace safesquares
