#include "formulas/lattice.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "safesquares/errors.hpp"

namespace safesquares::formulas {
namespace {

/// Row operations on a matrix whose rows stand one after the other.
class Rows {
 public:
  Rows(Vector& entries, std::size_t width) : entries_(&entries), width_(width) {}

  std::size_t count() const { return entries_->size() / width_; }
  std::int64_t& at(std::size_t row, std::size_t column) const { return (*entries_)[row * width_ + column]; }

  void subtract(std::size_t row, std::size_t other, std::int64_t times) const {
    for (std::size_t column = 0; column < width_ && times != 0; ++column)
      at(row, column) = multiply_add(at(row, column), -times, at(other, column));
  }

  /// Euclid's algorithm leaves the column's gcd in this row, and zeros below it.
  void clear_below(std::size_t row, std::size_t column) const {
    for (std::size_t other = row + 1; other < count(); ++other) {
      while (at(other, column) != 0) {
        subtract(row, other, at(row, column) / at(other, column));
        std::swap_ranges(&at(row, 0), &at(row, 0) + width_, &at(other, 0));
      }
    }
    if (at(row, column) < 0) subtract(row, row, 2);
  }

  /// The same along the row, up to the last column but one. Returns whether anything changed.
  bool clear_beside(std::size_t row) const {
    bool changed = false;
    for (std::size_t column = row + 1; column + 1 < width_; ++column) {
      while (at(row, column) != 0) {
        changed = true;
        const bool divides = at(row, row) != 0 && at(row, column) % at(row, row) == 0;
        const std::size_t reduced = divides ? column : row;
        const std::size_t kept = divides ? row : column;
        const std::int64_t times = at(row, reduced) / at(row, kept);
        for (std::size_t each = row; each < count(); ++each) {
          at(each, reduced) = multiply_add(at(each, reduced), -times, at(each, kept));
          if (!divides) std::swap(at(each, reduced), at(each, kept));
        }
      }
    }
    return changed;
  }

 private:
  Vector* entries_;
  std::size_t width_;
};

}  // namespace

void refuse_long_steps() { throw TooLargeError("the piece's steps are too long for this formula"); }

Lattice::Lattice(std::size_t width, Vector rows) : width_(width), entries_(std::move(rows)) {
  const Rows matrix(entries_, width_);
  std::size_t row = 0;
  for (std::size_t column = 0; column < width_ && row < matrix.count(); ++column) {
    matrix.clear_below(row, column);
    const std::int64_t pivot = matrix.at(row, column);
    if (pivot == 0) continue;
    for (std::size_t i = 0; i < row; ++i)
      matrix.subtract(i, row, floor_quotient(matrix.at(i, column), pivot));
    ++row;
  }
  entries_.resize(row * width_);
}

Lattice Lattice::whole(std::size_t width) {
  Vector rows(width * width);
  for (std::size_t at = 0; at < width; ++at) rows[at * width + at] = 1;
  return {width, std::move(rows)};
}

Lattice Lattice::kernel(std::span<const std::int64_t> form, std::int64_t modulus) const {
  // Each row is led by its product with the form; all but one of those can be made 0.
  Vector led(width_ + 1);
  led.reserve((rank() + 1) * (width_ + 1));
  led.front() = modulus;
  bool holds = true;
  for (std::size_t index = 0; index < rank(); ++index) {
    holds = led.emplace_back(dot(row(index), form)) == 0 && holds;
    led.insert(led.end(), row(index).begin(), row(index).end());
  }
  if (holds) return *this;
  const Rows matrix(led, width_ + 1);
  matrix.clear_below(0, 0);
  Vector rows;
  rows.reserve(entries_.size());
  for (std::size_t index = 1; index < matrix.count(); ++index)
    rows.insert(rows.end(), &matrix.at(index, 1), &matrix.at(index, 1) + width_);
  return {width_, std::move(rows)};
}

Lattice Lattice::with(std::span<const std::int64_t> generator) const {
  Vector rows = entries_;
  rows.insert(rows.end(), generator.begin(), generator.end());
  return {width_, std::move(rows)};
}

std::vector<LoneEquation> separated(const Lattice& equations) {
  Vector entries = equations.entries();
  const Rows matrix(entries, equations.width());
  std::vector<LoneEquation> lone;
  for (std::size_t row = 0; row < matrix.count(); ++row) {
    // Once the pivot divides its row, clearing the row leaves the column alone. Until then it shrinks.
    matrix.clear_below(row, row);
    while (matrix.clear_beside(row)) matrix.clear_below(row, row);
    lone.push_back({std::abs(matrix.at(row, row)), matrix.at(row, equations.width() - 1)});
  }
  return lone;
}

}  // namespace safesquares::formulas
