// Finds one cover, by augmenting paths or by backtracking; and lists all covers, one by one.
#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/matching.hpp"
#include "base/plan.hpp"
#include "puzzles/exact_cover.hpp"

namespace safesquares {
namespace {

/// Knuth's Algorithm X: branch on an item that has the fewest options left.
class Backtracker {
 public:
  explicit Backtracker(const ExactCover& cover)
      : cover_(cover),
        holders_(cover.options.transposed(cover.items)),
        clashes_(static_cast<std::size_t>(cover.options.size())),
        covered_(static_cast<std::size_t>(cover.items)) {
    for (int item = 0; item < cover.items; ++item)
      choices_.push_back(static_cast<int>(holders_[item].size()));
  }

  std::optional<std::vector<int>> run(double max_work, const Context& context) {
    if (cover_.items == 0) return std::vector<int>();
    std::vector<Branch> path{branch_from(0)};
    std::vector<int> chosen;
    while (!path.empty()) {
      context.throw_if_stopped();
      if (work_ > max_work)
        throw TooSlowError("no tiling was found yet, and trying every way may take very long");
      if (chosen.size() == path.size()) {
        lay(chosen.back(), -1);
        chosen.pop_back();
      }
      std::span<const int>& untried = path.back().untried;
      while (!untried.empty() && clashes_[untried.front()] > 0) untried = untried.subspan(1);
      if (untried.empty()) {
        path.pop_back();
        continue;
      }
      lay(chosen.emplace_back(untried.front()), 1);
      untried = untried.subspan(1);
      path.push_back(branch_from(path.back().first_bare));
      if (path.back().first_bare == cover_.items) return chosen;
    }
    return std::nullopt;
  }

 private:
  /// Looking further ahead would make a large board take quadratic time.
  static constexpr int compared_items = 2000;

  struct Branch {
    int first_bare;
    std::span<const int> untried;
  };

  Branch branch_from(int first) {
    while (first < cover_.items && covered_[first]) ++first;
    if (first == cover_.items) return {first, {}};
    int best = first;
    for (int item = first; item < std::min(cover_.items - compared_items, first) + compared_items; ++item) {
      if (!covered_[item] && choices_[item] < choices_[best]) best = item;
    }
    return {first, holders_[best]};
  }

  /// Lays an option with +1, and takes it back with -1.
  void lay(int option, int sign) {
    for (const int item : cover_.options[option]) {
      covered_[item] = sign > 0;
      work_ += static_cast<double>(holders_[item].size());
      for (const int other : holders_[item]) {
        clashes_[other] += sign;
        if (clashes_[other] != (sign > 0 ? 1 : 0)) continue;
        for (const int held : cover_.options[other]) choices_[held] -= sign;
      }
    }
  }

  const ExactCover& cover_;
  NumberLists holders_;
  /// How many of each option's items are covered.
  std::vector<int> clashes_;
  std::vector<bool> covered_;
  /// How many of each item's options have no clash.
  std::vector<int> choices_;
  double work_ = 0;
};

struct CoverLister {
  /// A tiling, as the first cell of each cell's tile and, if each is used once, its shape. Round a short side
  /// two shapes may cover the same cells.
  using Image = std::vector<std::pair<int, int>>;

  Image image_under(const CellMap& symmetry) const {
    Image image(symmetry.size());
    for (const int option : chosen) {
      int first = cover.cells;
      for (const int cell : cover.cells_of(option)) first = std::min(first, symmetry[cell]);
      const int shape = cover.items > cover.cells ? cover.options[option].back() : 0;
      for (const int cell : cover.cells_of(option)) image[symmetry[cell]] = {first, shape};
    }
    return image;
  }

  void extend() {
    context.throw_if_stopped();
    const auto bare = std::find(covered.begin(), covered.end(), false);
    if (bare == covered.end()) {
      std::set<Image> images;
      for (const CellMap& symmetry : symmetries) images.insert(image_under(symmetry));
      ++tally.covers;
      if (*images.begin() == image_under(symmetries.front())) ++tally.classes;
      return;
    }
    for (const int option : holders[static_cast<int>(bare - covered.begin())]) {
      const std::span<const int> items = cover.options[option];
      if (std::ranges::any_of(items, [&](int item) -> bool { return covered[item]; })) continue;
      for (const int item : items) covered[item] = true;
      chosen.push_back(option);
      extend();
      chosen.pop_back();
      for (const int item : items) covered[item] = false;
    }
  }

  const ExactCover& cover;
  std::span<const CellMap> symmetries;
  const Context& context;
  NumberLists holders = cover.options.transposed(cover.items);
  std::vector<bool> covered = std::vector<bool>(static_cast<std::size_t>(cover.items));
  std::vector<int> chosen = {};
  CoverTally tally = {};
};

}  // namespace

std::optional<std::vector<int>> find_matching(const ExactCover& cover, const CellOrder& order,
                                              const Context& context) {
  const auto colour_of = [&](int cell) {
    const Point point = order.grid().point_at(order.index_of(cell));
    return std::reduce(point.begin(), point.end()) % 2;
  };
  const bool alternate = colours_alternate(order.grid().board());
  std::vector<MatchingEdge> edges;
  std::vector<int> options;
  for (int option = 0; option < cover.options.size(); ++option) {
    const MatchingEdge edge{cover.options[option][0], cover.options[option][1]};
    if (!alternate && colour_of(edge[0]) == colour_of(edge[1])) continue;
    edges.push_back(edge);
    options.push_back(option);
  }
  auto chosen = perfect_matching(cover.items, edges, context);
  if (chosen) std::ranges::transform(*chosen, chosen->begin(), [&](int edge) { return options[edge]; });
  return chosen;
}

std::optional<std::vector<int>> find_cover(const ExactCover& cover, double max_work, const Context& context) {
  return Backtracker(cover).run(max_work, context);
}

CoverTally list_covers(const ExactCover& cover, std::span<const CellMap> symmetries, const Context& context) {
  CoverLister lister{cover, symmetries, context};
  lister.extend();
  return lister.tally;
}

}  // namespace safesquares
