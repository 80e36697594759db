// Subgroups of a torus's displacements, and their cosets, for sides of any size.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "safesquares/numbers.hpp"

namespace safesquares {

using Displacement = std::vector<Integer>;

/// A subgroup is kept as the lattice of all displacements that wrap into it, in Hermite's normal form, so
/// equal cosets have equal numbers. The sides must outlive it.
class Coset {
 public:
  /// One displacement.
  Coset(std::span<const Integer> sides, Displacement point);

  /// With all multiples of these added.
  Coset widened(std::span<const Displacement> steps) const;
  /// Every member of this coset, less any member of the other.
  Coset minus(const Coset& other) const;
  /// Empty when they share nothing.
  std::optional<Coset> meet(const Coset& other) const;
  Integer size() const;

  friend bool operator<(const Coset& left, const Coset& right);

 private:
  void normalise();
  bool is_point() const;

  std::span<const Integer> sides_;
  /// Upper triangular.
  std::vector<Displacement> basis_;
  Displacement offset_;
};

}  // namespace safesquares
