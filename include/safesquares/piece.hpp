#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "safesquares/board.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// A set of displacements, each from the piece to a cell that it attacks.
class Piece {
 public:
  /// Says whether the piece reaches a nonzero displacement, given as its absolute coordinates in
  /// ascending order. It is called from several threads at once.
  using Predicate = std::function<bool(std::span<const std::int64_t>)>;

  /// Reads "queen", "Hyper Bishops", "leaper:1:2", "flat-rook:2", "ray:1:-2", "line-queen+unicorn" and the
  /// like.
  static Piece parse(std::string_view text);
  /// A torus refuses this piece with an `InputError`, since moves of any length could wind round to a cell.
  static Piece from_predicate(std::string name, Predicate reaches);
  /// The piece moves at most `reach` cells along each axis, on every board, and `reaches` is asked about no
  /// longer move. On a torus its moves wind round. `reach` is 1 or more.
  static Piece from_predicate(std::string name, Predicate reaches, const Integer& reach);

  /// The full name, as "line-queen".
  const std::string& name() const;

  /// n^(k-1) for line pieces and riders, n^(k-M) for flats, n for planes and hyper pieces, and for a union
  /// the least that a part has. Leapers, kings and predicates have none, nor has any piece on a board with
  /// unequal sides.
  std::optional<Integer> default_p(const Board& board) const;

  /// The piece that reaches whatever either does.
  friend Piece operator+(const Piece& left, const Piece& right);

 private:
  friend struct PieceAccess;
  struct Parts;
  explicit Piece(std::shared_ptr<const Parts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<const Parts> parts_;
};

/// The paper's six: line-rook, line-bishop, line-queen, hyper-rook, hyper-bishop, hyper-queen.
std::vector<Piece> paper_pieces();

}  // namespace safesquares
