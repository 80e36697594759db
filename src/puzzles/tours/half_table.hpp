// The states of a sweep over one half of a graph, sorted by the degrees of the vertices in the middle.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "puzzles/tours/cycle_sweep.hpp"
#include "puzzles/tours/pairings.hpp"

namespace safesquares {

class HalfTable {
 public:
  /// 3^8: states share a bin if their degrees differ only at the first eight vertices.
  static constexpr std::uint32_t bin_width = 6561;

  /// The middle is the `width` vertices after the first `vertices`, and at most 16.
  HalfTable(const Neighbours& graph, int vertices, int width, const Context& context);

  /// The sum of the states' counts. Unless it is below 2^64, those may have been truncated.
  const Integer& total() const { return total_; }
  unsigned most_paths() const { return most_paths_; }
  std::size_t bins() const { return bins_.size(); }

  /// Ascending by rank.
  std::span<const PairedPaths> with_degrees(std::uint32_t degrees) const {
    const Bin& bin = bins_[degrees / bin_width];
    if (bin.starts.empty()) return {};
    const std::uint32_t* start = &bin.starts[degrees % bin_width];
    return {bin.states.data() + start[0], start[1] - start[0]};
  }

 private:
  struct Bin {
    std::vector<PairedPaths> states;
    std::vector<std::uint32_t> starts;

    void sort();
  };

  std::vector<Bin> bins_;
  Integer total_;
  unsigned most_paths_ = 0;
};

}  // namespace safesquares
