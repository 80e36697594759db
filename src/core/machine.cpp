#include "core/machine.hpp"

#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <memory>
#include <string>
#include <thread>

namespace safesquares {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();
/// A thread reserves a stack and a 64 MiB allocator arena, whether or not it fills them.
constexpr std::uint64_t address_space_per_thread = std::uint64_t{80} << 20;

std::uint64_t number_in_file(const std::string& path) {
  std::ifstream file(path);
  std::uint64_t value = 0;
  return file >> value ? value : unlimited;
}

std::uint64_t page_size() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

std::uint64_t address_space_left() {
  std::uint64_t limit = unlimited;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit value{};
    if (getrlimit(resource, &value) == 0 && value.rlim_cur != RLIM_INFINITY) {
      limit = std::min<std::uint64_t>(limit, value.rlim_cur);
    }
  }
  if (limit == unlimited) return limit;
  const std::uint64_t pages = number_in_file("/proc/self/statm");
  const std::uint64_t used = pages == unlimited ? 0 : pages * page_size();
  return limit - std::min(limit, used);
}

std::uint64_t control_group_limit() {
  std::uint64_t limit = std::min(number_in_file("/sys/fs/cgroup/memory.max"),
                                 number_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
  // Outside a container, as under a batch scheduler, the limit sits on the process's group or an ancestor.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (std::string group = line.substr(3); group.size() > 1; group.resize(group.rfind('/'))) {
      limit = std::min(limit, number_in_file("/sys/fs/cgroup" + group + "/memory.max"));
    }
  }
  return limit;
}

int core_count() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace

int usable_threads() {
  // Extra threads may take a quarter of a limited address space.
  static const int threads = static_cast<int>(std::min(
      static_cast<std::uint64_t>(core_count()), 1 + address_space_left() / 4 / address_space_per_thread));
  return threads;
}

void prefer_large_pages([[maybe_unused]] void* table, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t large_page = std::size_t{2} << 20;
  if (std::align(large_page, large_page, table, bytes))
    madvise(table, bytes - bytes % large_page, MADV_HUGEPAGE);
#endif
}

std::uint64_t usable_memory() {
  static const std::uint64_t bytes = [] {
    const std::uint64_t reserved =
        static_cast<std::uint64_t>(usable_threads() - 1) * address_space_per_thread;
    const std::uint64_t left = address_space_left();
    const std::uint64_t physical = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
    return std::min({physical, control_group_limit(), left - std::min(left, reserved)}) / 5 * 4;
  }();
  return bytes;
}

}  // namespace safesquares
