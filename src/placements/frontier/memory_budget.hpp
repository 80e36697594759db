// The number of states is not known in advance, so a sweep counts its memory as it takes it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "safesquares/context.hpp"

namespace safesquares {

/// Safe to share between threads.
class MemoryBudget {
 public:
  explicit MemoryBudget(const Context& context) : most_(context.max_memory()) {}

  /// Throws `TooLargeError` when the bytes do not fit.
  void* take(std::size_t bytes);
  void give_back(void* block, std::size_t bytes);
  /// Like `take`, for memory that is allocated elsewhere and outlives the budget.
  void charge(std::size_t bytes);

 private:
  [[noreturn]] void refuse() const;

  std::uint64_t most_;
  std::atomic<std::uint64_t> taken_ = 0;
};

/// An array of numbers, not initialised, that is charged to a budget.
template <typename Number>
class ChargedArray {
 public:
  ChargedArray() = default;
  ChargedArray(MemoryBudget& budget, std::size_t size)
      : data_(static_cast<Number*>(budget.take(size * sizeof(Number))), Release{&budget, size}) {}

  Number* data() const { return data_.get(); }
  std::size_t size() const { return data_ ? data_.get_deleter().size : 0; }

 private:
  struct Release {
    MemoryBudget* budget;
    std::size_t size;
    void operator()(Number* block) const { budget->give_back(block, size * sizeof(Number)); }
  };
  std::unique_ptr<Number, Release> data_;
};

}  // namespace safesquares
