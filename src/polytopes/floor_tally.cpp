#include "polytopes/floor_tally.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::polytopes {
namespace {

__extension__ using WideSum = __int128;

/// A line is walked in pieces of this length, which fit the nearest cache.
constexpr std::int64_t piece_length = 1024;

/// Rounded down, for a positive divisor.
std::int64_t floor_quotient(std::int64_t dividend, std::int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// A sum of floors at some points in a row.
struct Line {
  void start(std::int64_t length) {
    first = rise = 0;
    carries.assign(static_cast<std::size_t>(length), 0);
  }

  /// Adds the factor wherever a remainder, which grows by less than the divisor, has passed it.
  void add_carries(std::int64_t factor, std::int64_t rest, std::int64_t growth, std::int64_t divisor) {
    for (std::int64_t& carry : carries) {
      rest += growth;
      const std::int64_t passed = rest >= divisor ? -1 : 0;
      rest -= divisor & passed;
      carry += factor & passed;
    }
  }

  std::int64_t first = 0;
  /// From point i to the next, the sum grows by this and by carries[i].
  std::int64_t rise = 0;
  std::vector<std::int64_t> carries;
};

struct WordFloor {
  explicit WordFloor(const MarkedFloor& marked)
      : coefficient(to_int64(marked.floor.coefficient)),
        mark(to_int64(marked.mark)),
        offset(to_int64(marked.floor.offset)),
        divisor(to_int64(marked.floor.divisor)) {
    for (const Integer& entry : marked.floor.gradient) gradient.push_back(to_int64(entry));
  }

  /// Adds the floor at the point, and at those after it along the axis, without a division for each.
  void add_along(std::span<const std::int64_t> point, std::size_t axis, Line& exponents, Line& marks) const {
    std::int64_t rest = offset;
    for (std::size_t i = 0; i < gradient.size(); ++i) rest += gradient[i] * point[i];
    const std::int64_t rise = gradient.empty() ? 0 : gradient[axis];
    const std::int64_t whole_rise = floor_quotient(rise, divisor);
    const std::int64_t rest_rise = rise - whole_rise * divisor;
    const std::int64_t value = floor_quotient(rest, divisor);
    rest -= value * divisor;
    for (const auto& [line, factor] : {std::pair{&exponents, coefficient}, {&marks, mark}}) {
      line->first += factor * value;
      line->rise += factor * whole_rise;
      if (factor != 0 && rest_rise != 0) line->add_carries(factor, rest, rest_rise, divisor);
    }
  }

  std::int64_t coefficient;
  std::int64_t mark;
  std::int64_t offset;
  std::int64_t divisor;
  std::vector<std::int64_t> gradient;
};

/// Moves to the start of the next piece of a line. False after the last.
bool next_piece(std::span<std::int64_t> point, std::span<const std::int64_t> sides, std::size_t along) {
  for (std::size_t axis = 0; axis < sides.size(); point[axis++] = 0) {
    point[axis] += axis == along ? piece_length : 1;
    if (point[axis] < sides[axis]) return true;
  }
  return false;
}

void check_fits_words(std::span<const MarkedFloor> floors, std::span<const Integer> extents,
                      const Integer& mark_bound, std::size_t highest_power) {
  Integer largest;
  for (const auto& [floor, mark] : floors) {
    Integer dividend = 2 * floor.divisor;
    for (std::size_t i = 0; i < extents.size(); ++i) dividend += abs(floor.gradient[i]) * extents[i];
    largest += dividend + (abs(floor.coefficient) + abs(mark)) * (dividend / floor.divisor);
  }
  Integer power_sum = power(mark_bound + 1, highest_power);
  for (const Integer& extent : extents) power_sum *= extent;
  if (bit_length(largest) > 62 || bit_length(power_sum) > 126)
    throw TooLargeError("the piece's steps are too long for its attackers to be summed over cones");
}

}  // namespace

std::vector<MarkPowers> tally_floors(std::span<const MarkedFloor> floors, std::span<const Integer> extents,
                                     const Integer& exponent_bound, const Integer& mark_bound,
                                     std::size_t highest_power, const Context& context) {
  check_fits_words(floors, extents, mark_bound, highest_power);
  const std::vector<WordFloor> words(floors.begin(), floors.end());
  std::vector<std::int64_t> sides;
  for (const Integer& extent : extents) sides.push_back(to_int64(extent));
  if (sides.empty()) sides.push_back(1);
  const auto along = static_cast<std::size_t>(std::ranges::max_element(sides) - sides.begin());
  const std::int64_t bound = to_int64(exponent_bound);
  const std::size_t powers = highest_power + 1;
  std::vector<WideSum> sums(static_cast<std::size_t>(to_int64((2 * exponent_bound + 1) * powers)));
  const auto sums_of = [&](std::int64_t exponent) {
    return std::span(sums).subspan(static_cast<std::size_t>(exponent + bound) * powers, powers);
  };

  std::vector<std::int64_t> point(sides.size());
  Line exponents;
  Line marks;
  for (bool more = true; more; more = next_piece(point, sides, along)) {
    context.throw_if_stopped();
    const std::int64_t length = std::min(piece_length, sides[along] - point[along]);
    exponents.start(length);
    marks.start(highest_power > 0 ? length : 0);
    for (const WordFloor& floor : words) floor.add_along(point, along, exponents, marks);
    std::int64_t exponent = exponents.first;
    std::int64_t mark = marks.first;
    for (std::size_t i = 0; i < exponents.carries.size();
         exponent += exponents.rise + exponents.carries[i++]) {
      if (std::abs(exponent) > bound) throw InternalError("a point lies outside its parallelepiped");
      ++sums_of(exponent).front();
      if (highest_power == 0) continue;
      WideSum term = 1;
      for (WideSum& sum : sums_of(exponent).subspan(1)) sum += term *= mark;
      mark += marks.rise + marks.carries[i];
    }
  }

  std::vector<MarkPowers> tally;
  for (std::int64_t exponent = -bound; exponent <= bound; ++exponent) {
    if (sums_of(exponent).front() == 0) continue;
    tally.push_back({exponent, {}});
    for (const WideSum sum : sums_of(exponent)) tally.back().sums.push_back(from_128_bits(sum));
  }
  return tally;
}

}  // namespace safesquares::polytopes
