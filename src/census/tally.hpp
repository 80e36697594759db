// Collects (attackers, cells) pairs into a histogram.
#pragma once

#include <algorithm>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "base/histogram.hpp"

namespace safesquares {

/// `Count` is `std::uint64_t` where `CensusJob::fits_words`, and else `Integer`.
template <typename Count>
class alignas(64) Tally {
 public:
  void add(Count attackers, Count cells) {
    if (!entries_.empty() && entries_.back().first == attackers) {
      entries_.back().second += cells;
      return;
    }
    // Merging whenever the list has doubled keeps it within a few times the histogram's size.
    if (entries_.size() >= std::max(2 * sorted_, least_batch)) settle();
    entries_.emplace_back(std::move(attackers), std::move(cells));
  }

  /// Sorts what was added, and merges equal attackers.
  void settle() {
    const auto unsorted = entries_.begin() + static_cast<std::ptrdiff_t>(sorted_);
    boost::sort::pdqsort_branchless(unsorted, entries_.end(), by_attackers);
    merge_from(unsorted);
  }

  /// Both must be settled.
  void absorb(Tally other) {
    merge_from(entries_.insert(entries_.end(), std::make_move_iterator(other.entries_.begin()),
                               std::make_move_iterator(other.entries_.end())));
  }

  /// It must be settled.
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

}  // namespace safesquares
