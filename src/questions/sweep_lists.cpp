#include "questions/sweep_lists.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "base/text.hpp"
#include "board/checks.hpp"
#include "board/model_rules.hpp"
#include "puzzles/tilings/polyominoes.hpp"
#include "questions/cell_text.hpp"
#include "questions/question.hpp"
#include "questions/sheets/header.hpp"
#include "questions/sheets/problems.hpp"

namespace safesquares {
namespace {

using claims::Column;

void read_pieces(SweepLists& lists, std::string_view text) {
  std::vector<Piece> pieces;
  for (const std::string_view part : split(text, ',')) {
    if (lower_case(trim(part)) == "all") {
      std::ranges::copy(paper_pieces(), std::back_inserter(pieces));
    } else if (const auto tiles = tiles_named(part)) {
      pieces.push_back(as_piece(*tiles));
      ++lists.sets_of_tiles;
    } else {
      pieces.push_back(Piece::parse(trim(part)));
    }
  }
  lists.pieces = std::move(pieces);
}

void read_army(SweepLists& lists, std::string_view text) {
  lists.army = parse_army(text);
  lists.pieces = {lists.army.front().piece};
  for (const ArmyPart& part : std::span(lists.army).subspan(1))
    lists.pieces.front() = lists.pieces.front() + part.piece;
}

void read_model(SweepLists& lists, std::string_view text) {
  constexpr std::string_view coin = "coin:";
  std::vector<std::string> words;
  for (const std::string_view part : split_outside_brackets(text, "+")) {
    const std::string word = claims::canonical_word(part, '-');
    if (word.starts_with(coin)) {
      lists.coin = Expression::parse(part.substr(part.find(':') + 1));
    } else if (word == "blocking") {
      lists.blocking = true;
    } else {
      words.push_back(word);
    }
  }
  std::tie(lists.model, lists.torus) = parse_model(words);
}

int read_order(std::string_view text, const Context& context) {
  constexpr int highest_order = 1'000'000;
  const Integer order = Expression::parse(text).integer({}, context);
  if (order < 0) throw InputError(fmt::format("{} is negative; give an order of 0 or more", in_quotes(text)));
  if (order > highest_order)
    throw TooLargeError(fmt::format("the order {} is out of reach", in_quotes(text)));
  return order.convert_to<int>();
}

void read_list(SweepLists& lists, Column column, std::string_view text, const Context& context) {
  switch (column) {
    case Column::piece:
      if (text.find('=') != std::string_view::npos) return read_army(lists, text);
      return read_pieces(lists, text);
    case Column::k:
      for (const Integer& k : ValueList::parse(text).integers({}, context))
        lists.dimensions.push_back(checked_dimension(k));
      return;
    case Column::n:
      lists.sides = text;
      return;
    case Column::shape:
      lists.shapes = text;
      return;
    case Column::p:
      lists.any_p = lower_case(trim(text)) == "any";
      if (!lists.any_p) lists.counts = ValueList::parse(text);
      return;
    case Column::d:
      lists.densities = ValueList::parse(text).rationals({}, context);
      if (const Rational& least = *std::ranges::min_element(lists.densities); least < 0)
        throw InputError(fmt::format("{} is negative; give a density of 0 or more", in_quotes(least.str())));
      return;
    case Column::model:
      return read_model(lists, text);
    case Column::order:
      lists.order = read_order(text, context);
      return;
    case Column::n_class:
      lists.n_class = ResidueClass::parse(text);
      return;
    case Column::cell:
      lists.cell = parse_cell(text);
      return;
    case Column::ring:
      lists.ring = parse_cell(text);
      return;
    case Column::without:
      lists.without = parse_cells(text);
      return;
    case Column::start:
      lists.start = parse_cell(text);
      return;
    default:
      throw InternalError("the column is no part of a question");
  }
}

}  // namespace

void SweepLists::read(Column column, std::string_view text, const Context& context) {
  in_column(column, [&] { read_list(*this, column, text, context); });
}

}  // namespace safesquares
