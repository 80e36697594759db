// Spreads a subject's lists and ranges into single cases.
#include <fmt/core.h>

#include <utility>

#include "board/checks.hpp"
#include "claims/subject.hpp"
#include "numbers/integers.hpp"

namespace safesquares::claims {
namespace {

bool needs_pieces(Quantity quantity) { return quantity < Quantity::limit; }

std::string with_part(std::string label, bool varies, std::string_view name, const std::string& value) {
  if (varies) label += fmt::format("{}{} = {}", label.empty() ? "" : ", ", name, value);
  return label;
}

class CaseWalk {
 public:
  CaseWalk(const Subject& subject, const Context& context, const std::function<bool(const Case&)>& visit)
      : subject_(subject), context_(context), visit_(visit) {}

  bool in_dimension(int k) {
    Case point;
    point.k = k;
    point.bindings["k"] = k;
    point.label = with_part({}, subject_.dimensions.size() > 1, "k", std::to_string(k));
    if (subject_.density || !subject_.counts) point.bindings["d"] = subject_.density.value_or(1);
    if (subject_.quantity == Quantity::limit) return visit(point);
    const auto shapes =
        in_column(Column::n, [&] { return parse_sides(subject_.sides, point.bindings, context_); });
    for (const std::vector<Integer>& sides : shapes) {
      const Board board = in_column(Column::n, [&] { return board_of(sides, k); });
      if (!on_board(point, board, shapes.size() > 1)) return false;
    }
    return true;
  }

 private:
  Board board_of(const std::vector<Integer>& sides, int k) const {
    const Board board = sides.size() == 1 ? Board::cube(sides.front(), k) : Board::box(sides);
    if (!subject_.dimensions.empty() && board.dimension() != k) {
      throw InputError(fmt::format("the box has {} sides, but k is {}; leave k empty", board.dimension(), k));
    }
    return subject_.torus ? board.as_torus() : board;
  }

  bool on_board(Case point, const Board& board, bool varies) {
    point.board = board;
    point.k = board.dimension();
    point.bindings["k"] = point.k;
    if (board.is_cube()) point.bindings["n"] = board.sides().front();
    if (varies) point.label = with_part(point.label, true, "n", board.str());
    point.cell = in_column(subject_.by_ring ? Column::ring : Column::cell, [&] { return cell_of(point); });
    const std::vector<Integer> counts = in_column(Column::p, [&] { return counts_of(point); });
    if (counts.empty()) return visit(point);
    const std::string label = point.label;
    for (const Integer& p : counts) {
      if (needs_pieces(subject_.quantity)) {
        in_column(subject_.density ? Column::d : Column::p,
                  [&] { check_piece_count(board, p, subject_.model); });
      }
      point.p = p;
      point.bindings["p"] = p;
      if (counts.size() > 1) point.label = with_part(label, true, "p", to_text(p));
      if (!visit(point)) return false;
    }
    return true;
  }

  Cell cell_of(const Case& point) const {
    if (subject_.quantity == Quantity::attackers_centre) return point.board->centre();
    Cell cell;
    if (subject_.quantity == Quantity::attackers_corner) cell.assign(point.board->sides().size(), 1);
    if (subject_.quantity != Quantity::attackers && subject_.quantity != Quantity::cell_safe) return cell;
    for (const Expression& coordinate : subject_.coordinates)
      cell.push_back(coordinate.integer(point.bindings, context_));
    if (subject_.by_ring) return cell_in_ring(*point.board, cell);
    check_cell(*point.board, cell);
    return cell;
  }

  /// Empty where the quantity needs no pieces and the row gives none.
  std::vector<Integer> counts_of(const Case& point) const {
    if (!subject_.counts && !needs_pieces(subject_.quantity)) return {};
    if (subject_.counts && !subject_.density) return subject_.counts->integers(point.bindings, context_);
    const std::optional<Integer> usual = subject_.piece->default_p(*point.board);
    if (!usual) {
      throw InputError(fmt::format("{} has no default number of pieces on this board; give p, and no d",
                                   subject_.piece->name()));
    }
    std::vector<Integer> counts{floor_of(subject_.density.value_or(1) * *usual)};
    if (subject_.counts && subject_.counts->integers(point.bindings, context_) != counts) {
      throw InputError(fmt::format("p differs from the {} pieces that d gives; leave one of the two empty",
                                   brief(counts.front())));
    }
    return counts;
  }

  bool visit(const Case& point) {
    context_.throw_if_stopped();
    if (++visited_ > max_list_values) {
      throw TooLargeError(fmt::format("the row has more than {} cases; shorten its ranges", max_list_values));
    }
    return visit_(point);
  }

  const Subject& subject_;
  const Context& context_;
  const std::function<bool(const Case&)>& visit_;
  std::size_t visited_ = 0;
};

}  // namespace

void for_each_case(const Subject& subject, const Context& context,
                   const std::function<bool(const Case&)>& visit) {
  CaseWalk walk(subject, context, visit);
  if (subject.dimensions.empty()) walk.in_dimension(2);
  for (const int k : subject.dimensions) {
    if (!walk.in_dimension(k)) return;
  }
}

}  // namespace safesquares::claims
