#include "placements/count/piece_sweeps.hpp"

#include "placements/frontier/sweep.hpp"

namespace safesquares {
namespace {

struct ScheduledSweep {
  using State = std::uint64_t;

  std::size_t steps() const { return schedule->steps.size(); }
  static State start() { return 0; }
  auto signature(std::size_t first, std::size_t last) const {
    State untouched = schedule->width == 64 ? ~State{0} : (State{1} << schedule->width) - 1;
    for (std::size_t index = first; index < last; ++index)
      untouched &= ~(schedule->steps[index].attacks | schedule->steps[index].closes);
    return [untouched](State state) { return state & untouched; };
  }

  const Schedule* schedule;
};

struct PlacementSweep : ScheduledSweep {
  void step(std::size_t index, State state, auto& emit) const {
    const SweepStep& here = schedule->steps[index];
    const bool by_pieces = degree != DegreeOf::empty_cells;
    const bool is_needed = degree == DegreeOf::spare_pieces && (state & here.far_apart) == 0;
    const std::uint32_t pieces = here.cells - (is_needed ? here.needed : 0);
    if (!must_cover || (here.closes & ~state) == 0) emit(state & ~here.closes, by_pieces ? 0 : here.cells);
    // A bit closes with its last attacker, so pieces here cover all that close.
    if ((state & here.forbidden_by) == 0)
      emit((state | here.attacks) & ~here.closes, by_pieces ? pieces : 0, here.first_cell);
  }

  bool must_cover;
  DegreeOf degree;
};

/// The bits above the schedule's count the pieces.
struct UnsafeCellSweep : ScheduledSweep {
  void step(std::size_t index, State state, auto& emit) const {
    const SweepStep& here = schedule->steps[index];
    const std::uint64_t pieces = state >> schedule->width;
    std::uint32_t closing = 0;
    std::uint32_t attacked = 0;
    for (const auto& [bit, cells] : here.closing_cells) {
      closing += cells;
      attacked += (state & bit) != 0 ? cells : 0;
    }
    if (pieces + here.cells_after >= least) emit(state & ~here.closes, attacked);
    if (pieces + here.cells <= most) {
      emit(((state | here.attacks) & ~here.closes) + (State{here.cells} << schedule->width), closing,
           here.first_cell);
    }
  }

  std::uint64_t least;
  std::uint64_t most;
};

}  // namespace

PathCounts sweep_placements(SearchGoal goal, const Schedule& schedule, DegreeOf degree,
                            const Weights& weights, const Context& context) {
  const bool must_cover = goal == SearchGoal::dominating;
  if (must_cover && !schedule.coverable) return {};
  return sweep_paths(PlacementSweep{{&schedule}, must_cover, degree}, weights, context);
}

PathCounts sweep_fewest(const Schedule& schedule, Weights weights, const Context& context) {
  if (!schedule.coverable) return {};
  const PlacementSweep problem{{&schedule}, true, DegreeOf::spare_pieces};
  weights.most_degree = 0;
  for (std::uint64_t work_before = 0;;) {
    PathCounts paths;
    const std::uint64_t work = sweep_states(
        problem, weights, context,
        [&](std::uint64_t /*state*/, const PathCounts& some) { add_paths(paths, some, weights); });
    if (paths.exists || weights.most_degree == no_degree_limit) return paths;
    // Once the work grows slowly, further tries would cost more than a limit saves.
    weights.most_degree = work > work_before * 3 / 2 ? weights.most_degree + 1 : no_degree_limit;
    work_before = work;
  }
}

std::map<std::uint64_t, PathCounts> sweep_unsafe_cells(const Schedule& schedule, std::uint64_t least,
                                                       std::uint64_t most, const Weights& weights,
                                                       const Context& context) {
  std::map<std::uint64_t, PathCounts> by_pieces;
  sweep_states(UnsafeCellSweep{{&schedule}, least, most}, weights, context,
               [&](std::uint64_t state, const PathCounts& paths) {
                 add_paths(by_pieces[state >> schedule.width], paths, weights);
               });
  return by_pieces;
}

}  // namespace safesquares
