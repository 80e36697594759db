// Integer matrices and lattices: Euclid's and Bareiss's eliminations, and Hermite's normal form.
//
// An entry is an `Integer`, or a `std::int64_t` for speed. Arithmetic on the latter is checked: it throws
// `TooLargeError` before it would overflow.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

/// Only a piece's steps can make the entries of a lattice too long for machine words.
[[noreturn]] inline void refuse_long_steps() {
  throw TooLargeError("the piece's steps are too long for this formula");
}

/// Returns sum + left x right. The result is below 2^61 in size, so a few such can be added or negated.
inline std::int64_t multiply_add(std::int64_t sum, std::int64_t left, std::int64_t right) {
  constexpr std::int64_t limit = std::int64_t{1} << 61U;
  std::int64_t result = 0;
  if (__builtin_mul_overflow(left, right, &result) || __builtin_add_overflow(sum, result, &result) ||
      result >= limit || result <= -limit)
    refuse_long_steps();
  return result;
}

/// Divides and rounds down. The divisor must be positive.
inline std::int64_t floor_quotient(std::int64_t dividend, std::int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

inline Integer floor_quotient(const Integer& dividend, const Integer& divisor) {
  Integer quotient;
  mpz_fdiv_q(raw(quotient), raw(dividend), raw(divisor));
  return quotient;
}

/// The scalar product. Entries of `right` beyond the length of `left` are ignored.
inline std::int64_t dot(std::span<const std::int64_t> left, std::span<const std::int64_t> right) {
  std::int64_t sum = 0;
  for (std::size_t at = 0; at < left.size(); ++at) sum = multiply_add(sum, left[at], right[at]);
  return sum;
}

inline Integer dot(std::span<const Integer> left, std::span<const Integer> right) {
  Integer sum;
  for (std::size_t at = 0; at < left.size(); ++at) {
    if (!left[at].is_zero()) mpz_addmul(raw(sum), raw(left[at]), raw(right[at]));
  }
  return sum;
}

/// Subtracts factor x other from the row.
inline void subtract_multiple(std::span<std::int64_t> row, std::int64_t factor,
                              std::span<const std::int64_t> other) {
  if (factor == 0) return;
  for (std::size_t at = 0; at < row.size(); ++at) row[at] = multiply_add(row[at], -factor, other[at]);
}

inline void subtract_multiple(std::span<Integer> row, const Integer& factor, std::span<const Integer> other) {
  if (factor.is_zero()) return;
  for (std::size_t at = 0; at < row.size(); ++at) mpz_submul(raw(row[at]), raw(factor), raw(other[at]));
}

/// One step of Bareiss's elimination: sets `result`, which may be `row` itself, to
/// (pivot x row - factor x pivot_row) / last_pivot. The division is exact.
inline void bareiss_step(std::span<std::int64_t> result, std::int64_t pivot,
                         std::span<const std::int64_t> row, std::int64_t factor,
                         std::span<const std::int64_t> pivot_row, std::int64_t last_pivot) {
  for (std::size_t at = 0; at < row.size(); ++at)
    result[at] = multiply_add(multiply_add(0, row[at], pivot), -factor, pivot_row[at]) / last_pivot;
}

/// The three numbers must not be entries of `result`.
inline void bareiss_step(std::span<Integer> result, const Integer& pivot, std::span<const Integer> row,
                         const Integer& factor, std::span<const Integer> pivot_row,
                         const Integer& last_pivot) {
  const bool divides = last_pivot != 1;
  for (std::size_t at = 0; at < row.size(); ++at) {
    mpz_mul(raw(result[at]), raw(row[at]), raw(pivot));
    mpz_submul(raw(result[at]), raw(factor), raw(pivot_row[at]));
    if (divides) mpz_divexact(raw(result[at]), raw(result[at]), raw(last_pivot));
  }
}

/// A matrix, with row operations that keep the lattice which its rows generate.
template <typename T>
class Matrix {
 public:
  /// Makes a matrix of zeros.
  Matrix(std::size_t rows, std::size_t width) : rows_(rows), width_(width), entries_(rows * width) {}
  /// Takes the rows one after the other. The width must be positive.
  Matrix(std::vector<T> entries, std::size_t width)
      : rows_(entries.size() / width), width_(width), entries_(std::move(entries)) {}

  std::size_t rows() const { return rows_; }
  std::size_t width() const { return width_; }
  const std::vector<T>& entries() const { return entries_; }
  T& at(std::size_t row, std::size_t column) { return entries_[row * width_ + column]; }
  const T& at(std::size_t row, std::size_t column) const { return entries_[row * width_ + column]; }
  /// The row with this index, from the column `first` on.
  std::span<T> row(std::size_t index, std::size_t first = 0) {
    return {entries_.data() + index * width_ + first, width_ - first};
  }
  std::span<const T> row(std::size_t index, std::size_t first = 0) const {
    return {entries_.data() + index * width_ + first, width_ - first};
  }

  void swap_rows(std::size_t one, std::size_t other) {
    if (one != other) std::ranges::swap_ranges(row(one), row(other));
  }

  /// Drops so many of the first rows, and as many of the first columns.
  void drop_top_left(std::size_t count) {
    auto kept = entries_.begin();
    for (std::size_t index = count; index < rows_; ++index)
      kept = std::ranges::move(row(index, count), kept).out;
    entries_.erase(kept, entries_.end());
    rows_ -= count;
    width_ -= count;
  }

  /// Euclid's algorithm leaves in row `top` the gcd of the column from there down, and zeros below it. Those
  /// rows must be zero to the left of the column.
  void clear_below(std::size_t top, std::size_t column) {
    for (std::size_t other = top + 1; other < rows_; ++other)
      clear_first(row(top, column), row(other, column));
    if (at(top, column) < 0) negate(row(top, column));
  }

  /// Brings any matrix into Hermite's normal form, without rows of zeros.
  void to_hermite_form() {
    std::size_t rank = 0;
    for (std::size_t column = 0; column < width_ && rank < rows_; ++column) {
      clear_below(rank, column);
      if (at(rank, column) == 0) continue;
      for (std::size_t above = 0; above < rank; ++above) reduce_first(row(above, column), row(rank, column));
      ++rank;
    }
    rows_ = rank;
    entries_.resize(rows_ * width_);
  }

  // The next three need echelon form: each row's first nonzero entry, its pivot, is positive and stands to
  // the right of the pivot above it.

  std::size_t pivot_column(std::size_t index) const {
    std::size_t column = index;
    while (at(index, column) == 0) ++column;
    return column;
  }

  /// Subtracts multiples of the rows from `first` up to `end`, to leave the vector's entry under each of
  /// their pivots as small as it can be without being negative.
  void reduce(std::span<T> vector, std::size_t first, std::size_t end) const {
    for (std::size_t index = first; index < end; ++index) {
      const std::size_t column = pivot_column(index);
      reduce_first(vector.subspan(column), row(index, column));
    }
  }

  /// Adds a generator, which is used up, and keeps echelon form. Each changed row is reduced at once, so in a
  /// matrix of full rank the entries stay small.
  void absorb(std::span<T> vector) {
    std::size_t index = 0;
    for (std::size_t column = 0; column < width_; ++column) {
      if (index < rows_ && at(index, column) != 0) {
        reduce_first(vector.subspan(column), row(index, column));
        if (vector[column] != 0) {
          clear_first(row(index, column), vector.subspan(column));
          reduce(row(index), index + 1, rows_);
        }
        ++index;
      } else if (vector[column] != 0) {
        if (vector[column] < 0) negate(vector);
        entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(index * width_), vector.begin(),
                        vector.end());
        ++rows_;
        return;
      }
    }
  }

 private:
  static void negate(std::span<T> vector) {
    for (T& entry : vector) entry = -entry;
  }

  /// Leaves the vector's first entry in the range from 0 up to that of the other, which is positive.
  static void reduce_first(std::span<T> vector, std::span<const T> other) {
    if (vector[0] < 0 || vector[0] >= other[0])
      subtract_multiple(vector, floor_quotient(vector[0], other[0]), other);
  }

  /// Mixes two rows until the second starts with zero.
  static void clear_first(std::span<T> kept, std::span<T> cleared) {
    if constexpr (std::is_same_v<T, Integer>) {
      // With a longer entry Euclid's algorithm may take many steps, each of which passes over the rows.
      constexpr unsigned short_entry = 16;
      if (mpz_cmpabs_ui(raw(cleared[0]), short_entry) > 0) return clear_first_by_bezout(kept, cleared);
    }
    for (; cleared[0] != 0; std::ranges::swap_ranges(kept, cleared))
      subtract_multiple(kept, T(kept[0] / cleared[0]), cleared);
  }

  static void clear_first_by_bezout(std::span<T> kept, std::span<T> cleared) {
    T mixed;
    T of_kept;
    T of_cleared;
    mpz_gcdext(raw(mixed), raw(of_kept), raw(of_cleared), raw(kept[0]), raw(cleared[0]));
    const T kept_share = kept[0] / mixed;
    const T cleared_share = cleared[0] / mixed;
    for (std::size_t column = 0; column < kept.size(); ++column) {
      mpz_mul(raw(mixed), raw(of_kept), raw(kept[column]));
      mpz_addmul(raw(mixed), raw(of_cleared), raw(cleared[column]));
      cleared[column] *= kept_share;
      mpz_submul(raw(cleared[column]), raw(cleared_share), raw(kept[column]));
      kept[column].swap(mixed);
    }
  }

  std::size_t rows_;
  std::size_t width_;
  std::vector<T> entries_;
};

/// The determinant of a square matrix, by Bareiss's elimination.
template <typename T>
T determinant(Matrix<T> matrix) {
  T last_pivot = 1;
  bool negated = false;
  for (std::size_t step = 0; step < matrix.rows(); ++step) {
    std::size_t pivot = step;
    while (pivot < matrix.rows() && matrix.at(pivot, step) == 0) ++pivot;
    if (pivot == matrix.rows()) return 0;
    matrix.swap_rows(step, pivot);
    negated = negated != (pivot != step);
    for (std::size_t below = step + 1; below < matrix.rows(); ++below) {
      bareiss_step(matrix.row(below, step + 1), matrix.at(step, step), matrix.row(below, step + 1),
                   matrix.at(below, step), matrix.row(step, step + 1), last_pivot);
    }
    last_pivot = std::move(matrix.at(step, step));
  }
  if (negated) last_pivot = -last_pivot;
  return last_pivot;
}

/// All whole combinations of some vectors. It is held as a basis in Hermite's normal form, so equal lattices
/// have equal entries.
template <typename T>
class Lattice {
 public:
  /// Makes the lattice that the rows generate.
  explicit Lattice(Matrix<T> generators) : basis_(std::move(generators)) { basis_.to_hermite_form(); }
  /// Makes the lattice of the vectors whose entries are multiples of these.
  static Lattice diagonal(std::span<const T> moduli) {
    Matrix<T> rows(moduli.size(), moduli.size());
    for (std::size_t at = 0; at < moduli.size(); ++at) rows.at(at, at) = moduli[at];
    return Lattice(std::move(rows));
  }
  /// Makes the lattice of all whole vectors.
  static Lattice whole(std::size_t width) { return diagonal(std::vector<T>(width, T(1))); }

  std::size_t width() const { return basis_.width(); }
  std::size_t rank() const { return basis_.rows(); }
  const Matrix<T>& basis() const { return basis_; }
  std::span<const T> row(std::size_t index) const { return basis_.row(index); }

  /// Replaces the vector by the one that stands for its whole coset. That is zero for a member.
  void reduce(std::span<T> vector) const { basis_.reduce(vector, 0, rank()); }

  /// Adds generators, which stand one after the other.
  void add(std::vector<T> generators) {
    for (std::size_t at = 0; at < generators.size(); at += width())
      basis_.absorb(std::span(generators).subspan(at, width()));
    for (std::size_t index = 0; index < rank(); ++index) basis_.reduce(basis_.row(index), index + 1, rank());
  }

  /// The members whose product with the form is a multiple of the modulus, which may be 0.
  Lattice kernel(std::span<const T> form, const T& modulus = 0) const {
    // Each row is led by its product with the form; all but one of those can be made 0.
    Matrix<T> led(rank() + 1, width() + 1);
    led.at(0, 0) = modulus;
    bool holds = true;
    for (std::size_t index = 0; index < rank(); ++index) {
      led.at(index + 1, 0) = dot(row(index), form);
      holds = holds && led.at(index + 1, 0) == 0;
      std::ranges::copy(row(index), led.row(index + 1, 1).begin());
    }
    if (holds) return *this;
    led.clear_below(0, 0);
    led.drop_top_left(1);
    // The copy has no spare capacity, which matters where many lattices are kept.
    return Lattice(Matrix<T>(led));
  }

  friend bool operator==(const Lattice& left, const Lattice& right) {
    return left.basis_.entries() == right.basis_.entries();
  }

  /// Orders lattices of one width by their entries, row by row.
  friend bool operator<(const Lattice& left, const Lattice& right) {
    for (std::size_t index = 0; index < std::min(left.rank(), right.rank()); ++index) {
      const std::span<const T> own = left.basis_.row(index, index);
      const auto [one, other] = std::mismatch(own.begin(), own.end(), right.basis_.row(index, index).begin());
      if (one != own.end()) return *one < *other;
    }
    return left.rank() < right.rank();
  }

 private:
  Matrix<T> basis_;
};

}  // namespace safesquares
