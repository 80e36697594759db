#include "questions/paper/quantities.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/attack_table.hpp"
#include "board/checks.hpp"
#include "language/range.hpp"
#include "questions/catalogue.hpp"
#include "questions/derivation.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/mean.hpp"

namespace safesquares::paper {
namespace {

AttackTable attack_table(const Question& q, const Context& context) {
  return {*q.board, moves_of(q.piece, q.k), q.model.own_cell(), context};
}

Rational cell_variances(const Question& q, const Context& context) {
  const Grid grid(*q.board);
  Rational total;
  for (std::int64_t cell = 0; cell < grid.size(); ++cell) {
    const Rational safe =
        safe_probability(*q.board, q.piece, grid.cell_at(cell), q.p_at_density(), q.model, context);
    total += safe * (1 - safe);
  }
  return total;
}

/// The numbers of the two cells that the question names.
std::array<std::int64_t, 2> pair_in(const Grid& grid, const Question& q) {
  const auto off_board = [&](const Integer& x) { return x < 1 || x > q.board->sides().front(); };
  if (q.cell.size() != 2 * grid.dimension() || std::ranges::any_of(q.cell, off_board)) {
    throw InputError("the quantity needs two cells of the board");
  }
  Point both;
  for (const Integer& x : q.cell) both.push_back(to_int64(x) - 1);
  return {grid.index_of(std::span(both).first(grid.dimension())),
          grid.index_of(std::span(both).last(grid.dimension()))};
}

Rational pair_attacks(const Question& q, const Context& context) {
  const AttackTable table = attack_table(q, context);
  const auto [from, to] = pair_in(table.grid(), q);
  return table.attacks(table.grid().point_at(from), table.grid().point_at(to)) ? 1 : 0;
}

Rational pair_attackers(const Question& q, const Context& context) {
  const AttackTable table = attack_table(q, context);
  const auto [first, second] = pair_in(table.grid(), q);
  std::vector<std::int64_t> either;
  std::ranges::set_union(table.attacked_from(first), table.attacked_from(second), std::back_inserter(either));
  return either.size();
}

/// The share of all placements, taken one by one, that attack neither cell.
Rational pair_safe(const Question& q, const Context& context) {
  const AttackTable table = attack_table(q, context);
  std::vector<bool> harmful(table.grid().size());
  for (const std::int64_t cell : pair_in(table.grid(), q)) {
    for (const std::int64_t attacker : table.attacked_from(cell)) harmful[attacker] = true;
  }
  std::vector<bool> occupied(harmful.size());
  std::fill_n(occupied.begin(), std::min<std::size_t>(to_int64(q.p_at_density()), occupied.size()), true);
  std::int64_t placements = 0;
  std::int64_t harmless = 0;
  do {
    context.throw_if_stopped();
    ++placements;
    if (std::ranges::equal(occupied, harmful, [](bool piece, bool harm) { return !(piece && harm); }))
      ++harmless;
  } while (std::prev_permutation(occupied.begin(), occupied.end()));
  return fraction(harmless, placements);
}

/// The absolute displacements that the piece reaches, and that lead to the other colour.
Rational colour_changes(const Question& q, const Context& context) {
  const AttackTable table = attack_table(q, context);
  return std::ranges::count_if(table.attacked_from(0), [&](std::int64_t cell) {
    const Point step = table.grid().point_at(cell);
    return std::reduce(step.begin(), step.end()) % 2 != 0;
  });
}

/// Quantities that only the paper's proofs use. `Question::cell` holds the coordinates of two cells.
struct ProofQuantity {
  std::string_view name;
  Rational (*value)(const Question&, const Context&);
};

constexpr auto proof_quantities = std::to_array<ProofQuantity>({
    {"cell-variances", cell_variances},
    {"attacks", pair_attacks},
    {"pair-attackers", pair_attackers},
    {"pair-safe", pair_safe},
    {"colour-changes", colour_changes},
});

Question question_of(const Instance& instance, std::string_view piece) {
  const Bindings& bindings = instance.bindings;
  Question question{Piece::parse(piece.empty() ? instance.piece : piece)};
  if (bindings.contains("k")) question.k = checked_dimension(floor_of(bindings.at("k")));
  question.density_given = bindings.contains("d");
  if (question.density_given) question.d = bindings.at("d");
  if (bindings.contains("n")) question.board = Board::cube(floor_of(bindings.at("n")), question.k);
  if (bindings.contains("p")) question.p = floor_of(bindings.at("p"));
  return question;
}

/// Cuts the word and what follows it from the text, and returns what follows.
std::string_view cut_clause(std::string_view& text, std::string_view word) {
  const std::size_t start = text.find(word);
  if (start == std::string_view::npos) return {};
  return std::exchange(text, text.substr(0, start)).substr(start + word.size());
}

}  // namespace

Number measure(std::string_view quantity, const Instance& instance, const Context& context) {
  const std::string_view at = cut_clause(quantity, " at ");
  const std::string_view piece = cut_clause(quantity, " of ");
  Question question = question_of(instance, piece);
  if (!at.empty()) question.cell = ValueList::parse(at).integers(instance.bindings, context);
  const auto* own = std::ranges::find(proof_quantities, quantity, &ProofQuantity::name);
  const Quantity* entry = own == proof_quantities.end() ? &find_quantity(quantity) : nullptr;
  const RequiredInputs needs = entry ? entry->needs : needs::board;
  if (needs.board && !question.board) throw InputError(in_quotes(quantity) + " needs a side n");
  if (!entry) return own->value(question, context);

  if (needs.cells == RequiredInputs::Cells::rings) std::swap(question.cell, question.ring);
  if (!question.p &&
      (needs.pieces == RequiredInputs::Pieces::placed || needs.pieces == RequiredInputs::Pieces::counted))
    question.p = question.p_at_density();
  // An integral gives more digits when a relation asks for them.
  constexpr Want want{.exact = true, .digits = 6};
  const Value value = execute(entry->plan(question, want, context), context, in_quotes(quantity));
  return value.is_exact() ? to_number(*value.closed_form()) : Number(value.real());
}

std::vector<FormulaRow> measure_every_side(std::string_view quantity, const Instance& instance,
                                           const Context& context) {
  if (!cut_clause(quantity, " at ").empty()) return {};
  const std::string_view piece = cut_clause(quantity, " of ");
  try {
    const Quantity& entry = find_quantity(quantity);
    return execute(plan_formula_in_n(entry, question_of(instance, piece), {}, context), context,
                   in_quotes(quantity));
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace safesquares::paper
