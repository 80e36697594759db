#include "census/diagonal_flats.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <numeric>
#include <optional>
#include <utility>

namespace safesquares {
namespace {

using FlatVector = std::array<std::int64_t, most_flat_axes>;
/// A basis of the whole points of a subspace.
using FlatBasis = std::vector<FlatVector>;
/// Plane number s has the minus signs of the bits of 2s.
using PlaneSet = std::uint32_t;

std::int64_t flat_product(const FlatVector& left, const FlatVector& right) {
  return std::inner_product(left.begin(), left.end(), right.begin(), std::int64_t{0});
}

FlatBasis unit_vectors(std::size_t count) {
  FlatBasis basis(count);
  for (std::size_t axis = 0; axis < count; ++axis) basis[axis][axis] = 1;
  return basis;
}

/// Leaves a basis of the points orthogonal to `normal`, by Euclid's algorithm, and returns the vector that
/// completes it to the old one, if any does.
std::optional<FlatVector> split_off(FlatBasis& basis, const FlatVector& normal) {
  std::optional<FlatVector> outside;
  FlatBasis inside;
  for (FlatVector vector : basis) {
    if (!outside && flat_product(vector, normal) != 0) {
      outside = vector;
      continue;
    }
    while (outside && flat_product(vector, normal) != 0) {
      const std::int64_t times = flat_product(*outside, normal) / flat_product(vector, normal);
      for (std::size_t axis = 0; axis < vector.size(); ++axis) (*outside)[axis] -= times * vector[axis];
      std::swap(*outside, vector);
    }
    inside.push_back(vector);
  }
  basis = std::move(inside);
  return outside;
}

PlaneSet planes_holding(const FlatBasis& basis, const std::vector<FlatVector>& normals) {
  PlaneSet planes = 0;
  for (std::size_t plane = 0; plane < normals.size(); ++plane) {
    if (std::ranges::all_of(
            basis, [&](const FlatVector& vector) { return flat_product(vector, normals[plane]) == 0; }))
      planes |= PlaneSet{1} << plane;
  }
  return planes;
}

DiagonalFlat group_axes(PlaneSet planes, std::int64_t coefficient, const std::vector<FlatVector>& normals,
                        std::size_t k) {
  std::vector<FlatVector> holding;
  for (PlaneSet rest = planes; rest != 0; rest &= rest - 1)
    holding.push_back(normals[static_cast<std::size_t>(std::countr_zero(rest))]);

  DiagonalFlat flat{coefficient, {}, {}};
  const auto relative_sign = [&](const FlatVector& normal, std::size_t axis) {
    return normal[axis] * holding.front()[axis];
  };
  for (std::size_t axis = 0; axis < k; ++axis) {
    const auto alike = std::ranges::find_if(flat.groups, [&](const auto& group) {
      return std::ranges::all_of(holding, [&](const FlatVector& normal) {
        return relative_sign(normal, axis) == relative_sign(normal, group.front().axis);
      });
    });
    (alike == flat.groups.end() ? flat.groups.emplace_back() : *alike)
        .push_back({axis, holding.front()[axis] < 0});
  }

  const FlatBasis units = unit_vectors(flat.groups.size());
  FlatBasis sums = units;
  for (const FlatVector& normal : holding) {
    FlatVector on_groups{};
    for (std::size_t group = 0; group < units.size(); ++group)
      on_groups[group] = relative_sign(normal, flat.groups[group].front().axis);
    split_off(sums, on_groups);
  }
  for (std::size_t group = 0; group < units.size(); ++group) {
    if (const auto move = split_off(sums, units[group]))
      flat.basis.push_back({{move->begin(), move->end()}, group});
  }
  return flat;
}

}  // namespace

std::vector<DiagonalFlat> diagonal_flats(int k, const Context& context) {
  const auto axes = static_cast<std::size_t>(k);
  std::vector<FlatVector> normals(std::size_t{1} << (axes - 1));
  for (std::size_t plane = 0; plane < normals.size(); ++plane) {
    for (std::size_t axis = 0; axis < axes; ++axis)
      normals[plane][axis] = (2 * plane >> axis & 1U) == 0 ? 1 : -1;
  }

  // The cells on no plane: each plane in turn is taken out of every term so far.
  struct Term {
    FlatBasis basis;
    std::int64_t coefficient = 0;
  };
  std::map<PlaneSet, Term> missed{{0, {unit_vectors(axes), 1}}};
  for (const FlatVector& normal : normals) {
    context.throw_if_stopped();
    for (auto& [planes, term] : std::map(missed)) {
      split_off(term.basis, normal);
      Term& met = missed[planes_holding(term.basis, normals)];
      met.coefficient -= term.coefficient;
      if (met.basis.empty()) met.basis = std::move(term.basis);
    }
    std::erase_if(missed, [](const auto& entry) { return entry.second.coefficient == 0; });
  }

  std::vector<DiagonalFlat> flats;
  for (const auto& [planes, term] : missed) {
    if (planes != 0) flats.push_back(group_axes(planes, -term.coefficient, normals, axes));
  }
  return flats;
}

}  // namespace safesquares
