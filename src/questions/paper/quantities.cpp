// The true values that stand in a statement's square brackets.
#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/attack_table.hpp"
#include "board/board.hpp"
#include "language/range.hpp"
#include "puzzles/cells.hpp"
#include "questions/catalogue.hpp"
#include "questions/claims/comparison.hpp"
#include "questions/derivation.hpp"
#include "questions/paper/statement.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/mean.hpp"
#include "safesquares/tours.hpp"

namespace safesquares::paper {
namespace {

// The quantities that only the paper's proofs use.

AttackTable attack_table(const Question& q, const Context& context) {
  return {*q.board, moves_of(q.piece, q.k), q.model.own_cell(), context};
}

Rational cell_variances(const Question& q, const Context& context) {
  const Grid grid(*q.board);
  Rational total;
  for (const std::int64_t cell : grid.cells()) {
    const Rational safe =
        safe_probability(*q.board, q.piece, grid.cell_at(cell), q.p_at_density(), q.model, context);
    total += safe * (1 - safe);
  }
  return total;
}

/// Returns the numbers of the two cells whose coordinates follow each other in `Question::cell`.
std::array<std::int64_t, 2> pair_in(const Grid& grid, const Question& q) {
  if (q.cell.size() != 2 * grid.dimension()) throw InputError("the quantity needs two cells of the board");
  const auto number_of = [&](const Cell& cell) {
    check_cell(*q.board, cell);
    return grid.index_of(cell);
  };
  const auto middle = q.cell.begin() + q.k;
  return {number_of(Cell(q.cell.begin(), middle)), number_of(Cell(middle, q.cell.end()))};
}

Rational pair_attacks(const Question& q, const Context& context) {
  const AttackTable table = attack_table(q, context);
  const auto [from, to] = pair_in(table.grid(), q);
  return table.attacks(table.grid().point_at(from), table.grid().point_at(to)) ? 1 : 0;
}

std::vector<std::int64_t> attackers_of_pair(const Question& q, const Context& context) {
  const AttackTable table = attack_table(q, context);
  const auto [first, second] = pair_in(table.grid(), q);
  std::vector<std::int64_t> either;
  std::ranges::set_union(table.attackers_of(first), table.attackers_of(second), std::back_inserter(either));
  return either;
}

/// The share of all placements, taken one by one, that attack neither cell.
Rational pair_safe(const Question& q, const Context& context) {
  const std::vector<std::int64_t> attackers = attackers_of_pair(q, context);
  std::vector<bool> occupied(to_int64(q.board->cell_count()));
  std::fill_n(occupied.begin(), std::min<std::size_t>(to_int64(q.p_at_density()), occupied.size()), true);
  std::int64_t placements = 0;
  std::int64_t harmless = 0;
  do {
    context.throw_if_stopped();
    ++placements;
    if (std::ranges::none_of(attackers, [&](std::int64_t cell) -> bool { return occupied[cell]; }))
      ++harmless;
  } while (std::prev_permutation(occupied.begin(), occupied.end()));
  return fraction(harmless, placements);
}

/// Counts the absolute displacements that the piece reaches, and that lead to the other colour. A symmetric
/// piece in the first corner of a box shows them all.
Rational colour_changes(const Question& q, const Context& context) {
  check_supported(q.problem().features(), support::symmetric_pieces | Feature::box, "colour-changes");
  const AttackTable table = attack_table(q, context);
  return std::ranges::count_if(table.attacked_from(0), [&](std::int64_t cell) {
    const Point step = table.grid().point_at(cell);
    return std::reduce(step.begin(), step.end()) % 2 != 0;
  });
}

// The quantities that only the article uses.

/// Whether queens on these ranks, one in each file, stand on the board and leave each other in peace.
bool are_peaceful_queens(const std::vector<int>& ranks) {
  const auto n = static_cast<int>(ranks.size());
  std::vector<bool> taken(5 * ranks.size());
  for (int file = 0; file < n; ++file) {
    const int rank = ranks[file] - 1;
    if (rank < 0 || rank >= n) return false;
    for (const int line : {rank, n + rank + file, 4 * n + rank - file}) {
      if (taken[line]) return false;
      taken[line] = true;
    }
  }
  return true;
}

Rational queens_in_peace(const Question& q, const Context& /*context*/) {
  std::vector<int> ranks(q.cell.size());
  std::ranges::transform(q.cell, ranks.begin(), [](const Integer& rank) { return rank.convert_to<int>(); });
  return ranks.size() == q.board->sides().front() && are_peaceful_queens(ranks) ? 1 : 0;
}

/// The queens take the even ranks and then the odd ones, with a few moved where n is 2 or 3 modulo 6.
Rational staircase_in_peace(const Question& q, const Context& /*context*/) {
  const auto n = q.board->sides().front().convert_to<int>();
  if (n < 4) throw InputError("the construction starts at n = 4");
  std::vector<int> even;
  std::vector<int> odd;
  for (int rank = 1; rank <= n; ++rank) (rank % 2 == 0 ? even : odd).push_back(rank);
  if (n % 6 == 2) {
    std::swap(odd[0], odd[1]);
    std::rotate(odd.begin() + 2, odd.begin() + 3, odd.end());
  } else if (n % 6 == 3) {
    std::rotate(even.begin(), even.begin() + 1, even.end());
    std::rotate(odd.begin(), odd.begin() + 2, odd.end());
  }
  even.insert(even.end(), odd.begin(), odd.end());
  return are_peaceful_queens(even) ? 1 : 0;
}

std::vector<Cell> cells_of_colour(const Question& q, bool dark) {
  const Grid grid(*q.board);
  std::vector<Cell> cells;
  for (const std::int64_t cell : grid.cells()) {
    if (is_dark(grid.cell_at(cell)) == dark) cells.push_back(grid.cell_at(cell));
  }
  return cells;
}

Rational closed_tours(const Question& q, const Context& context) {
  return count_tours(*q.board, q.piece, {}, context).tours;
}

Rational is_tiled(const Question& q, const Context& context) {
  return find_tiling(*q.board, *q.tiles, {}, context) ? 1 : 0;
}

Rational tiled_pairs(const Question& q, const Context& context) {
  const std::vector<Cell> lights = cells_of_colour(q, false);
  Question cut = q;
  Rational tiled;
  for (const Cell& dark : cells_of_colour(q, true)) {
    for (const Cell& light : lights) {
      cut.board = q.board->without({dark, light});
      tiled += is_tiled(cut, context);
    }
  }
  return tiled;
}

/// A quantity that is not in the catalogue. The heads of the data files describe them.
struct OwnQuantity {
  std::string_view name;
  RequiredInputs needs;
  Rational (*value)(const Question&, const Context&);
  /// Whether it is about a piece or tiles, and not about the board alone.
  bool has_piece = true;
};

const OwnQuantity* find_own_quantity(std::string_view name) {
  using Asked = const Question&;
  using Running = const Context&;
  constexpr RequiredInputs at_cells{.pieces = needs::Pieces::unused, .cells = RequiredInputs::Cells::one};
  constexpr RequiredInputs tiles_alone{
      .board = false, .pieces = needs::Pieces::unused, .puzzle = needs::Puzzle::tiling};
  static constexpr auto all = std::to_array<OwnQuantity>({
      {"cell-variances", needs::board, cell_variances},
      {"attacks", at_cells, pair_attacks},
      {"pair-attackers", at_cells,
       [](Asked q, Running context) -> Rational { return attackers_of_pair(q, context).size(); }},
      {"pair-safe", at_cells, pair_safe},
      {"colour-changes", needs::board, colour_changes},
      {"queens-in-peace", at_cells, queens_in_peace, false},
      {"staircase-in-peace", needs::board, staircase_in_peace, false},
      {"tours-counted", needs::board, closed_tours},
      {"tours-tried", needs::board,
       [](Asked q, Running context) { return closed_tours(q, context.with_method("definition")); }},
      {"dark-cells", needs::tiling,
       [](Asked q, Running) -> Rational { return cells_of_colour(q, true).size(); }, false},
      {"light-cells", needs::tiling,
       [](Asked q, Running) -> Rational { return cells_of_colour(q, false).size(); }, false},
      {"tiled", needs::tiling, is_tiled},
      {"tiled-pairs", needs::tiling, tiled_pairs},
      {"tile-shapes", tiles_alone,
       [](Asked q, Running) -> Rational { return free_polyominoes(q.tiles->cells).size(); }},
      {"tiling-classes", needs::tiling,
       [](Asked q, Running context) -> Rational {
         return count_tiling_classes(*q.board, *q.tiles, {}, context);
       }},
      {"squares", needs::board,
       [](Asked q, Running context) -> Rational { return count_rectangles(*q.board, context).squares; },
       false},
      {"rectangles", needs::board,
       [](Asked q, Running context) -> Rational { return count_rectangles(*q.board, context).rectangles; },
       false},
  });
  const auto* const found = std::ranges::find(all, name, &OwnQuantity::name);
  return found != all.end() ? found : nullptr;
}

/// The text in square brackets, cut into its clauses from the last to the first.
struct Bracket {
  explicit Bracket(std::string_view text)
      : at(cut(text, " at ")),
        without(cut(text, " without ")),
        on(cut(text, " on ")),
        of(cut(text, " of ")),
        name(text) {}

  /// Cuts the word and what follows it from the text, and returns what follows.
  static std::string_view cut(std::string_view& text, std::string_view word) {
    const std::size_t start = text.find(word);
    if (start == std::string_view::npos) return {};
    return std::exchange(text, text.substr(0, start)).substr(start + word.size());
  }

  std::string_view at;
  std::string_view without;
  std::string_view on;
  std::string_view of;
  std::string_view name;
};

/// A clause that the quantity cannot use is refused, since ignoring it would check another statement.
Question question_of(const Bracket& bracket, const Instance& instance, RequiredInputs needs, bool has_piece,
                     const Context& context) {
  const Bindings& bindings = instance.bindings;
  const bool has_start = needs.puzzle == needs::Puzzle::open_tour;
  if ((!bracket.of.empty() && !has_piece) || (!bracket.on.empty() && !needs.board) ||
      (!bracket.without.empty() && needs.puzzle == needs::Puzzle::none) ||
      (!bracket.at.empty() && needs.cells == RequiredInputs::Cells::all && !has_start))
    throw InputError("a clause has no meaning for " + in_quotes(bracket.name));

  Question question;
  const std::string_view piece = bracket.of.empty() ? instance.piece : bracket.of;
  if (has_piece && needs.puzzle == needs::Puzzle::tiling) question.tiles = Tiles::parse(piece);
  if (has_piece && !question.tiles) question.piece = Piece::parse(piece);
  if (bindings.contains("k")) question.k = checked_dimension(floor_of(bindings.at("k")));
  question.density_given = bindings.contains("d");
  if (question.density_given) question.d = bindings.at("d");
  if (bindings.contains("p")) question.p = floor_of(bindings.at("p"));
  if (!bracket.on.empty()) {
    const std::vector<std::vector<Integer>> boxes = parse_sides(bracket.on, bindings, context);
    if (boxes.size() != 1) throw InputError(in_quotes(bracket.on) + " is not one board");
    question.board = boxes[0].size() == 1 ? Board::cube(boxes[0][0], question.k) : Board::box(boxes[0]);
    question.k = question.board->dimension();
  } else if (bindings.contains("n")) {
    question.board = Board::cube(floor_of(bindings.at("n")), question.k);
  }
  for (const std::vector<Expression>& hole : parse_cells(bracket.without))
    question.without.push_back(evaluate_cell(hole, bindings, context));
  if (question.board) question.board = question.board->without(question.without);
  Cell& at = has_start                                     ? question.start
             : needs.cells == RequiredInputs::Cells::rings ? question.ring
                                                           : question.cell;
  if (!bracket.at.empty()) at = ValueList::parse(bracket.at).integers(bindings, context);
  return question;
}

}  // namespace

Number measure(std::string_view bracket, const Instance& instance, const Context& context) {
  const Bracket clauses(bracket);
  const OwnQuantity* const own = find_own_quantity(clauses.name);
  const Quantity* const entry = own != nullptr ? nullptr : &find_quantity(clauses.name);
  const RequiredInputs needs = own != nullptr ? own->needs : entry->needs;
  Question question = question_of(clauses, instance, needs, own == nullptr || own->has_piece, context);
  if (needs.board && !question.board) throw InputError(in_quotes(clauses.name) + " needs a side n");
  if (own) return own->value(question, context);

  if (!question.p && needs.always_has_p()) question.p = question.p_at_density();
  constexpr Accuracy accuracy{.exact = true, .digits = shown_digits};
  return claims::as_number(
      execute(entry->plan(question, accuracy, context), context, in_quotes(clauses.name)));
}

std::vector<FormulaRow> measure_for_all_n(std::string_view bracket, const Instance& instance,
                                          const Context& context) {
  const Bracket clauses(bracket);
  if (!clauses.at.empty() || !clauses.without.empty() || !clauses.on.empty()) return {};
  try {
    const Quantity& entry = find_quantity(clauses.name);
    Question question = question_of(clauses, instance, entry.needs, true, context);
    if (!question.p && entry.needs.always_has_p()) question.growing_p = question.growing_p_at_density();
    return execute(plan_formula_in_n(entry, question, {}, context), context, in_quotes(clauses.name));
  } catch (const InputError&) {
    return {};
  }
}

std::optional<Family> family_of_mean(std::string_view bracket, const Instance& instance,
                                     const Context& context) {
  const Bracket clauses(bracket);
  if (clauses.name != "mean" || !clauses.on.empty() || instance.bindings.contains("p")) return std::nullopt;
  const Question question = question_of(clauses, instance, needs::pieces, true, context);
  return Family(family_of(question), question.piece);
}

}  // namespace safesquares::paper
