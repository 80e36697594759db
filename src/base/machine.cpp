#include "base/machine.hpp"

#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <iterator>
#include <limits>
#include <memory>
#include <string>
#include <thread>
#include <vector>

namespace safesquares {
namespace {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t page_size() { return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)); }

/// What a limit of `ulimit` leaves, and how much of that each further thread takes.
struct Room {
  std::uint64_t left;
  std::uint64_t per_thread;
};

/// `field` is the place in /proc/self/statm of the pages that count against this limit.
std::uint64_t bytes_left(decltype(RLIMIT_AS) resource, int field) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) return unlimited;
  std::ifstream sizes("/proc/self/statm");
  std::uint64_t pages = 0;
  for (int i = 0; i <= field; ++i) sizes >> pages;
  return limit.rlim_cur - std::min<std::uint64_t>(limit.rlim_cur, pages * page_size());
}

/// `ulimit -v` counts every mapping, such as the 64 MiB arena that the allocator reserves for a thread.
/// `ulimit -d` counts only private writable memory: a thread's stack, but no library and no unused arena.
std::array<Room, 2> rooms() {
  return {{{bytes_left(RLIMIT_AS, 0), std::uint64_t{80} << 20},
           {bytes_left(RLIMIT_DATA, 5), std::uint64_t{8} << 20}}};
}

/// Reads a line such as "150000 100000". Stops at "max" or -1, which stand for no limit.
std::vector<std::uint64_t> limits_in_file(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::uint64_t> values;
  for (std::int64_t value = 0; file >> value && value > 0;)
    values.push_back(static_cast<std::uint64_t>(value));
  return values;
}

/// The folders of the process's groups and of their ancestors, any of which may hold a limit. Version 2 has
/// one tree, listed as "0::/group". Version 1 has one for each controller, as "4:cpu,cpuacct:/group".
std::vector<std::string> group_folders(const std::string& root, const std::string& controller) {
  std::vector<std::string> folders;
  std::ifstream list(root + "/proc/self/cgroup");
  std::string controllers;
  for (std::string group;
       std::getline(list.ignore(99, ':'), controllers, ':') && std::getline(list, group);) {
    const bool version_1 = ("," + controllers + ",").find("," + controller + ",") != std::string::npos;
    if (!version_1 && !controllers.empty()) continue;
    const std::string tree = root + "/sys/fs/cgroup/" + (version_1 ? controller : "");
    for (; group.starts_with('/'); group.resize(group.rfind('/'))) folders.push_back(tree + group);
    folders.push_back(tree);
  }
  return folders;
}

int core_count() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
#endif
  return static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
}

}  // namespace

std::uint64_t control_group_memory(const std::string& root) {
  std::uint64_t bytes = unlimited;
  for (const std::string& folder : group_folders(root, "memory"))
    for (const char* file : {"/memory.max", "/memory.limit_in_bytes"})
      for (const std::uint64_t limit : limits_in_file(folder + file)) bytes = std::min(bytes, limit);
  return bytes;
}

std::uint64_t control_group_cores(const std::string& root) {
  std::uint64_t cores = unlimited;
  for (const std::string& folder : group_folders(root, "cpu")) {
    std::vector<std::uint64_t> quota_and_period;
    for (const char* file : {"/cpu.max", "/cpu.cfs_quota_us", "/cpu.cfs_period_us"})
      std::ranges::copy(limits_in_file(folder + file), std::back_inserter(quota_and_period));
    if (quota_and_period.size() == 2)
      cores = std::min(cores, (quota_and_period[0] - 1) / quota_and_period[1] + 1);
  }
  return cores;
}

int usable_threads() {
  static const int threads = [] {
    std::uint64_t most = std::min(static_cast<std::uint64_t>(core_count()), control_group_cores());
    // Extra threads may take a quarter of what a limit leaves.
    for (const Room& room : rooms()) most = std::min(most, 1 + room.left / 4 / room.per_thread);
    return static_cast<int>(most);
  }();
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
    const auto extra_threads = static_cast<std::uint64_t>(usable_threads() - 1);
    const std::uint64_t physical = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_size();
    std::uint64_t least = std::min(physical, control_group_memory());
    for (const Room& room : rooms())
      least = std::min(least, room.left - std::min(room.left, extra_threads * room.per_thread));
    return least / 5 * 4;
  }();
  return bytes;
}

}  // namespace safesquares
