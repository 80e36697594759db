// Places real pieces in every way, and walks their rays. It shares no code with the library.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "safesquares/numbers.hpp"

namespace safesquares::testing {

using Square = std::vector<int>;

/// Steps in ascending order, padded with zeros as needed.
struct PlainKind {
  std::string name;
  std::vector<Square> rides;
  std::vector<Square> leaps;
};

inline const std::vector<PlainKind>& plain_kinds() {
  static const std::vector<PlainKind> kinds{{"rook", {{1}}, {}},
                                            {"bishop", {{1, 1}}, {}},
                                            {"queen", {{1}, {1, 1}}, {}},
                                            {"knight", {}, {{1, 2}}},
                                            {"nightrider", {{1, 2}}, {}},
                                            {"rider:2", {{2}}, {}},
                                            {"wazir+ferz", {}, {{1}, {1, 1}}},
                                            {"rook+dabbaba", {{1}}, {{2}}},
                                            {"rook+rider:2", {{1}, {2}}, {}},
                                            {"alfil", {}, {{2, 2}}},
                                            {"rider:3+archbishop", {{3}, {1, 1}}, {{1, 2}}}};
  return kinds;
}

struct PlainArmy {
  Square sides;
  std::vector<std::pair<PlainKind, int>> kinds;
  bool blocking = false;
  bool own_cell_ignored = false;

  /// The kind on each occupied square.
  using Placement = std::map<Square, std::size_t>;

  std::vector<Square> squares() const {
    std::vector<Square> all{{}};
    for (const int side : sides) {
      std::vector<Square> longer;
      for (const Square& start : all) {
        for (int x = 0; x < side; ++x) longer.emplace_back(start).push_back(x);
      }
      all = longer;
    }
    return all;
  }

  void for_each_placement(const std::function<void(const Placement&)>& visit) const {
    const std::vector<Square> all = squares();
    std::vector<std::size_t> contents;
    for (std::size_t kind = 0; kind < kinds.size(); ++kind)
      contents.insert(contents.end(), kinds[kind].second, kind);
    contents.resize(all.size(), kinds.size());
    do {
      Placement placement;
      for (std::size_t i = 0; i < all.size(); ++i) {
        if (contents[i] < kinds.size()) placement[all[i]] = contents[i];
      }
      visit(placement);
    } while (std::next_permutation(contents.begin(), contents.end()));
  }

  void walk(Square at, const Square& step, bool rides, const Placement& placement,
            std::set<Square>& hit) const {
    do {
      for (std::size_t axis = 0; axis < at.size(); ++axis) {
        at[axis] += step[axis];
        if (at[axis] < 0 || at[axis] >= sides[axis]) return;
      }
      hit.insert(at);
    } while (rides && !(blocking && placement.contains(at)));
  }

  void walk_every_way(const Square& from, Square step, bool rides, const Placement& placement,
                      std::set<Square>& hit) const {
    step.insert(step.begin(), sides.size() - step.size(), 0);
    do {
      for (unsigned signs = 0; signs < 1U << sides.size(); ++signs) {
        Square turned = step;
        for (std::size_t axis = 0; axis < turned.size(); ++axis)
          turned[axis] *= (signs >> axis & 1U) != 0 ? -1 : 1;
        walk(from, turned, rides, placement, hit);
      }
    } while (std::next_permutation(step.begin(), step.end()));
  }

  std::set<Square> attacked(const Placement& placement) const {
    std::set<Square> hit;
    for (const auto& [from, kind] : placement) {
      for (const Square& step : kinds[kind].first.rides) walk_every_way(from, step, true, placement, hit);
      for (const Square& step : kinds[kind].first.leaps) walk_every_way(from, step, false, placement, hit);
    }
    return hit;
  }

  std::string words() const {
    std::string text = "army=";
    for (const auto& [kind, count] : kinds) text += kind.name + "=" + std::to_string(count) + ",";
    text.back() = ' ';
    text += "n=";
    for (const int side : sides) text += std::to_string(side) + "x";
    text.pop_back();
    return text + (blocking ? " blocking=" : "") + (own_cell_ignored ? " own-cell=ignored" : "");
  }
};

struct PlainCounts {
  explicit PlainCounts(const PlainArmy& army) : cells(static_cast<int>(army.squares().size())) {
    army.for_each_placement([&](const PlainArmy::Placement& placement) {
      std::set<Square> unsafe = army.attacked(placement);
      const auto hit =
          std::ranges::count_if(placement, [&](const auto& piece) { return unsafe.contains(piece.first); });
      if (hit == 0) ++peaceful;
      safe_and_empty += cells - std::ssize(unsafe) - (std::ssize(placement) - hit);
      for (const auto& piece : placement) {
        if (!army.own_cell_ignored) unsafe.insert(piece.first);
      }
      ++by_safe[cells - static_cast<int>(unsafe.size())];
      ++total;
    });
  }

  Rational moment(int order) const {
    Rational sum;
    for (const auto& [safe, count] : by_safe)
      sum += Rational(count) / total * safe / cells * (order == 2 ? Rational(safe) / cells : Rational(1));
    return sum;
  }

  int cells;
  std::map<int, int> by_safe;
  int peaceful = 0;
  int total = 0;
  Integer safe_and_empty;
};

}  // namespace safesquares::testing
