#include "board/flats.hpp"

#include <algorithm>
#include <numeric>

#include "base/integers.hpp"
#include "base/lattice.hpp"

namespace safesquares {
namespace {

/// Whether signs can be chosen so that the ascending `lengths`, which add up to `total`, sum to `target`.
template <typename Word>
bool has_signed_sum(std::span<const Word> lengths, Word total, Word target) {
  if (target < 0) target = -target;
  if (target >= total || (total - target) % 2 != 0) return target == total;
  const Word last = lengths.back();
  lengths = lengths.first(lengths.size() - 1);
  return has_signed_sum<Word>(lengths, total - last, target - last) ||
         has_signed_sum<Word>(lengths, total - last, target + last);
}

/// Whether signs can be chosen so that the terms sum to a multiple of the modulus, which may be 0.
bool sums_to_multiple(std::vector<__int128_t>& terms, std::int64_t modulus) {
  if (modulus == 0) {
    std::sort(terms.begin(), terms.end());
    return has_signed_sum<__int128_t>(terms, std::reduce(terms.begin(), terms.end()), 0);
  }
  std::vector<std::int64_t> sums{0};
  for (const __int128_t term : terms) {
    const auto residue = static_cast<std::int64_t>(term % modulus);
    for (std::size_t index = residue == 0 ? 0 : sums.size(); index-- > 0;) {
      sums.push_back((sums[index] + modulus - residue) % modulus);
      sums[index] = (sums[index] + residue) % modulus;
    }
    std::ranges::sort(sums);
    sums.erase(std::unique(sums.begin(), sums.end()), sums.end());
  }
  return sums.front() == 0;
}

/// Tries each way to deal the normal's coordinates out to the axes. `turns` is empty if no axis wraps.
bool meets_normal(const FlatOrbit& orbit, std::span<const std::int64_t> lengths,
                  std::span<const std::int64_t> turns) {
  constexpr std::int64_t unused_axis = -1;
  std::vector<std::int64_t> weights(lengths.size() - static_cast<std::size_t>(orbit.dimension) - 1,
                                    unused_axis);
  weights.resize(lengths.size() - orbit.normal.size());
  for (const Integer& weight : orbit.normal) weights.push_back(to_int64(weight));
  std::vector<__int128_t> terms;
  do {
    terms.clear();
    // Whole turns change the sum by any multiple of this.
    std::int64_t modulus = 0;
    std::size_t axis = 0;
    for (; axis < lengths.size() && (weights[axis] != unused_axis || lengths[axis] == 0); ++axis) {
      if (weights[axis] <= 0) continue;
      terms.push_back(__int128_t{weights[axis]} * lengths[axis]);
      if (!turns.empty())
        modulus = std::gcd(modulus, multiply_add(std::int64_t{0}, turns[axis], weights[axis]));
    }
    if (axis == lengths.size() && sums_to_multiple(terms, modulus)) return true;
  } while (std::next_permutation(weights.begin(), weights.end()));
  return false;
}

}  // namespace

std::optional<FlatOrbit> as_flat_orbit(const PartOrbit& orbit, int k) {
  if (orbit.kind == PartKind::axis_planes) return FlatOrbit{{1}, k - 1};
  if (orbit.kind == PartKind::diagonal_planes) return FlatOrbit{Step(static_cast<std::size_t>(k), 1), k - 1};
  if (orbit.kind == PartKind::flat) return FlatOrbit{orbit.step, orbit.dimension};
  return std::nullopt;
}

std::vector<FlatOrbit> flat_orbits(const Moves& moves, int k) {
  std::vector<FlatOrbit> flats;
  for (const PartOrbit& orbit : moves.orbits()) {
    if (auto flat = as_flat_orbit(orbit, k)) flats.push_back(*std::move(flat));
  }
  return flats;
}

Integer count_flats(const FlatOrbit& orbit, int k) {
  if (orbit.is_rook()) return binomial(k, orbit.dimension);
  if (orbit.is_bishop()) return binomial(k, orbit.dimension + 1) << orbit.dimension;
  return binomial(k, orbit.dimension + 1) * count_directions(orbit.normal, orbit.dimension + 1) / 2;
}

void for_each_flat(const FlatOrbit& orbit, int k, const std::function<void(const SingleFlat&)>& visit) {
  const std::vector<Displacement> normals = directions_of(orbit.normal, orbit.dimension + 1);
  const Displacement zero(normals.front().size());
  std::vector<bool> chosen(static_cast<std::size_t>(k));
  std::fill_n(chosen.begin(), zero.size(), true);
  do {
    SingleFlat flat;
    for (std::size_t axis = 0; axis < chosen.size(); ++axis) {
      if (chosen[axis]) flat.axes.push_back(axis);
    }
    for (const Displacement& normal : normals) {
      // A rook's normal may be any axis along which it does not move. The first one stands for all.
      const auto first = static_cast<std::size_t>(std::ranges::find(normal, 1) - normal.begin());
      if (normal < zero || (orbit.is_rook() && flat.axes[first] != first)) continue;
      flat.normal = normal;
      visit(flat);
    }
  } while (std::prev_permutation(chosen.begin(), chosen.end()));
}

bool is_balanced(std::span<const std::int64_t> sorted) {
  return has_signed_sum<std::int64_t>(sorted, std::reduce(sorted.begin(), sorted.end()), 0);
}

bool lies_in_flat(const FlatOrbit& orbit, std::span<const std::int64_t> sorted) {
  const auto axes = static_cast<std::size_t>(orbit.dimension) + 1;
  if (axes < sorted.size() && sorted[sorted.size() - axes - 1] != 0) return false;
  sorted = sorted.last(axes);
  if (sorted[orbit.normal.size() - 1] == 0) return true;
  if (orbit.is_bishop()) return is_balanced(sorted);
  return !orbit.is_rook() && meets_normal(orbit, sorted, {});
}

bool wraps_into_flat(const FlatOrbit& orbit, std::span<const std::int64_t> lengths,
                     std::span<const std::int64_t> turns) {
  const auto moved = std::ssize(lengths) - std::ranges::count(lengths, 0);
  if (orbit.is_rook()) return moved <= orbit.dimension;
  return moved <= orbit.dimension + 1 && meets_normal(orbit, lengths, turns);
}

}  // namespace safesquares
