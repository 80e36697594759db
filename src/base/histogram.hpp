// The histogram that passes from a census to the sums.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "safesquares/numbers.hpp"

namespace safesquares {

/// Naturals side by side in one array, each with the same number of limbs. Millions of them cost one
/// allocation, and any size is safe because the width grows as needed.
class PackedNaturals {
 public:
  std::size_t size() const { return limbs_.size() / width_; }
  std::size_t width() const { return width_; }
  /// The least significant limb comes first, and the top ones may be zero.
  std::span<const mp_limb_t> limbs(std::size_t index) const { return {&limbs_[index * width_], width_}; }
  Integer operator[](std::size_t index) const;
  /// Makes `view` a read-only GMP integer over an entry, without copying it.
  mpz_srcptr view(std::size_t index, mpz_ptr view) const {
    return mpz_roinit_n(view, &limbs_[index * width_], static_cast<mp_size_t>(width_));
  }
  /// The first index in [first, last) whose entry is over `bound`, or `last`. The entries must ascend.
  std::size_t first_above(const Integer& bound, std::size_t first, std::size_t last) const;

  /// No entry may be zero.
  void subtract_one_from_each();

  void reserve(std::size_t count) { limbs_.reserve(count * width_); }
  void push_back(std::span<const mp_limb_t> value);
  void push_back(const Integer& value);
  void push_back(std::uint64_t value) {
    limbs_.push_back(value);
    if (width_ > 1) limbs_.resize(limbs_.size() + width_ - 1);
  }

 private:
  std::size_t width_ = 1;
  std::vector<mp_limb_t> limbs_;
};

/// `weights[i]` cells, or pairs of cells, have `attackers[i]` attackers. Attackers ascend strictly, and no
/// weight is zero.
struct Histogram {
  PackedNaturals attackers;
  PackedNaturals weights;

  std::size_t size() const { return attackers.size(); }

  /// weights[i] belongs to least + i attackers; zeros are left out.
  static Histogram from_dense(std::uint64_t least, std::span<const std::uint64_t> weights);
  static Histogram from_map(const std::map<Integer, Integer>& weights);
};

/// What a plan knows of a histogram before it exists: bounds on its attackers, and about how many entries.
struct HistogramBounds {
  Integer least;
  Integer most;
  double entries = 1;
};

HistogramBounds bounds_of(const Histogram& histogram);

}  // namespace safesquares
