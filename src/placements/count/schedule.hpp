// A board as the steps of a sweep. Each step decides whether one orbit of a symmetry holds pieces; under the
// identity, that is one cell. A state has a bit for each orbit that decided pieces may attack and that still
// matters: for peace, until its own step; for safety, until the step of its last attacker.
//
// The longest axis varies slowest. Parts of the board that never meet, such as a camel's two colours, come
// one after the other, so their counts multiply and the frontier is only as wide as one of them.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "placements/count/burnside.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

struct SweepStep {
  /// The bits that pieces here set.
  std::uint64_t attacks = 0;
  /// Pieces may stand here only if this bit is clear.
  std::uint64_t forbidden_by = 0;
  /// The bits that get a meaning at this step, and those that lose it after.
  std::uint64_t opens = 0;
  std::uint64_t closes = 0;
  /// Each bit that closes, with the cells that it stands for.
  std::vector<std::pair<std::uint64_t, std::uint32_t>> closing_cells;
  std::size_t first_cell = 0;
  std::uint32_t cells = 0;
  std::uint64_t cells_after = 0;
  /// Some orbits have no attacker in common, and so each needs pieces of its own. This is the bit of the one
  /// that pieces here attack, if any, and the fewest pieces that it needs.
  std::uint64_t far_apart = 0;
  std::uint32_t needed = 0;
};

struct Schedule {
  std::vector<SweepStep> steps;
  /// The bits that states use, from the lowest.
  int width = 0;
  /// The cells of all steps. For peace, an orbit that attacks itself has no step.
  std::uint64_t cells = 0;
  /// Whether each cell has an attacker.
  bool coverable = true;
  /// No dominating placement has fewer pieces; or, under the identity, no peaceful one has more.
  std::uint64_t bound = 0;
};

/// Whether the piece has a bounded reach, and the board is small enough to be scheduled while planning.
bool can_schedule(const Problem& problem, const Context& context);

/// Empty if states would need more than `most_width` bits.
std::optional<Schedule> make_schedule(SearchGoal goal, const Problem& problem, const Attacks& attacks,
                                      const Symmetry& symmetry, int most_width, const Context& context);

/// For a question that has no plan by sweeps. Where its piece has a bounded reach, so that only the size is
/// in the way, this throws with that reason: if the method is forced, or if `otherwise` is hopeless. States
/// have `most_width` bits.
void refuse_without_frontier(SearchGoal goal, const Problem& problem, int most_width, Cost otherwise,
                             const Context& context);

}  // namespace safesquares
