#include "queries/sweep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "board/checks.hpp"
#include "core/text.hpp"
#include "expression/range.hpp"
#include "numbers/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Joins the words, so that `hyper bishop` needs no quotes.
std::vector<Piece> read_pieces(const Arguments& arguments, std::size_t words_to_skip) {
  std::string text;
  for (std::size_t i = words_to_skip; i < arguments.words().size(); ++i) {
    const std::string& word = arguments.words()[i];
    if (word.find_first_of("0123456789") == 0)
      throw InputError(fmt::format("{} belongs to no option; write a side as -n 8, and a list without spaces",
                                   in_quotes(word)));
    text += " " + word;
  }
  if (trim(text).empty())
    throw InputError(fmt::format("'{}' needs a piece, such as queen or all; see 'safesquares pieces'",
                                 arguments.command()));
  std::vector<Piece> pieces;
  for (const std::string_view part : split(text, ',')) {
    if (lower_case(trim(part)) != "all") {
      pieces.push_back(Piece::parse(trim(part)));
      continue;
    }
    for (const Piece& piece : paper_pieces()) pieces.push_back(piece);
  }
  return pieces;
}

std::vector<int> read_dimensions(const Arguments& arguments) {
  if (!arguments.has("k")) return {2};
  std::vector<int> dimensions;
  for (const Integer& k : arguments.integers("k")) dimensions.push_back(checked_dimension(k));
  return dimensions;
}

std::vector<Rational> read_densities(const Arguments& arguments) {
  if (!arguments.has("d")) return {Rational(1)};
  std::vector<Rational> densities = arguments.rationals("d");
  if (const Rational& least = *std::ranges::min_element(densities); least < 0)
    throw InputError(fmt::format("-d {} is negative; give a density of 0 or more", in_quotes(least.str())));
  return densities;
}

void check_boxes(const std::vector<std::vector<Integer>>& shapes, const std::vector<int>& dimensions) {
  for (const std::vector<Integer>& sides : shapes) {
    if (sides.size() == 1) continue;
    for (const int k : dimensions) {
      if (std::cmp_not_equal(sides.size(), k))
        throw InputError(fmt::format("-k {} is at odds with a box of {} sides; a box sets k, so leave -k out",
                                     k, sides.size()));
    }
  }
}

std::size_t checked_row_count(const Integer& rows) {
  if (rows > max_list_values)
    throw TooLargeError(fmt::format(
        "the request has more than {} rows; split it, or give a step as in 10..1e6:x10", max_list_values));
  return static_cast<std::size_t>(to_int64(rows));
}

}  // namespace

class Sweep::Axes {
 public:
  Axes(const Arguments& arguments, SweepTo last_axis, std::size_t words_to_skip)
      : last_axis_(last_axis),
        pieces_(read_pieces(arguments, words_to_skip)),
        dimensions_(read_dimensions(arguments)),
        densities_(read_densities(arguments)),
        model_(arguments.model()),
        torus_(arguments.has("torus")) {
    if (last_axis != SweepTo::density) {
      const std::string& sides = arguments.text("n");
      shapes_ = reading("n", [&] { return parse_sides(sides); });
      if (arguments.has("k")) check_boxes(shapes_, dimensions_);
    }
    rows_per_piece_ = checked_row_count(Integer(dimensions_.size()) * densities_.size() * shapes_.size());
    if (last_axis == SweepTo::count && arguments.has("p")) {
      if (arguments.has("d")) throw InputError("-p and -d both set the number of pieces; give one of them");
      list_counts(reading("p", [&] { return ValueList::parse(arguments.text("p")); }), rows_per_piece_);
      rows_per_piece_ = counts_.size();
    }
    size_ = checked_row_count(Integer(rows_per_piece_) * pieces_.size());
  }

  std::size_t size() const { return size_; }

  Question at(std::size_t index) const {
    const std::size_t row = index % rows_per_piece_;
    const std::size_t place = counts_.empty() ? row : counts_[row].place;
    Question question{pieces_[index / rows_per_piece_], dimension_at(place),
                      densities_[place / shapes_.size() % densities_.size()], model_, torus_};
    if (last_axis_ == SweepTo::density) return question;
    question.board = board_at(place);
    question.k = question.board->dimension();
    if (last_axis_ == SweepTo::board) return question;
    question.p = counts_.empty() ? question.p_at_density(*question.board) : counts_[row].p;
    check_piece_count(*question.board, *question.p, model_);
    return question;
  }

 private:
  /// A place is a choice of k, d and n.
  struct Count {
    std::size_t place;
    Integer p;
  };

  int dimension_at(std::size_t place) const {
    return dimensions_[place / shapes_.size() / densities_.size()];
  }

  Board board_at(std::size_t place) const {
    const std::vector<Integer>& sides = shapes_[place % shapes_.size()];
    const Board board =
        sides.size() == 1 ? Board::cube(sides.front(), dimension_at(place)) : Board::box(sides);
    return torus_ ? board.as_torus() : board;
  }

  void list_counts(const ValueList& list, std::size_t places) {
    const bool uses_n = list.uses("n");
    for (std::size_t place = 0; place < places; ++place) {
      const Board board = board_at(place);
      if (uses_n && !board.is_cube())
        throw InputError(
            fmt::format("-p uses n, but the box {} has unequal sides; give a number", board.str()));
      for (Integer& p : reading("p", [&] { return list.integers(bindings_of(board)); })) {
        check_piece_count(board, p, model_);
        counts_.push_back({place, std::move(p)});
      }
      checked_row_count(counts_.size());
    }
  }

  SweepTo last_axis_;
  std::vector<Piece> pieces_;
  std::vector<int> dimensions_;
  std::vector<Rational> densities_;
  Model model_;
  bool torus_;
  /// One side, or the sides of a box. A sweep without boards has one empty entry.
  std::vector<std::vector<Integer>> shapes_ = std::vector<std::vector<Integer>>(1);
  /// Empty without -p.
  std::vector<Count> counts_;
  std::size_t rows_per_piece_ = 0;
  std::size_t size_ = 0;
};

Sweep::Sweep(const Arguments& arguments, SweepTo last_axis, std::size_t words_to_skip)
    : axes_(std::make_shared<const Axes>(arguments, last_axis, words_to_skip)) {}

std::size_t Sweep::size() const { return axes_->size(); }

Question Sweep::operator[](std::size_t index) const { return axes_->at(index); }

Query query_over(const Sweep& sweep, std::function<Job(const Question&)> plan) {
  return {sweep.size(), [sweep, plan = std::move(plan)](std::size_t index) { return plan(sweep[index]); }};
}

}  // namespace safesquares
