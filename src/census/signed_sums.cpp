#include "census/signed_sums.hpp"

#include <algorithm>

namespace safesquares {

const std::vector<std::size_t>& SignedSums::of(std::span<const std::size_t> lengths) {
  std::size_t stale = lengths.size();
  if (sums_.empty()) {
    lengths_.resize(stale);
    sums_.resize(stale + 1);
    sums_.back() = {0};
  } else {
    while (stale > 0 && lengths[stale - 1] == lengths_[stale - 1]) --stale;
  }
  for (std::size_t index = stale; index-- > 0;) {
    const std::size_t length = lengths_[index] = lengths[index];
    std::vector<std::size_t>& sums = sums_[index];
    sums.clear();
    for (const std::size_t old : sums_[index + 1]) {
      const std::size_t larger =
          modulus_ == 0 ? old + length : std::min(old + length, modulus_ - old - length);
      for (const std::size_t sum : {larger, std::max(old, length) - std::min(old, length)}) {
        if (seen_[sum] == 0) sums.push_back(sum);
        seen_[sum] = 1;
      }
    }
    for (const std::size_t sum : sums) seen_[sum] = 0;
  }
  return sums_.front();
}

}  // namespace safesquares
