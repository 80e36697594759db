#include "queries/question.hpp"

#include <fmt/core.h>

#include "board/checks.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

Board Question::cube(const Integer& n) const {
  const Board plain = Board::cube(n, k);
  return torus ? plain.as_torus() : plain;
}

Integer Question::p_at_density(const Board& on) const {
  if (const auto usual = piece.default_p(on)) return d == 1 ? *usual : floor_of(d * *usual);
  throw InputError(fmt::format("{} has no default number of pieces{}; give -p{}", piece.name(),
                               on.is_cube() ? "" : " on the box " + on.str(),
                               d == 1 ? "" : " instead of -d"));
}

Record Question::labels() const {
  Record record;
  record.set("piece", Field::text(piece.name())).set("k", Field::integer(k)).set("d", Field::fraction(d));
  record.set("model", Field::text(model_name(model, torus)));
  if (board)
    record.set("n", board->is_cube() ? Field::integer(board->sides().front()) : Field::text(board->str()));
  if (p) record.set("p", Field::integer(*p));
  return record;
}

std::string Question::str() const {
  std::string text = fmt::format("{} at k = {}", piece.name(), k);
  if (board) text += ", n = " + (board->is_cube() ? brief(board->sides().front()) : board->str());
  if (p) text += ", p = " + brief(*p);
  return text;
}

Bindings bindings_of(const Board& board) {
  Bindings bindings{{"k", Rational(board.dimension())}};
  if (board.is_cube()) bindings.emplace("n", board.sides().front());
  return bindings;
}

}  // namespace safesquares
