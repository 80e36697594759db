#include "base/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <string_view>
#include <system_error>

#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Callers never share an arena, because one that finds it full waits for the others' loops to end. oneTBB
/// shares its workers among the arenas.
void run_in_arena(int threads, const std::function<void()>& loop) {
  // A nested loop is in such an arena already, and oneTBB gives each outside thread one for all the cores.
  if (tbb::this_task_arena::max_concurrency() == threads) return loop();
  thread_local std::map<int, tbb::task_arena> arenas;
  arenas.try_emplace(threads, threads).first->second.execute(loop);
}

}  // namespace

void parallel_for(const Context& context, std::size_t count, const std::function<void(std::size_t)>& task) {
  const auto checked_task = [&](std::size_t index) {
    context.throw_if_stopped();
    task(index);
  };
  if (count <= 1 || context.threads() == 1) {
    for (std::size_t index = 0; index < count; ++index) checked_task(index);
    return;
  }
  // Exceptions stay out of oneTBB, which may have been built with another C++ library.
  std::atomic<bool> failed = false;
  std::exception_ptr first_error;
  try {
    run_in_arena(context.threads(), [&] {
      // A waiting thread must not pick up an outer task, which may need a lock or tally that it holds.
      tbb::this_task_arena::isolate([&] {
        // A bound group would return early, without throwing, when a sibling of the caller fails.
        tbb::task_group_context group(tbb::task_group_context::isolated);
        const auto guarded_task = [&](std::size_t index) {
          try {
            checked_task(index);
          } catch (...) {
            if (!failed.exchange(true)) first_error = std::current_exception();
            group.cancel_group_execution();
          }
        };
        tbb::parallel_for(std::size_t{0}, count, guarded_task, tbb::simple_partitioner(), group);
      });
    });
    if (first_error) std::rethrow_exception(first_error);
  } catch (const std::runtime_error& error) {
    if (is_failure_to_start_thread(error)) throw TooLargeError(cannot_start_thread);
    throw;
  }
}

bool is_failure_to_start_thread(const std::exception& error) {
  if (const auto* system = dynamic_cast<const std::system_error*>(&error))
    return system->code() == std::errc::resource_unavailable_try_again;
  // oneTBB throws a plain runtime_error, known only by its text.
  return std::string_view(error.what()).starts_with("pthread_create has failed");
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
