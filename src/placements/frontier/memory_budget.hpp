// The number of states is not known in advance, so the transfer matrix counts its memory as it takes it.
#pragma once

#include <fmt/format.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

#include "safesquares/context.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

/// Threads may share a budget.
class MemoryBudget {
 public:
  explicit MemoryBudget(const Context& context) : max_bytes_(context.max_memory()) {}

  /// Throws `TooLargeError` when the bytes do not fit.
  void* take(std::size_t bytes) {
    void* block = (taken_ += bytes) <= max_bytes_ ? ::operator new(bytes, std::nothrow) : nullptr;
    if (block) return block;
    taken_ -= bytes;
    refuse();
  }
  void give_back(void* block, std::size_t bytes) {
    ::operator delete(block);
    taken_ -= bytes;
  }
  /// Counts, as `take` does, memory that is allocated elsewhere and outlives the budget.
  void charge(std::size_t bytes) {
    const std::uint64_t taken = taken_ += bytes;
    if (taken > max_bytes_) refuse();
  }

 private:
  [[noreturn, gnu::noinline]] void refuse() const {
    throw TooLargeError(
        fmt::format("the frontier has more states than fit in the {:.1f} MiB of memory available",
                    static_cast<double>(max_bytes_) / 0x1p20));
  }

  std::uint64_t max_bytes_;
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
