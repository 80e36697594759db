// The arithmetic of cosets, and the method "intersections", which counts the members of their union.
#include "census/cosets.hpp"

#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "census/census_job.hpp"

namespace safesquares {
namespace {

bool is_origin(std::span<const Integer> vector) {
  return std::ranges::all_of(vector, [](const Integer& x) { return x.is_zero(); });
}

Displacement difference_of(Displacement left, std::span<const Integer> right) {
  for (std::size_t axis = 0; axis < left.size(); ++axis) left[axis] -= right[axis];
  return left;
}

}  // namespace

Coset::Coset(std::span<const Integer> sides, Lattice<Integer> subgroup, Displacement offset)
    : sides_(sides), subgroup_(std::move(subgroup)), offset_(std::move(offset)) {
  subgroup_.reduce(offset_);
}

Coset::Coset(std::span<const Integer> sides, Part part)
    : sides_(sides), subgroup_(Lattice<Integer>::diagonal(sides)), offset_(std::move(part.offset)) {
  for (Displacement& generator : part.generators) subgroup_.add(std::move(generator));
  subgroup_.reduce(offset_);
}

bool Coset::is_point() const {
  for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
    if (subgroup_.row(axis)[axis] != sides_[axis]) return false;
  }
  return true;
}

Coset Coset::minus(const Coset& other) const {
  Lattice<Integer> both = subgroup_;
  both.add(other.subgroup_.basis().entries());
  return {sides_, std::move(both), difference_of(offset_, other.offset_)};
}

/// This is Zassenhaus's algorithm. The vectors (a + b, a), for a in this lattice and b in the other, form a
/// lattice of twice the dimension. Those that start with zeros end with a member of both.
std::optional<Coset> Coset::meet(const Coset& other) const {
  const std::size_t k = sides_.size();
  Displacement gap = difference_of(other.offset_, offset_);
  if (is_point()) {
    other.subgroup_.reduce(gap);
    return is_origin(gap) ? std::optional(*this) : std::nullopt;
  }
  Matrix<Integer> both(2 * k, 2 * k);
  for (std::size_t row = 0; row < k; ++row) {
    std::ranges::copy(other.subgroup_.basis().row(row, row), &both.at(row, row));
    both.at(k + row, k + row) = sides_[row];
  }
  // Each call of `absorb` leaves this vector zero.
  Displacement twice(2 * k);
  for (std::size_t row = 0; row < k; ++row) {
    for (const std::size_t start : {row, k + row})
      std::ranges::copy(subgroup_.basis().row(row, row), &twice[start]);
    both.absorb(twice);
  }
  // If the gap is a + b, this leaves (0, -a), and the offset plus a lies in both cosets.
  gap.resize(2 * k);
  both.reduce(gap, 0, k);
  if (!is_origin(std::span(gap).first(k))) return std::nullopt;
  Matrix<Integer> common(k, k);
  for (std::size_t row = 0; row < k; ++row)
    std::ranges::swap_ranges(common.row(row, row), both.row(k + row, k + row));
  return Coset(sides_, Lattice(std::move(common)), difference_of(offset_, std::span(gap).last(k)));
}

Integer Coset::size() const {
  Integer members = 1;
  for (std::size_t axis = 0; axis < sides_.size(); ++axis)
    members *= sides_[axis] / subgroup_.row(axis)[axis];
  return members;
}

CosetSum move_indicator(const Board& torus, const Moves& moves, const Context& context) {
  std::vector<Part> parts = parts_of(moves, torus.dimension(), context);
  // Planes go last, since they make the most terms for later parts to meet.
  std::ranges::stable_sort(parts, {}, [](const Part& part) { return part.generators.size(); });
  CosetSum sum{{Coset::origin(torus.sides()), 1}};
  for (Part& part : parts) {
    const Coset coset(torus.sides(), std::move(part));
    for_each_meeting(sum, coset, context, [&](const Integer& coefficient, const Coset& common) {
      add_coefficient(sum, common, -coefficient);
    });
    add_coefficient(sum, coset, 1);
  }
  return sum;
}

Integer sum_over_torus(const CosetSum& function) {
  Integer sum;
  for (const auto& [coset, coefficient] : function) sum += coefficient * coset.size();
  return sum;
}

double count_flats(const Moves& moves, int k) {
  // The exponents are fitted to counts. The caps keep products of estimates finite.
  const auto capped = [](const Integer& count) { return std::min(approximate(count), 0x1p50); };
  double flats = 0;
  if (moves.has_planes()) {
    const bool axis_planes = moves.has(PartKind::axis_planes);
    const double bits = moves.has(PartKind::diagonal_planes) ? 0.4 * k * k + (axis_planes ? k - 2 : 0) : k;
    flats = std::exp2(std::min(bits, 50.0));
  }
  bool has_other_planes = false;
  for (const PartOrbit& orbit : moves.orbits()) {
    if (orbit.kind != PartKind::flat) continue;
    has_other_planes = has_other_planes || orbit.dimension == k - 1;
    const int axes = orbit.dimension + (orbit.step.size() == 1 ? 0 : 1);
    const double bits = orbit.step.size() == 1 ? 1 : 0.4 * axes * axes + 1;
    flats += capped(binomial(k, std::min(axes, k / 2 + 1))) * std::exp2(std::min(bits, 50.0));
  }
  if (!has_other_planes) return std::min(flats, 0x1p50);
  // Almost any k - 1 of these planes meet in a line of their own.
  return capped(binomial(Integer(count_parts(moves, k).planes) + 1, std::min(k - 1, 20)));
}

UniformPlan plan_torus_cosets(const CensusJob& job) {
  // In more dimensions, the planes meet in too many ways.
  constexpr int max_dimension = 8;
  const int k = job.board.dimension();
  if (attack_dimension(job.moves, k) < 2 || (job.moves.has_planes() && k > max_dimension))
    return std::nullopt;
  const PartCounts counts = count_parts(job.moves, k);
  const double parts = counts.lines + counts.planes + counts.leaps;
  const double terms = count_flats(job.moves, k) + parts;
  const double limbs = 1 + static_cast<double>(bit_length(job.board.cell_count())) / (64 * k);
  const Cost cost{parts * terms * k * k * limbs * 10 * seconds_per::integer_operation,
                  terms * k * k * (90 + 16 * limbs)};
  return Plan<Integer>{.cost = cost, .run = [job](const Context& context) {
                         return sum_over_torus(move_indicator(job.board, job.moves, context));
                       }};
}

}  // namespace safesquares
