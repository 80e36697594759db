// The states between two runs of steps, in buckets that can be swept apart.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "placements/frontier/memory_budget.hpp"
#include "placements/frontier/records.hpp"

namespace safesquares {

/// Records end to end. Pages are small and alike, so the allocator hands those of one layer on to the next.
struct RecordPage {
  ChargedArray<std::uint64_t> words;
  std::size_t used = 0;
  std::size_t count = 0;
  std::size_t limbs = 1;

  Records records() const { return {words.data(), count, 0}; }
  /// Gives each term the layout's limbs, which are no fewer.
  void widen(const RecordLayout& layout, MemoryBudget& budget);
};

class Layer {
 public:
  Layer(std::size_t buckets, std::size_t writers, MemoryBudget& budget);

  std::size_t buckets() const { return buckets_; }
  /// Different writers may append at once.
  void append(std::size_t writer, std::size_t bucket, const std::uint64_t* record,
              const RecordLayout& layout);
  /// Moves a bucket's pages out. Different buckets may be taken at once.
  std::vector<RecordPage> take(std::size_t bucket);
  std::vector<const RecordPage*> pages() const;

 private:
  std::size_t buckets_;
  std::size_t page_words_;
  MemoryBudget* budget_;
  /// By writer, then by bucket.
  std::vector<std::vector<RecordPage>> lists_;
};

}  // namespace safesquares
