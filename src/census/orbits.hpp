// Visits one cell of each class that a piece cannot tell apart, with the number of cells in the class.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "census/census_job.hpp"
#include "census/sorted_tuples.hpp"
#include "census/tally.hpp"

namespace safesquares {

/// Classes of the coordinates on a group of equal axes.
template <typename Count>
struct AxisClasses {
  std::size_t axes = 0;
  /// How many coordinates each class holds.
  std::vector<Count> sizes;
};

/// A task of `Orbits` is this long, which makes the cost of handing it out negligible.
inline constexpr double orbit_task_seconds = 5e-4;

template <typename Count>
class Orbits {
 public:
  explicit Orbits(std::vector<AxisClasses<Count>> groups) : groups_(std::move(groups)) {
    for (const auto& group : groups_) tuples_.add_group(group.sizes.size(), group.axes);
  }

  /// Calls visit(worker, rank, tuple of classes, cells) for every orbit, on the context's threads.
  template <typename Visit>
  void for_each(const Context& context, double seconds_each, const Visit& visit) const {
    const std::size_t batch = orbits_per_task(seconds_each);
    parallel_for_workers(
        context, (tuples_.size() - 1) / batch + 1, [&](std::size_t task, std::size_t worker) {
          Tuple tuple = tuples_.unrank(task * batch);
          const std::size_t end = task * batch + std::min(batch, tuples_.size() - task * batch);
          for (std::size_t rank = task * batch; rank < end; ++rank, tuples_.advance(tuple)) {
            visit(worker, rank, tuple, cells_in(tuple));
          }
        });
  }

  /// `attackers(rank, tuple)` is called from several threads.
  template <typename Attackers>
  Histogram census(const Context& context, double seconds_each, const Attackers& attackers) const {
    std::vector<Tally<Count>> tallies(static_cast<std::size_t>(context.threads()));
    for_each(context, seconds_each,
             [&](std::size_t worker, std::size_t rank, const Tuple& tuple, Count cells) {
               tallies[worker].add(attackers(rank, tuple), std::move(cells));
             });
    const bool small = tuples_.size() <= orbits_per_task(seconds_each);
    parallel_for(context, small ? 1 : tallies.size(), [&](std::size_t worker) { tallies[worker].settle(); });
    for (std::size_t worker = 1; worker < tallies.size() && !small; ++worker) {
      tallies.front().absorb(std::move(tallies[worker]));
    }
    return tallies.front().histogram();
  }

 private:
  static std::size_t orbits_per_task(double seconds_each) {
    return static_cast<std::size_t>(
        std::max(1.0, orbit_task_seconds / (seconds_each + 3 * seconds_per::random_access)));
  }

  /// A multinomial coefficient for each group, times the classes' sizes. No partial product is over k N.
  Count cells_in(std::span<const std::size_t> tuple) const {
    Count cells = 1;
    for (const auto& group : groups_) {
      std::size_t run = 0;
      for (std::size_t index = 0; index < group.axes; ++index) {
        run = index > 0 && tuple[index] == tuple[index - 1] ? run + 1 : 1;
        cells *= index + 1;
        if (run > 1) cells /= run;
        cells *= group.sizes[tuple[index]];
      }
      tuple = tuple.subspan(group.axes);
    }
    return cells;
  }

  std::vector<AxisClasses<Count>> groups_;
  TupleProduct tuples_;
};

/// The orbits of a box's symmetries are its rings. A coordinate's class is its distance from the nearer edge.
template <typename Count>
Orbits<Count> ring_orbits(const std::vector<AxisGroup>& groups) {
  std::vector<AxisClasses<Count>> classes;
  classes.reserve(groups.size());
  for (const AxisGroup& group : groups) {
    classes.push_back({group.axes.size(), std::vector<Count>(half_side(group.side), 2)});
    if (group.side % 2 == 1) classes.back().sizes.back() = 1;
  }
  return Orbits<Count>(std::move(classes));
}

/// The cost of `Orbits::census` over so many orbits, if counting the attackers of one takes `seconds_each`.
Cost orbit_census_cost(const CensusJob& job, double orbits, double seconds_each);

}  // namespace safesquares
