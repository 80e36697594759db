// The questions on which fast methods are compared with their twins.
#pragma once

#include <gtest/gtest.h>

#include <numeric>
#include <string>
#include <vector>

#include "base/integers.hpp"
#include "board/board.hpp"
#include "board/grid.hpp"
#include "support/random_questions.hpp"

namespace safesquares::testing {

struct PlacementCase {
  Board board;
  Piece piece;
  Integer p;
  Model model;

  std::string str() const {
    return piece.name() + " on " + board.str() + ", k = " + std::to_string(board.dimension()) +
           ", p = " + p.str() + ", " + model_name(model, Wrapping::of(board.wraps()));
  }
  Integer placements() const {
    return model.placement() == Placement::distinct
               ? binomial(board.cell_count(), p)
               : power(board.cell_count(), static_cast<std::uint64_t>(p));
  }
};

inline Context using_method(const std::string& method) { return Context().with_method(method); }

inline std::vector<Model> distinct_models() { return {Model(), Model().with_own_cell(OwnCell::ignored)}; }

inline std::vector<Model> every_model() {
  std::vector<Model> models = distinct_models();
  for (const Model& model : distinct_models()) models.push_back(model.with_placement(Placement::independent));
  return models;
}

/// Every box of at most so many cells with k = 2 and ascending sides or k = 3 and descending ones, and its
/// torus.
inline std::vector<Board> small_boards(int max_cells) {
  std::vector<Board> boards;
  const auto add = [&](const Board& box) { boards.insert(boards.end(), {box, box.as_torus()}); };
  for (int a = 1; a <= max_cells; ++a) {
    for (int b = a; a * b <= max_cells; ++b) {
      add(Board::box({a, b}));
      for (int c = b; b > 1 && a * b * c <= max_cells; ++c) add(Board::box({c, b, a}));
    }
  }
  return boards;
}

/// A board on which each axis may wrap. A third of them are cut to about half their cells.
inline Board varied_board(RandomQuestions& random, int max_cells) {
  Board board = random.board(max_cells);
  std::vector<bool> wraps(board.sides().size());
  for (auto&& flag : wraps) flag = random.number(0, 2) == 0;
  board = board.with_wrapping(wraps);
  const int kind = random.number(0, 5);
  if (kind > 1) return board;
  const Grid grid(board);
  std::vector<Cell> holes;
  for (std::int64_t cell = 1; cell < grid.size(); ++cell) {
    const Point point = grid.point_at(cell);
    if (kind == 0 ? point[0] + point[1] >= grid.sides()[0] : random.number(0, 1) == 0)
      holes.push_back(grid.cell_at(cell));
  }
  return board.without(holes);
}

/// Reaches the displacements whose lengths add up to a multiple of three.
inline Piece predicate_piece() {
  return Piece::from_predicate(
      "thirds",
      [](std::span<const std::int64_t> lengths) {
        return std::reduce(lengths.begin(), lengths.end()) % 3 == 0;
      },
      /*reach=*/7);
}

inline std::vector<Piece> varied_pieces() {
  std::vector<Piece> pieces = paper_pieces();
  pieces.insert(pieces.end(), {Piece::parse("king"), Piece::parse("knight"), predicate_piece()});
  return pieces;
}

/// A case with at most so many placements; p is small, or on distinct cells maybe close to N.
inline PlacementCase random_case(RandomQuestions& random, int max_cells, int max_placements, bool distinct) {
  const Board board = random.board(max_cells);
  const Piece piece = random.number(0, 9) == 0 ? predicate_piece() : random.piece(board.dimension());
  const Model model = distinct ? random.model().with_placement(Placement::distinct) : random.model();
  PlacementCase drawn{board, piece, std::min<Integer>(random.number(2, 12), board.cell_count()), model};
  while (drawn.placements() > max_placements) --drawn.p;
  if (model.placement() == Placement::distinct && random.number(0, 5) == 0)
    drawn.p = board.cell_count() - drawn.p;
  return drawn;
}

}  // namespace safesquares::testing
