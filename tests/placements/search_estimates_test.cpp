// Estimates grow with the work, and a refusal gives its true reason.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <utility>

#include "app/queries/prepared_table.hpp"
#include "support/refusal.hpp"
#include "support/typed_request.hpp"

namespace safesquares::testing {
namespace {

const Context eight_gibibytes = Context().with_max_memory(std::uint64_t{8} << 30);

double estimate_for(const std::string& line) {
  return PreparedTable(typed(line), eight_gibibytes.with_force()).estimated_seconds();
}

template <typename Kind = TooLargeError>
::testing::AssertionResult is_refused(const std::string& line, std::string_view words) {
  return refuses<Kind>([&] { const PreparedTable table(typed(line), eight_gibibytes); }, words);
}

TEST(Estimates, FollowThePublishedCountsOfQueens) {
  // OEIS A000170. The search takes about 0.2 microseconds for each placement of 16 queens, and more for more.
  constexpr std::array<std::pair<int, double>, 4> counts{
      {{23, 2.42e13}, {24, 2.28e14}, {25, 2.21e15}, {27, 2.35e17}}};
  for (const auto& [n, placements] : counts) {
    const std::string line = fmt::format("search peaceful queen n={} threads=2", n);
    EXPECT_GT(estimate_for(line) / placements, 2e-7) << n;
    EXPECT_LT(estimate_for(line) / placements, 4e-6) << n;
    EXPECT_TRUE(is_refused(line, n == 23 ? "days of CPU time" : "years of CPU time"));
  }
}

TEST(Estimates, GrowWithTheBoard) {
  struct Family {
    const char* line;
    int first;
    int last;
    int step;
  };
  for (const auto& [line, first, last, step] : {
           Family{"search peaceful queen n={}", 16, 30, 1},
           Family{"search peaceful amazon n={0} p={0}", 16, 32, 4},
           Family{"search peaceful queen n={} p=any", 12, 24, 4},
           Family{"search safest queen n={}", 10, 16, 3},
           Family{"search dominating queen n={} method=branch-and-bound", 12, 24, 6},
           Family{"search peaceful army=queen={0},knight=1 n={0}+1", 8, 28, 2},
           Family{"distribution queen n={}", 8, 16, 2},
           Family{"tours knight n=6x{} columns=tours", 6, 12, 2},
           Family{"tilings domino n={} columns=tilings", 10, 40, 10},
       }) {
    double before = 0;
    for (int n = first; n <= last; n += step) {
      const double seconds = estimate_for(fmt::format(fmt::runtime(line), n));
      EXPECT_GT(seconds, before) << line << ", " << n;
      before = seconds;
    }
  }
}

TEST(Estimates, OfTheRelaxationCoverItsLeaves) {
  // It reaches a leaf for each of the 4878666808 classes of 20 queens (OEIS A002562), and reads 400 cells
  // there.
  EXPECT_GT(estimate_for("search peaceful queen n=20 method=linear-programming"), 4878666808 * 400 * 1e-8);
}

TEST(Estimates, OfAnArmyCoverItsPlacements) {
  // The walk meets each of the placements of 20 queens, which few random paths reach.
  EXPECT_GT(estimate_for("search peaceful army=queen=20,knight=1 n=20"), 39029188884 * 1e-8);
}

TEST(Estimates, AreTheSameForAnyThreads) {
  for (const std::string line :
       {"search peaceful queen n=25", "search dominating knight n=13", "search safest queen n=13",
        "distribution queen n=12", "search peaceful army=queen=12,king=2 n=14"})
    EXPECT_EQ(estimate_for(line + " threads=1"), estimate_for(line + " threads=2")) << line;
  const auto refusal = [](const std::string& threads) -> std::string {
    try {
      const PreparedTable table(typed("search peaceful queen n=25 threads=" + threads), eight_gibibytes);
    } catch (const Refusal& refused) {
      return refused.what();
    }
    return "admitted on " + threads;
  };
  EXPECT_EQ(refusal("1"), refusal("2"));
}

TEST(Estimates, OfAWitnessAloneAreNotThoseOfTheCount) {
  const std::string army = "search peaceful army=queen=4,knight=10 n=16";
  EXPECT_TRUE(is_refused(army, "of CPU time"));
  EXPECT_EQ(split(rows_for(army + " columns=witness"), ';').size(), 14U);
}

TEST(Refusals, NameTheFrontierThatIsTooWide) {
  EXPECT_TRUE(is_refused("search dominating king n=40 p=any", "more than the 64 bits of a state"));
  EXPECT_TRUE(is_refused("distribution king n=40 p=50", "more than the 64 bits of a state"));
  EXPECT_TRUE(is_refused("search peaceful king n=12x12x1x1x1x1x1x1x1x1x1 p=any columns=classes",
                         "but not their classes"));
  EXPECT_TRUE(is_refused<InputError>("search dominating king n=40 method=frontier", "64 bits"));
  EXPECT_TRUE(is_refused("tilings domino n=30x30x30", "more than the 512 bits of a state"));
  EXPECT_TRUE(is_refused("tours knight n=40", "more than the 62 cells that a state holds"));
}

TEST(Refusals, GiveNoFigureForAnInfiniteCost) {
  EXPECT_TRUE(refuses<TooLargeError>(
      [] {
        check_resource_limits({HUGE_VAL, 0}, {}, "it");
      },
      "it is too large for its method"));
  EXPECT_TRUE(refuses<TooLargeError>(
      [] {
        check_resource_limits({1, HUGE_VAL}, {}, "it");
      },
      "it is too large for its method"));
}

}  // namespace
}  // namespace safesquares::testing
