#include "limits/cubature/slices.hpp"

#include <algorithm>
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
