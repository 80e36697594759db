// Who attacks whom, written from the manual's page on pieces. It reads a piece's name, and shares no code
// with the product's geometry, so a fault there cannot pass a comparison with it. Every slow twin starts from
// here.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "board/moves.hpp"
#include "safesquares/model.hpp"

namespace safesquares::testing {

inline std::vector<std::string> split_at(const std::string& text, char separator) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; std::getline(stream, word, separator);) words.push_back(word);
  return words;
}

/// Cells are numbered from 0 in lexicographic order, and a removed cell keeps its number.
class AttackTwin {
 public:
  using Vector = std::vector<std::int64_t>;

  AttackTwin(const Board& board, const Piece& piece, OwnCell own_cell = OwnCell::unsafe)
      : board_(board), own_cell_(own_cell == OwnCell::unsafe) {
    for (const Integer& side : board.sides()) sides_.push_back(side.convert_to<std::int64_t>());
    for (std::size_t axis = 0; axis < sides_.size(); ++axis) {
      size_ *= sides_[axis];
      turn_ = std::lcm(turn_, sides_[axis]);
      if (board.wraps()[axis]) wrapped_gcd_ = std::gcd(wrapped_gcd_, sides_[axis]);
    }
    for (std::int64_t cell = 0; cell < size_; ++cell) {
      Cell coordinates;
      for (const std::int64_t x : points_.emplace_back(point(cell))) coordinates.emplace_back(x + 1);
      if (std::count(board.holes().begin(), board.holes().end(), coordinates) == 0) cells_.push_back(cell);
    }
    for (const std::string& name : split_at(piece.name(), '+')) add_named(name);
    // A predicate is its author's function, so there is no second way to write it.
    for (const PartOrbit& orbit : PieceAccess::parts(piece).moves.orbits()) {
      if (orbit.kind == PartKind::predicate) add_predicate(orbit);
    }
  }

  /// The cells of the box, removed ones included.
  std::int64_t size() const { return size_; }
  /// The cells that are not removed.
  const Vector& cells() const { return cells_; }
  /// The coordinates, from 0.
  Vector point(std::int64_t cell) const {
    Vector coordinates(sides_.size());
    for (std::size_t axis = sides_.size(); axis-- > 0; cell /= sides_[axis])
      coordinates[axis] = cell % sides_[axis];
    return coordinates;
  }

  /// Whether a piece on one cell makes the other unsafe.
  bool attacks(std::int64_t from, std::int64_t to) const {
    if (from == to) return own_cell_;
    if (known_.empty()) known_.assign(static_cast<std::size_t>(size_) << sides_.size(), unknown);
    const Vector& start = points_[static_cast<std::size_t>(from)];
    const Vector& end = points_[static_cast<std::size_t>(to)];
    std::int64_t key = 0;
    for (std::size_t axis = 0; axis < sides_.size(); ++axis)
      key = key * 2 * sides_[axis] + sides_[axis] + end[axis] - start[axis];
    char& known = known_[static_cast<std::size_t>(key)];
    if (known == unknown) {
      Vector move = end;
      for (std::size_t axis = 0; axis < move.size(); ++axis) move[axis] -= start[axis];
      known = reaches(reduced(move)) ? 1 : 0;
    }
    return known == 1;
  }
  Vector attacked_from(std::int64_t cell) const {
    Vector found;
    std::ranges::copy_if(cells_, std::back_inserter(found),
                         [&](std::int64_t other) { return attacks(cell, other); });
    return found;
  }
  Vector attackers_of(std::int64_t cell) const {
    Vector found;
    std::ranges::copy_if(cells_, std::back_inserter(found),
                         [&](std::int64_t other) { return attacks(other, cell); });
    return found;
  }

 private:
  static constexpr char unknown = 2;
  /// In a normal, this marks an axis along which the piece does not move.
  static constexpr std::int64_t fixed_axis = INT64_MAX;

  Vector reduced(Vector move) const {
    for (std::size_t axis = 0; axis < move.size(); ++axis) {
      if (board_.wraps()[axis]) move[axis] = (move[axis] % sides_[axis] + sides_[axis]) % sides_[axis];
    }
    return move;
  }

  /// Whether the move, after some whole turns along the flat's axes, lies in it.
  bool lies_in(const Vector& normal, const Vector& move) const {
    std::int64_t sum = 0;
    std::int64_t turns = 0;
    for (std::size_t axis = 0; axis < move.size(); ++axis) {
      if (normal[axis] == fixed_axis) {
        if (move[axis] != 0) return false;
        continue;
      }
      sum += normal[axis] * move[axis];
      if (board_.wraps()[axis]) turns = std::gcd(turns, normal[axis] * sides_[axis]);
    }
    return turns == 0 ? sum == 0 : sum % turns == 0;
  }

  /// Adds every image of the normal. It has an entry for each axis along which the piece may move.
  void add_flats(Vector normal) {
    normal.resize(sides_.size(), fixed_axis);
    std::ranges::sort(normal);
    do {
      for (std::uint64_t signs = 0; signs >> normal.size() == 0; ++signs) {
        Vector image = normal;
        for (std::size_t axis = 0; axis < image.size(); ++axis)
          image[axis] *= image[axis] != fixed_axis && (signs >> axis & 1U) != 0 ? -1 : 1;
        normals_.insert(image);
      }
    } while (std::ranges::next_permutation(normal).found);
  }

  bool reaches(const Vector& move) const {
    if (std::ssize(move) - std::ranges::count(move, 0) <= free_axes_ && free_axes_ > 0) return true;
    if (std::ranges::any_of(normals_, [&](const Vector& normal) { return lies_in(normal, move); }))
      return true;
    if (listed_.contains(move) || (hyper_rook_ && std::ranges::count(move, 0) > 0)) return true;
    for (std::uint64_t signs = 0; hyper_bishop_ && signs >> move.size() == 0; ++signs) {
      std::int64_t sum = 0;
      for (std::size_t axis = 0; axis < move.size(); ++axis)
        sum += (signs >> axis & 1U) != 0 ? move[axis] : -move[axis];
      if (wrapped_gcd_ == 0 ? sum == 0 : sum % wrapped_gcd_ == 0) return true;
    }
    return false;
  }

  void add_named(const std::string& name) {
    static const std::map<std::string, std::string> spellings{{"line-rook", "rider:1"},
                                                              {"line-bishop", "rider:1:1"},
                                                              {"line-queen", "rider:1+rider:1:1"},
                                                              {"hyper-queen", "hyper-rook+hyper-bishop"},
                                                              {"knight", "leaper:1:2"},
                                                              {"nightrider", "rider:1:2"},
                                                              {"unicorn", "rider:1:1:1"},
                                                              {"amazon", "line-queen+knight"},
                                                              {"archbishop", "line-bishop+knight"},
                                                              {"chancellor", "line-rook+knight"},
                                                              {"wazir", "leaper:1"},
                                                              {"ferz", "leaper:1:1"},
                                                              {"dabbaba", "leaper:2"},
                                                              {"alfil", "leaper:2:2"},
                                                              {"camel", "leaper:1:3"},
                                                              {"zebra", "leaper:2:3"},
                                                              {"giraffe", "leaper:1:4"},
                                                              {"pawn", "step:1:1+step:-1:1"},
                                                              {"black-pawn", "step:1:-1+step:-1:-1"},
                                                              {"semi-bishop", "line:1:1"},
                                                              {"semi-queen", "line-rook+line:1:1"}};
    if (spellings.contains(name)) {
      for (const std::string& part : split_at(spellings.at(name), '+')) add_named(part);
    }
    hyper_rook_ = hyper_rook_ || name == "hyper-rook";
    hyper_bishop_ = hyper_bishop_ || name == "hyper-bishop";
    if (name == "king") add_moves_within(1, [](const Vector&) { return true; });

    const std::vector<std::string> words = split_at(name, ':');
    if (words.size() < 2) return;
    Vector step(sides_.size());
    for (std::size_t axis = 0; axis + 1 < words.size(); ++axis) step.at(axis) = std::stoll(words[axis + 1]);
    if (words[0] == "flat-rook" || words[0] == "flat-queen") free_axes_ = std::max(free_axes_, step[0]);
    if (words[0] == "flat-bishop" || words[0] == "flat-queen")
      add_flats(Vector(static_cast<std::size_t>(step[0]) + 1, 1));
    if (words[0].starts_with("flat")) return;
    if (words[0] == "plane") return add_flats(step);
    if (words[0] == "line") {
      add_multiples(step, true);
      for (std::int64_t& length : step) length = -length;
      return add_multiples(step, true);
    }
    if (words[0] == "step" || words[0] == "ray") return add_multiples(step, words[0] == "ray");
    std::ranges::sort(step);
    do {
      add_with_signs(step, 0, words[0] == "rider");
    } while (std::ranges::next_permutation(step).found);
  }

  void add_with_signs(Vector step, std::size_t axis, bool repeats) {
    if (axis == step.size()) return add_multiples(step, repeats);
    add_with_signs(step, axis + 1, repeats);
    step[axis] = -step[axis];
    if (step[axis] != 0) add_with_signs(step, axis + 1, repeats);
  }

  /// After as many steps as the lcm of the sides, a ride has left the board or come round to its start.
  void add_multiples(const Vector& step, bool repeats) {
    Vector move(step.size());
    for (std::int64_t times = 0; times < (repeats ? turn_ : 1); ++times) {
      for (std::size_t axis = 0; axis < step.size(); ++axis) {
        move[axis] += step[axis];
        if (!board_.wraps()[axis] && std::abs(move[axis]) >= sides_[axis]) return;
      }
      listed_.insert(reduced(move));
    }
  }

  void add_predicate(const PartOrbit& predicate) {
    add_moves_within(predicate.reach.value_or(std::ranges::max(sides_)), [&](Vector lengths) {
      for (std::int64_t& length : lengths) length = std::abs(length);
      std::ranges::sort(lengths);
      return lengths.back() > 0 && predicate.reaches(lengths);
    });
  }

  template <typename Accepts>
  void add_moves_within(std::int64_t reach, const Accepts& accepts, Vector move = {}) {
    if (move.size() == sides_.size()) {
      if (accepts(move)) listed_.insert(reduced(move));
      return;
    }
    const std::int64_t longest =
        board_.wraps()[move.size()] ? reach : std::min(reach, sides_[move.size()] - 1);
    for (move.push_back(-longest); move.back() <= longest; ++move.back())
      add_moves_within(reach, accepts, move);
  }

  Board board_;
  bool own_cell_;
  Vector sides_;
  std::int64_t size_ = 1;
  std::int64_t turn_ = 1;
  std::int64_t wrapped_gcd_ = 0;
  std::vector<Vector> points_;
  Vector cells_;
  std::set<Vector> listed_;
  std::set<Vector> normals_;
  /// A flat rook changes so many coordinates at will.
  std::int64_t free_axes_ = 0;
  bool hyper_rook_ = false;
  bool hyper_bishop_ = false;
  /// The answer for each difference of two cells, once it has been asked.
  mutable std::vector<char> known_;
};

}  // namespace safesquares::testing
