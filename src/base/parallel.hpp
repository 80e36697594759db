// Spreads work over a context's threads. Calls may nest, and the first exception is passed on.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <initializer_list>

#include "safesquares/context.hpp"

namespace safesquares {

/// Calls task(0) .. task(count - 1) on the context's threads, in any order, checking for a stop request
/// before each. With one task or one thread it starts no thread, so small jobs should ask for one task.
void parallel_for(const Context& context, std::size_t count, const std::function<void(std::size_t)>& task);

/// Like `parallel_for`, but hands the tasks out in ascending order, and tells each which of
/// `context.threads()` workers runs it. A worker runs one task at a time, so it can keep its own tallies.
void parallel_for_workers(const Context& context, std::size_t count,
                          const std::function<void(std::size_t task, std::size_t worker)>& task);

void parallel_invoke(const Context& context, std::initializer_list<std::function<void()>> tasks);

/// Whether the system refused a thread to `std::thread` or to oneTBB, and what to tell the user then.
bool is_failure_to_start_thread(const std::exception& error);
inline constexpr const char* cannot_start_thread =
    "cannot start a thread; raise the limit on memory or on processes";

}  // namespace safesquares
