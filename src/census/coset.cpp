#include "census/coset.hpp"

#include <algorithm>
#include <utility>

#include "base/integers.hpp"

namespace safesquares {
namespace {

using TriangularBasis = std::vector<Displacement>;

/// Subtracts multiples of the rows from `first` up to `end`, to leave each of those coordinates as small as
/// it can be without being negative.
void reduce_by(const TriangularBasis& basis, std::size_t first, std::size_t end, Displacement& vector) {
  Integer times;
  for (std::size_t row = first; row < end; ++row) {
    if (vector[row].is_zero()) continue;
    mpz_fdiv_q(raw(times), raw(vector[row]), raw(basis[row][row]));
    for (std::size_t column = row; column < vector.size() && !times.is_zero(); ++column)
      mpz_submul(raw(vector[column]), raw(times), raw(basis[row][column]));
  }
}

/// Euclid's algorithm on each column in turn, between the vector and the row that starts there.
void extend_basis(TriangularBasis& basis, Displacement vector) {
  Integer common;
  Integer of_row;
  Integer of_vector;
  Integer mixed;
  for (std::size_t row = 0; row < basis.size(); ++row) {
    reduce_by(basis, row, row + 1, vector);
    if (vector[row].is_zero()) continue;
    Displacement& pivot = basis[row];
    mpz_gcdext(raw(common), raw(of_row), raw(of_vector), raw(pivot[row]), raw(vector[row]));
    const Integer pivot_share = pivot[row] / common;
    const Integer vector_share = vector[row] / common;
    for (std::size_t column = row; column < vector.size(); ++column) {
      mpz_mul(raw(mixed), raw(of_row), raw(pivot[column]));
      mpz_addmul(raw(mixed), raw(of_vector), raw(vector[column]));
      vector[column] *= pivot_share;
      mpz_submul(raw(vector[column]), raw(vector_share), raw(pivot[column]));
      pivot[column].swap(mixed);
    }
    reduce_by(basis, row + 1, basis.size(), pivot);
  }
}

/// Ends with zeros, up to `length` coordinates.
Displacement with_zeros_to(Displacement vector, std::size_t length) {
  vector.resize(length);
  return vector;
}

bool is_origin(std::span<const Integer> vector) {
  return std::ranges::all_of(vector, [](const Integer& x) { return x.is_zero(); });
}

}  // namespace

Coset::Coset(std::span<const Integer> sides, Displacement point)
    : sides_(sides), basis_(sides.size(), Displacement(sides.size())), offset_(std::move(point)) {
  for (std::size_t axis = 0; axis < sides.size(); ++axis) basis_[axis][axis] = sides[axis];
  normalise();
}

void Coset::normalise() {
  for (std::size_t row = 0; row < basis_.size(); ++row)
    reduce_by(basis_, row + 1, basis_.size(), basis_[row]);
  reduce_by(basis_, 0, basis_.size(), offset_);
}

bool Coset::is_point() const {
  for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
    if (basis_[axis][axis] != sides_[axis]) return false;
  }
  return true;
}

Coset Coset::widened(std::span<const Displacement> steps) const {
  Coset wider = *this;
  for (const Displacement& step : steps) extend_basis(wider.basis_, step);
  wider.normalise();
  return wider;
}

Coset Coset::minus(const Coset& other) const {
  Coset difference = *this;
  for (std::size_t axis = 0; axis < sides_.size(); ++axis) difference.offset_[axis] -= other.offset_[axis];
  return difference.widened(other.basis_);
}

/// Zassenhaus's algorithm. The vectors (a + b, a), for a in this lattice and b in the other, form a lattice
/// of twice the dimension. Those that start with zeros end with a member of both.
std::optional<Coset> Coset::meet(const Coset& other) const {
  const std::size_t k = sides_.size();
  Displacement gap(k);
  for (std::size_t axis = 0; axis < k; ++axis) gap[axis] = other.offset_[axis] - offset_[axis];
  if (is_point()) {
    reduce_by(other.basis_, 0, k, gap);
    return is_origin(gap) ? std::optional(*this) : std::nullopt;
  }

  TriangularBasis both;
  for (const Displacement& row : other.basis_) both.push_back(with_zeros_to(row, 2 * k));
  for (std::size_t axis = 0; axis < k; ++axis) both.emplace_back(2 * k)[k + axis] = sides_[axis];
  for (const Displacement& row : basis_) {
    Displacement twice = with_zeros_to(row, 2 * k);
    std::ranges::copy(row, &twice[k]);
    extend_basis(both, std::move(twice));
  }
  // If the gap is a + b, this leaves (0, -a), and the offset plus a lies in both cosets.
  gap.resize(2 * k);
  reduce_by(both, 0, k, gap);
  if (!is_origin(std::span(gap).first(k))) return std::nullopt;

  Coset common = *this;
  for (std::size_t row = 0; row < k; ++row) {
    common.offset_[row] -= gap[k + row];
    for (std::size_t column = 0; column < k; ++column)
      common.basis_[row][column].swap(both[k + row][k + column]);
  }
  common.normalise();
  return common;
}

Integer Coset::size() const {
  Integer members = 1;
  for (std::size_t axis = 0; axis < sides_.size(); ++axis) members *= sides_[axis] / basis_[axis][axis];
  return members;
}

bool operator<(const Coset& left, const Coset& right) {
  const std::size_t k = left.sides_.size();
  for (std::size_t row = 0; row < k; ++row) {
    if (const int order = left.offset_[row].compare(right.offset_[row]); order != 0) return order < 0;
    for (std::size_t column = row; column < k; ++column) {
      if (const int order = left.basis_[row][column].compare(right.basis_[row][column]); order != 0)
        return order < 0;
    }
  }
  return false;
}

}  // namespace safesquares
