// Visits one cell of each class that a piece cannot tell apart, with the number of cells in the class.
#pragma once

#include <boost/sort/pdqsort/pdqsort.hpp>

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "base/histogram.hpp"
#include "base/parallel.hpp"
#include "base/unit_costs.hpp"
#include "census/census_job.hpp"
#include "census/sorted_tuples.hpp"

namespace safesquares {

/// Collects pairs of attackers and cells into a histogram. `Count` is `std::uint64_t` where
/// `CensusJob::fits_words`, and else `Integer`.
template <typename Count>
class alignas(64) CensusTally {
 public:
  void add(Count attackers, Count cells) {
    if (!entries_.empty() && entries_.back().first == attackers) {
      entries_.back().second += cells;
      return;
    }
    // Merging whenever the list has doubled keeps it within a few times the histogram's size.
    if (entries_.size() >= std::max(2 * sorted_, least_batch)) sort_and_merge();
    entries_.emplace_back(std::move(attackers), std::move(cells));
  }

  /// Sorts what was added, and merges equal attackers.
  void sort_and_merge() {
    const auto unsorted = entries_.begin() + static_cast<std::ptrdiff_t>(sorted_);
    boost::sort::pdqsort_branchless(unsorted, entries_.end(), by_attackers);
    merge_from(unsorted);
  }

  /// Both tallies must be sorted and merged.
  void absorb(CensusTally other) {
    merge_from(entries_.insert(entries_.end(), std::make_move_iterator(other.entries_.begin()),
                               std::make_move_iterator(other.entries_.end())));
  }

  /// The tally must be sorted and merged.
  Histogram histogram() const {
    Histogram histogram;
    histogram.attackers.reserve(entries_.size());
    histogram.weights.reserve(entries_.size());
    for (const auto& [attackers, cells] : entries_) {
      histogram.attackers.push_back(attackers);
      histogram.weights.push_back(cells);
    }
    return histogram;
  }

  /// A shorter list is not worth sorting before the end.
  static constexpr std::size_t least_batch = std::size_t{1} << 18;

 private:
  using Entry = std::pair<Count, Count>;
  static constexpr auto by_attackers = [](const Entry& left, const Entry& right) {
    return left.first < right.first;
  };

  void merge_from(typename std::vector<Entry>::iterator second_half) {
    std::inplace_merge(entries_.begin(), second_half, entries_.end(), by_attackers);
    sorted_ = 0;
    for (Entry& entry : entries_) {
      if (sorted_ > 0 && entries_[sorted_ - 1].first == entry.first) {
        entries_[sorted_ - 1].second += entry.second;
      } else {
        std::swap(entries_[sorted_++], entry);
      }
    }
    entries_.resize(sorted_);
  }

  std::vector<Entry> entries_;
  std::size_t sorted_ = 0;
};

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
    tuples_.for_each(orbits_per_task(seconds_each), context,
                     [&](std::size_t worker, std::size_t rank, const Tuple& tuple) {
                       visit(worker, rank, tuple, cells_in(tuple));
                     });
  }

  /// `attackers(rank, tuple)` is called from several threads.
  template <typename Attackers>
  Histogram census(const Context& context, double seconds_each, const Attackers& attackers) const {
    std::vector<CensusTally<Count>> tallies(static_cast<std::size_t>(context.threads()));
    for_each(context, seconds_each,
             [&](std::size_t worker, std::size_t rank, const Tuple& tuple, Count cells) {
               tallies[worker].add(attackers(rank, tuple), std::move(cells));
             });
    const bool small = tuples_.size() <= orbits_per_task(seconds_each);
    parallel_for(context, small ? 1 : tallies.size(),
                 [&](std::size_t worker) { tallies[worker].sort_and_merge(); });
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

  /// The count is a multinomial coefficient for each group, times the classes' sizes. No partial product is
  /// over k N.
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
inline Cost orbit_census_cost(const CensusJob& job, double orbits, double seconds_each) {
  const double entries = std::min(orbits, job.bounds.entries);
  const double sorting = (job.fits_words() ? 4 : 40) * seconds_per::random_access;
  const double weighing = job.board.dimension() * job.operation_seconds();
  // A list may double before it is merged, and again as its vector grows.
  const double listed =
      std::min(orbits, job.threads * std::max<double>(2 * entries, CensusTally<std::uint64_t>::least_batch));
  return {orbits * (seconds_each + weighing + sorting), (5 * listed + 2 * entries) * job.number_bytes()};
}

}  // namespace safesquares
