#include "questions/sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "board/checks.hpp"
#include "board/problem.hpp"
#include "questions/sheets/problems.hpp"

namespace safesquares {

using claims::Column;
using claims::refuse;

namespace {

void forbid(Column column, bool given, std::string_view where) {
  if (given) refuse(column, fmt::format("{} has no meaning {}; leave it out", name_of(column), where));
}

void check_army_and_coin(const SweepLists& lists, Needs needs) {
  const bool army = !lists.army.empty();
  if (army && !needs.armies && (lists.army.size() > 1 || needs.pieces == Needs::Pieces::unused))
    refuse(Column::piece, "this has no meaning for an army; name one piece");
  if (lists.coin && !needs.coins) refuse(Column::model, "this has no meaning with a coin");
  if (lists.coin && (army || lists.counts || lists.any_p))
    refuse(Column::model, "a coin decides how many pieces there are; leave out p or the army");
  if (lists.coin && shares_cells(lists.model.placement()))
    refuse(Column::model, "a coin puts at most one piece on a cell, so it cannot place them independently");
  if (lists.coin) in_column(Column::model, [&] { lists.coin->check_variables({{"n", 0}, {"k", 0}}); });
  if (lists.blocking && needs.board && !needs.armies && needs.pieces == Needs::Pieces::unused)
    refuse(Column::model, "blocking has no meaning where no pieces are placed");
  forbid(Column::d, (army || lists.coin) && !lists.densities.empty(), "with an army or a coin");
  forbid(Column::order, (army || lists.coin) && lists.order != 0, "with an army or a coin");
  forbid(Column::p, army && lists.any_p, "with an army");
}

void check_puzzle(const SweepLists& lists, Needs needs) {
  const bool tiling = needs.puzzle == Needs::Puzzle::tiling;
  if (lists.sets_of_tiles != (tiling ? lists.pieces.size() : 0))
    refuse(Column::piece,
           tiling ? "a tiling needs tiles, such as domino or pentominoes"
                  : "tiles have no moves, so they have only tilings; name a piece, such as queen");
  forbid(Column::without, !lists.without.empty() && needs.puzzle == Needs::Puzzle::none,
         "except for tours and tilings");
  forbid(Column::start, !lists.start.empty() && needs.puzzle != Needs::Puzzle::open_tour,
         "except for open tours");
}

void check_model(const Model& model, Needs needs) {
  const Model meaningful = meaningful_part(model, needs);
  if (model.placement() != meaningful.placement())
    refuse(Column::model, "independent placement has no meaning for this quantity; leave it out");
  if (model.own_cell() != meaningful.own_cell())
    refuse(Column::model, "ignoring the own cell has no meaning for this quantity; leave it out");
}

/// A limit takes the counts' formulas whole, so their readings are compared on a run of large sides.
void check_growing_counts(const Question& question, const Context& context) {
  constexpr int first_side = 1000;
  constexpr int sides = 24;
  for (int n = first_side; n < first_side + sides && (question.coin || !question.army.empty()); ++n) {
    const Bindings bindings{{"k", question.k}, {"n", n}};
    if (question.coin)
      in_column(Column::model, [&] { question.coin->check_readings_agree(bindings, context); });
    for (const ArmyPart& part : question.army)
      in_column(Column::piece, [&] { part.count.check_readings_agree(bindings, context); });
  }
}

Integer army_size(const Question& question, const Context& context) {
  Integer total;
  for (const auto& [piece, count] : question.army) {
    if (count.uses("n") && !question.board->is_cube())
      throw InputError(fmt::format("a count uses n, but the box {} has unequal sides; give a number",
                                   question.board->str()));
    const Integer pieces = count.integer(question.bindings(), context);
    if (pieces < 0)
      throw InputError(
          fmt::format("the count of {} is {}; it must be 0 or more", piece.name(), brief(pieces)));
    total += pieces;
  }
  return total;
}

}  // namespace

Model meaningful_part(Model model, Needs needs) {
  if (needs.board && needs.pieces == Needs::Pieces::unused) model = model.with_placement(Placement::distinct);
  return needs.puzzle == Needs::Puzzle::none ? model : model.with_own_cell(OwnCell::unsafe);
}

void check_lists_fit(const SweepLists& lists, Needs needs) {
  if (lists.pieces.empty()) refuse(Column::piece, "the piece is missing; name one, such as queen");
  check_army_and_coin(lists, needs);
  check_puzzle(lists, needs);
  check_model(lists.model, needs);
  if (needs.board) {
    if (lists.sides.empty()) refuse(Column::n, "the side n is missing; give it, or ask for a limit");
    forbid(Column::shape, !lists.shapes.empty(), "except for a limit");
    forbid(Column::order, lists.order != 0, "except for a limit");
    forbid(Column::n_class, lists.n_class != ResidueClass(), "except for a limit");
    const bool without_p = needs.pieces == Needs::Pieces::unused;
    forbid(Column::p, without_p && lists.counts, "for this quantity");
    forbid(Column::d, without_p && !lists.densities.empty(), "for this quantity");
  } else {
    forbid(Column::n, !lists.sides.empty(), "for a limit");
    forbid(Column::p, lists.counts.has_value(), "for a limit");
  }
  if (lists.any_p && needs.pieces != Needs::Pieces::counted && needs.pieces != Needs::Pieces::optional)
    refuse(Column::p, "only peaceful and dominating placements are counted over any p; give a number");
  forbid(Column::d, lists.any_p && !lists.densities.empty(), "when p is any");
  forbid(Column::cell, !lists.cell.empty() && needs.cells != Needs::Cells::one, "for this quantity");
  forbid(Column::ring, !lists.ring.empty() && needs.cells == Needs::Cells::all, "for this quantity");
  if (needs.cells == Needs::Cells::one && lists.cell.empty() == lists.ring.empty())
    refuse(Column::cell, "this quantity needs either a cell or a ring; give one, as 3 3 5");
}

class Sweep::Points {
 public:
  Points(SweepLists lists, Needs needs, Context context)
      : lists_(std::move(lists)), needs_(needs), context_(std::move(context)) {
    check_lists_fit(lists_, needs_);
    for (const int k : lists_.dimensions.empty() ? std::vector{2} : lists_.dimensions) {
      const std::size_t first = boxes_.size();
      add_boxes(k);
      for (std::size_t density = 0; density < std::max<std::size_t>(lists_.densities.size(), 1); ++density) {
        context_.throw_if_stopped();
        for (std::size_t box = first; box < boxes_.size(); ++box)
          add_counts({.k = k, .density = density, .box = box, .sides_vary = boxes_.size() > first + 1});
      }
    }
  }

  std::size_t size() const { return points_.size() * lists_.pieces.size(); }

  Question at(std::size_t index) const {
    const Point& point = points_[index % points_.size()];
    Question question = without_p(lists_.pieces[index / points_.size()], point);
    if (question.blocking) check_blocking(question.piece, question.k, question.torus, question.model);
    if (!needs_.board) {
      check_growing_counts(question, context_);
      return question;
    }
    in_column(lists_.ring.empty() ? Column::cell : Column::ring, [&] { set_cell(question); });
    in_column(Column::without, [&] {
      for (const std::vector<Expression>& hole : lists_.without)
        question.without.push_back(cell_on_board(hole, question));
    });
    if (!lists_.start.empty())
      question.start = in_column(Column::start, [&] { return cell_on_board(lists_.start, question); });
    if (question.coin) {
      in_column(Column::model, [&] { question.coin_chance(); });
      return question;
    }
    question.p = question.army.empty()
                     ? point.p
                     : in_column(Column::piece, [&] { return army_size(question, context_); });
    if (point.p && point.p != question.p)
      refuse(Column::p, fmt::format("p differs from the army's {} pieces; leave it out", brief(*question.p)));
    in_column(question.density_given && !point.p ? Column::d : Column::p, [&] { settle_p(question); });
    return question;
  }

  std::string label(std::size_t index) const {
    const Point& point = points_[index % points_.size()];
    std::vector<std::string> parts;
    if (lists_.pieces.size() > 1) parts.push_back(lists_.pieces[index / points_.size()].name());
    if (lists_.dimensions.size() > 1) parts.push_back(fmt::format("k = {}", point.k));
    if (lists_.densities.size() > 1) parts.push_back("d = " + lists_.densities[point.density].str());
    if (point.sides_vary && needs_.board) parts.push_back("n = " + board_at(point).str());
    if (point.sides_vary && !needs_.board) parts.push_back("shape = " + shape_name(boxes_[point.box]));
    if (point.p_varies) parts.push_back("p = " + to_text(*point.p));
    return fmt::format("{}", fmt::join(parts, ", "));
  }

 private:
  /// A question but for its piece.
  struct Point {
    int k;
    std::size_t density;
    std::size_t box;
    bool sides_vary;
    bool p_varies = false;
    std::optional<Integer> p = {};
  };

  /// Adds the sides of this k's boards, or the shapes of its limits.
  void add_boxes(int k) {
    const std::string& text = needs_.board ? lists_.sides : lists_.shapes;
    if (text.empty()) {
      boxes_.emplace_back();
      return;
    }
    in_column(needs_.board ? Column::n : Column::shape, [&] {
      for (std::vector<Integer>& sides : parse_sides(text, {{"k", k}}, context_)) {
        if (!needs_.board && (sides.size() == 1 || *std::ranges::min_element(sides) < 1))
          throw InputError("a shape has a whole number of 1 or more for each axis, as 1x2");
        if (sides.size() > 1 && !lists_.dimensions.empty() && std::cmp_not_equal(sides.size(), k))
          throw InputError(fmt::format("the box has {} sides, but k is {}; leave k out", sides.size(), k));
        boxes_.push_back(std::move(sides));
      }
    });
  }

  void add_counts(Point point) {
    if (!lists_.counts) return add(std::move(point));
    const Question question = without_p(lists_.pieces.front(), point);
    std::vector<Integer> counts = in_column(Column::p, [&] {
      if (lists_.counts->uses("n") && !question.board->is_cube())
        throw InputError(
            fmt::format("p uses n, but the box {} has unequal sides; give a number", question.board->str()));
      return lists_.counts->integers(question.bindings(), context_);
    });
    point.p_varies = counts.size() > 1;
    for (Integer& p : counts) {
      point.p = std::move(p);
      add(point);
    }
  }

  void add(Point point) {
    if (size() + lists_.pieces.size() > max_list_values) {
      throw TooLargeError(fmt::format(
          "the lists make more than {} rows; split them, or give a step as in 10..1e6:x10", max_list_values));
    }
    points_.push_back(std::move(point));
  }

  Board board_at(const Point& point) const {
    const std::vector<Integer>& sides = boxes_[point.box];
    const Board board = sides.size() == 1 ? Board::cube(sides.front(), point.k) : Board::box(sides);
    return lists_.torus ? board.as_torus() : board;
  }

  Question without_p(const Piece& piece, const Point& point) const {
    Question question{.piece = piece,
                      .k = point.k,
                      .model = lists_.model,
                      .torus = lists_.torus,
                      .p_given = lists_.counts.has_value(),
                      .any_p = lists_.any_p,
                      .order = lists_.order,
                      .n_class = lists_.n_class,
                      .army = lists_.army,
                      .blocking = lists_.blocking,
                      .coin = lists_.coin};
    question.density_given = !lists_.densities.empty();
    if (question.density_given) question.d = lists_.densities[point.density];
    const std::vector<Integer>& sides = boxes_[point.box];
    if (sides.size() > 1) question.k = checked_dimension(sides.size());
    if (needs_.board) {
      question.board = in_column(Column::n, [&] { return board_at(point); });
    } else {
      question.shape = sides;
    }
    return question;
  }

  void set_cell(Question& question) const {
    if (lists_.cell.empty() && lists_.ring.empty()) return;
    const Bindings bindings = question.bindings();
    for (const Expression& coordinate : lists_.cell)
      question.cell.push_back(coordinate.integer(bindings, context_));
    for (const Expression& distance : lists_.ring)
      question.ring.push_back(distance.integer(bindings, context_));
    if (needs_.cells != Needs::Cells::one) return;
    if (!question.ring.empty())
      question.cell = cell_in_ring(*question.board, std::exchange(question.ring, {}));
    check_cell(*question.board, question.cell);
  }

  Cell cell_on_board(const std::vector<Expression>& coordinates, const Question& question) const {
    Cell cell;
    for (const Expression& x : coordinates) cell.push_back(x.integer(question.bindings(), context_));
    check_cell(*question.board, cell);
    return cell;
  }

  void settle_p(Question& question) const {
    const bool needed = needs_.pieces == Needs::Pieces::placed || needs_.pieces == Needs::Pieces::counted ||
                        (needs_.pieces == Needs::Pieces::optional && question.density_given);
    if (!question.p) {
      if (!needed || question.any_p) return;
      question.p = question.p_at_density();
    } else if (question.density_given && *question.p != question.p_at_density()) {
      throw InputError(fmt::format("p differs from the {} pieces that d gives; leave one of the two out",
                                   brief(question.p_at_density())));
    }
    if (needs_.pieces == Needs::Pieces::placed || (needs_.pieces != Needs::Pieces::unused && *question.p < 0))
      check_piece_count(*question.board, *question.p, question.model);
  }

  SweepLists lists_;
  Needs needs_;
  Context context_;
  /// One side, the sides of a box, or nothing for a limit on cubes.
  std::vector<std::vector<Integer>> boxes_;
  std::vector<Point> points_;
};

Sweep::Sweep(SweepLists lists, Needs needs, const Context& context)
    : points_(std::make_shared<const Points>(std::move(lists), needs, context)) {}

std::size_t Sweep::size() const { return points_->size(); }

Question Sweep::operator[](std::size_t index) const { return points_->at(index); }

std::string Sweep::label(std::size_t index) const { return points_->label(index); }

}  // namespace safesquares
