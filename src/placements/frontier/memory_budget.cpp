#include "placements/frontier/memory_budget.hpp"

#include <fmt/format.h>

#include <new>

#include "safesquares/errors.hpp"

namespace safesquares {

void* MemoryBudget::take(std::size_t bytes) {
  void* block = (taken_ += bytes) <= most_ ? ::operator new(bytes, std::nothrow) : nullptr;
  if (block) return block;
  taken_ -= bytes;
  refuse();
}

void MemoryBudget::charge(std::size_t bytes) {
  const auto taken = taken_ += bytes;
  if (taken > most_) refuse();
}

void MemoryBudget::refuse() const {
  throw TooLargeError(
      fmt::format("the frontier has more states than fit in the {:.1f} MiB of memory available",
                  static_cast<double>(most_) / 0x1p20));
}

void MemoryBudget::give_back(void* block, std::size_t bytes) {
  ::operator delete(block);
  taken_ -= bytes;
}

}  // namespace safesquares
