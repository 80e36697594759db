// What the operating system lets this process use.
#pragma once

#include <cstdint>

namespace safesquares {

/// The cores that the process may run on, or fewer when its address space has no room for their threads.
int usable_threads();

/// Most of the least of: physical memory, the control group's limit, and what `ulimit -v` and `-d` leave.
std::uint64_t usable_memory();

}  // namespace safesquares
