#include "limits/cubature/slices.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>
#include <utility>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::cubature {
namespace {

class Dealer {
 public:
  explicit Dealer(std::vector<int> axes) : free_(std::move(axes)) {}

  /// Deals out these coordinates, the first and its equals to the groups from `group` on.
  void deal(std::span<const Integer> rest, std::size_t group, const Integer& ways) {
    constexpr std::size_t most_legs = 500;
    constexpr std::size_t most_listed = 500'000;
    if (legs_.size() > most_legs || listed_ > most_listed)
      throw TooLargeError("the shape has too many different sides for the limit of a flat piece");
    if (rest.empty()) {
      listed_ += legs_.size();
      found.push_back({legs_, ways});
      return;
    }
    const auto equals = static_cast<int>(std::upper_bound(rest.begin(), rest.end(), rest[0]) - rest.begin());
    int room = std::accumulate(free_.begin() + static_cast<std::ptrdiff_t>(group), free_.end(), 0);
    for (; room >= equals; ++group) {
      const int axes = free_[group];
      room -= axes;
      for (int count = std::max(1, equals - room); count <= std::min(axes, equals); ++count) {
        legs_.push_back({rest[0], group, count});
        free_[group] = axes - count;
        deal(rest.subspan(static_cast<std::size_t>(count)), count < equals ? group + 1 : 0,
             ways * binomial(axes, count));
        legs_.pop_back();
      }
      free_[group] = axes;
    }
  }

  std::vector<Dealing> found;

 private:
  std::vector<int> free_;
  std::vector<Dealing::Leg> legs_;
  std::size_t listed_ = 0;
};

}  // namespace

std::vector<EqualAxes> equal_axes(const std::vector<Integer>& shape) {
  std::map<Integer, int> counts;
  for (const Integer& side : shape) ++counts[side];
  std::vector<EqualAxes> axes;
  axes.reserve(counts.size());
  for (const auto& [side, count] : counts) axes.push_back({side, count});
  return axes;
}

Integer sum_of_sides(const std::vector<EqualAxes>& axes) {
  Integer sum;
  for (const auto& [side, count] : axes) sum += side * count;
  return sum;
}

Rational central_density(const std::vector<EqualAxes>& axes, int copies, const Context& context) {
  const Integer width = sum_of_sides(axes) * copies;
  std::map<Integer, Integer> knots{{width, 1}};
  Integer scale = 1;
  std::uint64_t uniforms = 0;
  for (const auto& [side, axis_count] : axes) {
    const int count = axis_count * copies;
    for (auto [position, factor] : std::exchange(knots, {})) {
      context.throw_if_stopped();
      Integer shifted = position;
      for (int j = 0; j <= count && shifted > 0; ++j, shifted -= 2 * side) {
        knots[shifted] += factor;
        factor = factor * (j - count) / (j + 1);
      }
    }
    scale *= power(side, static_cast<std::uint64_t>(count));
    uniforms += static_cast<std::uint64_t>(count);
  }
  Integer sum;
  for (const auto& [position, factor] : knots) {
    context.throw_if_stopped();
    sum += factor * power(position, uniforms - 1);
  }
  return fraction(sum, (scale * factorial(uniforms - 1)) << (uniforms - 1));
}

std::vector<Dealing> dealings_of(const Step& normal, std::vector<int> axes) {
  if (normal.front() == normal.back() && std::ssize(normal) == std::reduce(axes.begin(), axes.end())) {
    Dealing whole;
    for (const int count : axes) whole.legs.push_back({normal.front(), whole.legs.size(), count});
    return {whole};
  }
  Dealer dealer(std::move(axes));
  dealer.deal(normal, 0, 1);
  return std::move(dealer.found);
}

}  // namespace safesquares::cubature
