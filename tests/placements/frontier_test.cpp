#include "placements/frontier/transfer_matrix.hpp"

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <stop_token>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Step i may flip bit i mod `bits` of the state's second word, at degree 1 and with the mark i.
struct Flips {
  using State = std::array<std::uint64_t, 2>;
  std::size_t bits;
  std::size_t length;

  std::size_t steps() const { return length; }
  static State start() { return {7, 0}; }
  void step(std::size_t index, State state, auto& emit) const {
    emit(state);
    emit(State{state[0], state[1] ^ std::uint64_t{1} << index % bits}, 1, index);
  }
  auto signature(std::size_t first, std::size_t last) const {
    std::uint64_t touched = 0;
    for (std::size_t index = first; index < last; ++index) touched |= std::uint64_t{1} << index % bits;
    return [touched](const State& state) { return state[1] & ~touched; };
  }
};

struct FlipsWithPoorSignature : Flips {
  static auto signature(std::size_t /*first*/, std::size_t /*last*/) {
    return [](const State& state) { return state[1]; };
  }
};

/// Moves, degrees and dead ends that follow no pattern.
struct Maze {
  using State = std::uint64_t;
  std::uint64_t seed;

  static std::size_t steps() { return 9; }
  static State start() { return 0; }
  void step(std::size_t index, State state, auto& emit) const {
    for (std::size_t move = 0; move < 3; ++move) {
      const std::uint64_t drawn = spread_bits(seed + 1000 * state + 10 * index + move) >> 32U;
      if (drawn % 5 != 0)
        emit(drawn / 5 % 6, static_cast<std::uint32_t>(drawn / 30 % 7), 30 * (index * 4 % 9) + move);
    }
  }
};

struct ListedPaths {
  std::map<std::uint64_t, Integer> by_degree;
  /// Its degree, and its marks in order.
  std::pair<std::uint64_t, std::vector<std::size_t>> best{no_degree_limit, {}};
};

/// The twin: follows each path.
void list_paths(const Maze& maze, std::uint64_t state, std::uint64_t degree, std::vector<std::size_t> marks,
                ListedPaths& listed) {
  if (marks.size() == Maze::steps()) {
    ++listed.by_degree[degree];
    std::ranges::sort(marks);
    listed.best = std::min(listed.best, {degree, marks});
    return;
  }
  auto follow = [&](std::uint64_t next, std::uint32_t more, std::size_t mark) {
    std::vector<std::size_t> longer = marks;
    longer.push_back(mark);
    list_paths(maze, next, degree + more, longer, listed);
  };
  maze.step(marks.size(), state, follow);
}

TEST(TransferMatrix, AgreesWithFollowingEachPath) {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    const Maze maze{seed << 20U};
    ListedPaths listed;
    list_paths(maze, 0, 0, {}, listed);
    for (const std::size_t terms : {0U, 1U, 2U, 5U, 60U}) {
      for (const std::uint64_t most : {std::uint64_t{8}, std::uint64_t{20}, no_degree_limit}) {
        const PathCounts paths = count_all_paths(maze, {true, terms, most, 270}, Context());
        ASSERT_EQ(paths.exists, !listed.by_degree.empty() && listed.best.first <= most);
        if (!paths.exists) continue;
        EXPECT_EQ(std::pair(paths.lowest, paths.marks), listed.best);
        for (std::uint64_t degree = paths.lowest; degree < 70; ++degree) {
          const bool kept = degree < paths.lowest + terms && degree <= most;
          EXPECT_EQ(paths.at(degree), kept ? listed.by_degree[degree] : 0) << seed << ' ' << degree;
        }
      }
    }
  }
}

TEST(TransferMatrix, CountsNeverWrap) {
  EXPECT_EQ(count_all_paths(Flips{3, 1000}, {}, Context()).at(0), power(2, 1000));
  const PathCounts paths = count_all_paths(Flips{2, 300}, {.graded = true, .terms = 301}, Context());
  for (std::uint64_t degree = 0; degree <= 300; ++degree) EXPECT_EQ(paths.at(degree), binomial(300, degree));
}

TEST(TransferMatrix, BucketsMeetAgainAndWiden) {
  std::size_t states = 0;
  std::size_t wrong = 0;
  const Integer each = power(2, 84 - 14);
  run_transfer_matrix(Flips{14, 84}, {}, Context(), [&](const Flips::State& state, const PathCounts& paths) {
    ++states;
    if (state[0] != 7 || paths.at(0) != each) ++wrong;
  });
  EXPECT_EQ(states, 1U << 14U);
  EXPECT_EQ(wrong, 0U);
}

TEST(TransferMatrix, APoorSignatureChangesNoCount) {
  EXPECT_EQ(count_all_paths(FlipsWithPoorSignature{{14, 24}}, {}, Context()).at(0), power(2, 24));
}

TEST(TransferMatrix, RefusesAFrontierThatOutgrowsMemory) {
  EXPECT_THROW(count_all_paths(Flips{60, 60}, {}, Context().with_max_memory(4U << 20U)), TooLargeError);
}

TEST(TransferMatrix, HeedsAStopRequest) {
  std::stop_source source;
  const Context context = Context().with_stop_token(source.get_token()).with_progress([&](double share) {
    if (share > 0.2) source.request_stop();
  });
  EXPECT_THROW(count_all_paths(Flips{60, 60}, {}, context), Interrupted);
}

}  // namespace
}  // namespace safesquares
