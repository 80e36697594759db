// What the operating system lets this process use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace safesquares {

/// The bytes, and the CPU quota in cores rounded up, that a container or a batch scheduler allows; 2^64 - 1
/// where there is no limit. `root` is the folder that holds /proc and /sys.
std::uint64_t control_group_memory(const std::string& root = "");
std::uint64_t control_group_cores(const std::string& root = "");

/// The cores that the process may use, or fewer when its address space has no room for their threads.
int usable_threads();

/// Most of the least of: physical memory, the control group's limit, and what `ulimit -v` and `-d` leave.
std::uint64_t usable_memory();

/// Asks for large pages under a table that is not yet written, which saves page faults and TLB misses.
void prefer_large_pages(void* table, std::size_t bytes);

}  // namespace safesquares
