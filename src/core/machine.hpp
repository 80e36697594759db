// What the operating system lets this process use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace safesquares {

/// The cores that the process may run on, or fewer when its address space has no room for their threads.
int usable_threads();

/// Most of the least of: physical memory, the control group's limit, and what `ulimit -v` and `-d` leave.
std::uint64_t usable_memory();

/// Asks for large pages under a table that is not yet written, which saves page faults and TLB misses.
void prefer_large_pages(void* table, std::size_t bytes);

}  // namespace safesquares
