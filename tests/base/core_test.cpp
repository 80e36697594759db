#include <gtest/gtest.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <limits>
#include <mutex>
#include <set>
#include <thread>
#include <vector>

#include "base/parallel.hpp"
#include "base/plan.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

TEST(Parallel, RunsEachNestedTaskOnce) {
  const Context context;
  std::vector<std::atomic<int>> calls(1600);
  parallel_for(context, 40, [&](std::size_t outer) {
    parallel_for(context, 40, [&](std::size_t inner) { ++calls[40 * outer + inner]; });
  });
  EXPECT_TRUE(std::ranges::all_of(calls, [](const std::atomic<int>& count) { return count == 1; }));
}

TEST(Parallel, AWorkerRunsOneTaskAtATime) {
  const Context context;
  std::vector<std::atomic<int>> running(static_cast<std::size_t>(context.threads()));
  std::atomic<int> overlaps = 0;
  parallel_for_workers(context, 500, [&](std::size_t, std::size_t worker) {
    overlaps += running.at(worker)++;
    parallel_for(context, 8, [](std::size_t) {});
    --running[worker];
  });
  EXPECT_EQ(overlaps, 0);
}

TEST(Parallel, AFailureNeverCutsASiblingsLoopShort) {
  const Context context;
  std::atomic<int> short_loops = 0;
  const auto task = [&](std::size_t outer) {
    if (outer == 5) throw InputError("five");
    std::atomic<int> done = 0;
    parallel_for(context, 300, [&](std::size_t) { ++done; });
    if (done != 300) ++short_loops;
  };
  for (int trial = 0; trial < 50; ++trial) EXPECT_THROW(parallel_for(context, 8, task), InputError);
  EXPECT_EQ(short_loops, 0);
}

// Each caller stays inside its loop until all are inside theirs, so none may have to wait for a place.
TEST(Parallel, NoCallerWaitsForTheLoopsOfOthers) {
  for (const Context& shared : {Context(), Context().with_threads(2)}) {
    const int callers = 2 * shared.threads() + 2;
    std::mutex mutex;
    std::condition_variable changed;
    std::set<int> inside;
    bool stuck = false;
    const auto stay = [&](int caller) {
      std::unique_lock lock(mutex);
      inside.insert(caller);
      changed.notify_all();
      // The time only keeps a failure from hanging.
      if (!changed.wait_for(lock, std::chrono::seconds(60),
                            [&] { return stuck || std::ssize(inside) == callers; }))
        stuck = true;
    };
    std::vector<std::jthread> threads;
    threads.reserve(callers);
    for (int caller = 0; caller < callers; ++caller)
      threads.emplace_back([&, caller] { parallel_for(shared, 4, [&](std::size_t) { stay(caller); }); });
    threads.clear();
    EXPECT_FALSE(stuck);
  }
}

// The caller's own arena stands in for a machine with more cores than the context may use.
TEST(Parallel, ALoopKeepsToItsContextsThreads) {
  const Context context = Context().with_threads(2);
  if (context.threads() == 1) GTEST_SKIP() << "one core starts no workers";
  std::atomic<int> too_wide = 0;
  tbb::task_arena(5, /*reserved_for_masters=*/5).execute([&] {
    parallel_for(context, 20, [&](std::size_t) {
      parallel_for(context, 20,
                   [&](std::size_t) { too_wide += tbb::this_task_arena::max_concurrency() - 2; });
    });
  });
  EXPECT_EQ(too_wide, 0);
}

TEST(Parallel, StopsOnRequest) {
  std::stop_source stop;
  std::atomic<int> started = 0;
  const auto task = [&](std::size_t) {
    ++started;
    stop.request_stop();
  };
  const Context context = Context().with_stop_token(stop.get_token());
  EXPECT_THROW(parallel_for(context, 100'000, task), Interrupted);
  EXPECT_LE(started, context.threads());
}

TEST(Plans, ForceLiftsTheTimeLimitAlone) {
  const Context context = Context().with_max_memory(1000).with_threads(1);
  EXPECT_NO_THROW(check_resource_limits({86'000, 1000}, context, "it"));
  EXPECT_THROW(check_resource_limits({87'000, 0}, context, "it"), TooLargeError);
  EXPECT_NO_THROW(check_resource_limits({87'000, 0}, context.with_force(), "it"));
  EXPECT_THROW(
      check_resource_limits({0, std::numeric_limits<double>::infinity()}, context.with_force(), "it"),
      TooLargeError);
}

TEST(Plans, TheFastestThatFitsIsChosen) {
  constexpr std::array<std::string_view, 5> methods{"quick", "lean", "slow", "absent", "definition"};
  const std::vector<Plan<int>> plans{
      {"definition", {0, 0}, {}}, {"slow", {9, 10}, {}}, {"quick", {1, 5000}, {}}, {"lean", {2, 100}, {}}};
  EXPECT_EQ(choose(plans, methods, {}).method, "quick");
  EXPECT_EQ(choose(plans, methods, Context().with_max_memory(1000)).method, "lean");
  EXPECT_EQ(choose(plans, methods, Context().with_method("slow")).method, "slow");
  EXPECT_THROW(choose(plans, methods, Context().with_method("absent")), InputError);
}

TEST(Plans, ARefusalIsForMemoryWhereOnlyAHopelessMethodFits) {
  constexpr std::array<std::string_view, 2> methods{"hopeless", "large"};
  const std::vector<Plan<int>> plans{{"hopeless", {1e20, 10}, {}}, {"large", {100, 5000}, {}}};
  const Context small = Context().with_max_memory(1000);
  EXPECT_EQ(choose(plans, methods, small).method, "large");
  EXPECT_EQ(choose(plans, methods, small.with_force()).method, "hopeless");
}

TEST(Text, QuotesFitOneLine) {
  EXPECT_EQ(in_quotes("a\nb\x1b"), "'a\\x0ab\\x1b'");
  EXPECT_EQ(in_quotes(std::string(59, 'x') + "é"), '\'' + std::string(59, 'x') + "...'");
}

TEST(Text, SuggestsOnlyWhatIsClose) {
  constexpr std::array<std::string_view, 3> known{"queen", "bishop", "distribution"};
  EXPECT_EQ(did_you_mean("Qeuen", known), "; did you mean 'queen'?");
  EXPECT_EQ(did_you_mean("dist", known), "; did you mean 'distribution'?");
  EXPECT_EQ(did_you_mean("pawn", known), "");
}

}  // namespace
}  // namespace safesquares
