// The frontier, or transfer-matrix, method: take steps in order, and keep for each state of what still
// matters the weight of all paths that lead to it.
//
// A problem is a class with
//
//     using State = ...;           whole 64-bit words without padding, equal when their bytes are
//     std::size_t steps() const;
//     State start() const;
//     void step(std::size_t index, State state, auto& emit) const;
//
// `step` calls emit(next), emit(next, degree) or emit(next, degree, mark) for each move, from any thread. A
// path's degree is the sum over its moves. Counts are exact at any size. The engine throws `TooLargeError`
// when its states outgrow the context's memory. A problem with many states should also have
//
//     auto signature(std::size_t first, std::size_t last) const;
//
// which returns a function from a state before step `first` to a word: some part of it that the steps from
// `first` to `last` - 1 leave alone. States with different signatures do not meet during those steps, so
// they are advanced apart: in the cache, on all threads, and with no second copy of the frontier. A poor
// signature costs time, but changes no count.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <functional>
#include <type_traits>
#include <utility>
#include <vector>

#include "placements/frontier/state_table.hpp"
#include "safesquares/context.hpp"

namespace safesquares {

/// A problem with its type erased.
struct TransferRules {
  using Signature = std::function<std::uint64_t(const std::uint64_t* state)>;

  std::vector<std::uint64_t> start;
  std::size_t steps = 0;
  std::function<void(std::size_t index, Records from, StateTable& to)> step;
  /// This is empty if the problem has no signature.
  std::function<Signature(std::size_t first, std::size_t last)> signature;
};

using FinalVisitor = std::function<void(const std::uint64_t* state, const PathCounts& paths)>;

std::uint64_t run_transfer_rules(const TransferRules& rules, const Weights& weights, const Context& context,
                                 const FinalVisitor& visit);

/// Adds a set of paths to another, and keeps of the sum what the weights keep.
void add_paths(PathCounts& sum, const PathCounts& paths, const Weights& weights);

template <typename State>
State state_in(const std::uint64_t* record) {
  static_assert(std::is_trivially_copyable_v<State> && sizeof(State) % 8 == 0);
  State state;
  std::memcpy(static_cast<void*>(&state), record, sizeof state);
  return state;
}

/// Calls visit(state, paths) for the states after the last step, in any order, on the caller's thread. A
/// state comes once, unless a signature has parted two that meet. Returns the work: the states of all steps.
template <typename Problem, typename Visit>
std::uint64_t run_transfer_matrix(const Problem& problem, const Weights& weights, const Context& context,
                                  Visit visit) {
  using State = typename Problem::State;
  using Words = std::array<std::uint64_t, sizeof(State) / 8>;
  const auto start = std::bit_cast<Words>(problem.start());
  TransferRules rules{{start.begin(), start.end()}, problem.steps(), {}, {}};
  rules.step = [&](std::size_t index, Records from, StateTable& to) {
    // Moves are made and added in turns, so that each of the two loops is tight.
    constexpr std::size_t batch = 128;
    std::array<StateMove, batch> moves;
    std::array<std::uint64_t, batch * std::tuple_size_v<Words>> states;
    std::size_t made = 0;
    from.for_each(to.layout(), [&](const std::uint64_t* record) {
      auto emit = [&](const State& next, std::uint32_t degree = 0, std::size_t mark = no_mark) {
        std::memcpy(&states[made * std::tuple_size_v<Words>], &next, sizeof next);
        moves[made++] = {record, degree, mark};
        if (made == batch) to.add({moves.data(), std::exchange(made, 0)}, states.data());
      };
      problem.step(index, state_in<State>(record), emit);
    });
    to.add({moves.data(), made}, states.data());
  };
  if constexpr (requires { problem.signature(std::size_t{0}, std::size_t{1}); }) {
    rules.signature = [&](std::size_t first, std::size_t last) -> TransferRules::Signature {
      return [of = problem.signature(first, last)](const std::uint64_t* record) -> std::uint64_t {
        return of(state_in<State>(record));
      };
    };
  }
  return run_transfer_rules(
      rules, weights, context,
      [&](const std::uint64_t* record, const PathCounts& paths) { visit(state_in<State>(record), paths); });
}

/// Adds up all paths that take every step, whatever state they end in.
template <typename Problem>
PathCounts count_all_paths(const Problem& problem, const Weights& weights, const Context& context) {
  PathCounts sum;
  run_transfer_matrix(problem, weights, context, [&](const auto& /*state*/, const PathCounts& paths) {
    add_paths(sum, paths, weights);
  });
  return sum;
}

}  // namespace safesquares
