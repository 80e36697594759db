// What the library assumes of MPFR, oneTBB, fmt and control groups.
#include <gtest/gtest.h>
#include <mpfr.h>
#include <oneapi/tbb/global_control.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <future>
#include <limits>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <utility>

#include "base/machine.hpp"
#include "base/parallel.hpp"
#include "safesquares/safesquares.hpp"
#include "support/program.hpp"

namespace {
thread_local int mpfr_has_thread_storage = 1;
}  // namespace

/// Takes the place of MPFR's own in this test program.
extern "C" int mpfr_buildopt_tls_p() { return mpfr_has_thread_storage; }

namespace safesquares {
namespace {

/// Values beyond MPFR's default exponent range, and others by each route that uses intervals.
std::string interval_results() {
  std::string results = to_decimal(ClosedForm::exp(-10'000'000'000)).str();
  results += mean_decimal(Board::cube(1'000'000'000), Piece::parse("queen"), 100'000'000'000'000'000).str();
  results += limit(CubeFamily(3), Piece::parse("hyper-bishop"), 12).decimal.str();
  results += check("piece,n,value\nrook,3,(2^(1/3))^3/42\n").at(0).computed;
  for (const char* command : {"variance", "converge"})
    results += to_string(tabulate(Request(command).add_word("rook").set("n", "floor(sqrt(50)),14,28")));
  return results;
}

TEST(Mpfr, TheCallersExponentRangeNeitherMattersNorChanges) {
  const std::pair usual(mpfr_get_emin(), mpfr_get_emax());
  const std::string expected = interval_results();
  EXPECT_EQ(std::pair(mpfr_get_emin(), mpfr_get_emax()), usual);
  // 10^10 log10(e) = 4342944819.03251827..., and 10^0.96748172... = 9.27858...
  EXPECT_EQ(to_decimal(ClosedForm::exp(-10'000'000'000), 5).str(), "9.2786e-4342944820");

  mpfr_set_emin(-3);
  mpfr_set_emax(3);
  EXPECT_EQ(interval_results(), expected);
  EXPECT_TRUE(mpfr_get_emin() == -3 && mpfr_get_emax() == 3);
  mpfr_set_emin(usual.first);
  mpfr_set_emax(usual.second);
}

TEST(Mpfr, ABuildThatIsUnsafeForThreadsIsRefused) {
  auto result = std::async(std::launch::async, [] {
    mpfr_has_thread_storage = 0;
    return to_decimal(ClosedForm::exp(1));
  });
  EXPECT_THROW(result.get(), IoError);
}

/// Exits with 3 if the failure is reported as it should be.
void run_with_impossible_stacks() {
  const tbb::global_control stack(tbb::global_control::thread_stack_size, std::size_t{1} << 60);
  try {
    parallel_for(Context().with_threads(2), 100, [](std::size_t) {});
  } catch (const TooLargeError&) {
    std::_Exit(3);
  }
}

TEST(OneTbb, AWorkerThatCannotStartIsTooLargeAJob) {
  if (usable_threads() == 1) GTEST_SKIP() << "one core starts no workers";
#if defined(_LIBCPP_VERSION) && defined(__linux__)
  GTEST_SKIP() << "the system's oneTBB throws libstdc++'s exceptions, which libc++ cannot catch";
#endif
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(run_with_impossible_stacks(), ::testing::ExitedWithCode(3), "");
}

// From fmt 11 on, fmt::join is in <fmt/ranges.h> alone, and fmt 12's <fmt/core.h> lacks fmt::format.
TEST(Fmt, SourcesIncludeTheHeadersThatEveryVersionNeeds) {
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("src")) {
    if (!entry.path().string().ends_with("pp")) continue;
    std::ostringstream source;
    source << std::ifstream(entry.path()).rdbuf();
    const auto has = [&](const char* text) { return source.view().find(text) != std::string::npos; };
    EXPECT_FALSE(has("<fmt/core.h>")) << entry.path();
    EXPECT_TRUE(!has("fmt::join") || has("<fmt/ranges.h>")) << entry.path();
    ++files;
  }
  EXPECT_GT(files, 0);
}

TEST(Notices, NameEveryLibraryThatIsCompiledIn) {
  const auto text_of = [](const char* path) {
    return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
  };
  const std::string notices = text_of("NOTICE");
  // These are only loaded as shared libraries.
  const std::set<std::string> loaded{"Multiprecision", "Python", "Threads"};
  constexpr std::string_view call = "find_package(";
  int named = 0;
  for (const char* path : {"cmake/Dependencies.cmake", "src/app/python/folder.cmake"}) {
    std::istringstream words(text_of(path));
    for (std::string word; words >> word;) {
      if (!word.starts_with(call) || loaded.contains(word.erase(0, call.size()))) continue;
      EXPECT_NE(notices.find(word + "\n="), std::string::npos) << word;
      ++named;
    }
  }
  EXPECT_GT(named, 0);
}

using Limits = std::pair<std::uint64_t, std::uint64_t>;

/// The memory and the cores of a process with this /proc/self/cgroup, and these files under /sys/fs/cgroup.
Limits limits_under(const std::string& groups, const std::map<std::string, std::string>& files) {
  const testing::Workspace root;
  const auto write = [&](const std::string& name, const std::string& text) {
    std::filesystem::create_directories(root.path(name).parent_path());
    root.write(name, text + '\n');
  };
  write("proc/self/cgroup", groups);
  for (const auto& [name, text] : files) write("sys/fs/cgroup/" + name, text);
  return {control_group_memory(root.path().string()), control_group_cores(root.path().string())};
}

TEST(ControlGroups, TheLeastLimitOnTheWayToTheRootCounts) {
  EXPECT_EQ(limits_under("0::/a/b", {{"a/b/memory.max", "max"},
                                     {"a/b/cpu.max", "150000 100000"},
                                     {"a/memory.max", "5000"},
                                     {"a/cpu.max", "max 100000"},
                                     {"other/memory.max", "1"}}),
            Limits(5000, 2));
  EXPECT_EQ(limits_under("5:cpuset:/other\n4:memory:/slurm/job:1\n2:cpuacct,cpu:/slurm/job\n0::/",
                         {{"memory/slurm/job:1/memory.limit_in_bytes", "7000"},
                          {"memory/memory.limit_in_bytes", "9223372036854771712"},
                          {"cpu/other/cpu.cfs_quota_us", "1"},
                          {"cpu/other/cpu.cfs_period_us", "1"},
                          {"cpu/slurm/job/cpu.cfs_quota_us", "-1"},
                          {"cpu/slurm/job/cpu.cfs_period_us", "100000"},
                          {"cpu/slurm/cpu.cfs_quota_us", "300000"},
                          {"cpu/slurm/cpu.cfs_period_us", "100000"}}),
            Limits(7000, 3));
  // A container sees its own group at the root, whatever the list calls it.
  EXPECT_EQ(limits_under("0::/docker/1", {{"memory.max", "9000"}, {"cpu.max", "1000 100000"}}),
            Limits(9000, 1));
  constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();
  EXPECT_EQ(limits_under("", {}), Limits(none, none));
}

}  // namespace
}  // namespace safesquares
