#include "paper/quantities.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

#include "board/attack_table.hpp"
#include "core/text.hpp"
#include "expression/range.hpp"
#include "limits/limit_plan.hpp"
#include "numbers/integers.hpp"
#include "safesquares/census.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/mean.hpp"
#include "safesquares/search.hpp"
#include "safesquares/variance.hpp"

namespace safesquares::paper {
namespace {

/// What a quantity is asked about.
struct Setting {
  Rational variable(std::string_view name, const Rational& otherwise) const {
    const auto found = bindings.find(name);
    return found == bindings.end() ? otherwise : found->second;
  }
  CubeFamily family() const {
    return CubeFamily(static_cast<int>(to_int64(floor_of(variable("k", 2))))).with_density(variable("d", 1));
  }
  Integer n() const { return floor_of(variable("n", 0)); }
  Board board() const { return family().board(n()); }
  Integer p() const { return family().piece_count(piece, n()); }
  AttackTable table() const {
    return {board(), moves_of(piece, family().dimension()), OwnCell::unsafe, context};
  }

  Piece piece;
  /// A cell, two cells, or the rings r_2..r_k.
  std::vector<Integer> at;
  const Bindings& bindings;
  const Context& context;
};

/// Of all cells, or of those in the rings that the setting names.
Census census_within(const Setting& setting) {
  if (setting.at.empty()) return census(setting.board(), setting.piece, {}, setting.context);
  Census rows;
  for (const RingRow& row : census_by_ring(setting.board(), setting.piece, {}, setting.context)) {
    if (std::ranges::equal(std::span(row.ring).subspan(1), setting.at))
      rows.push_back({row.attackers, row.cells});
  }
  if (rows.empty()) throw InputError("the board has no such rings");
  std::ranges::sort(rows, {}, &CensusRow::attackers);
  return rows;
}

Rational cells_within(const Setting& setting) {
  Integer cells;
  for (const CensusRow& row : census_within(setting)) cells += row.cells;
  return cells;
}

Rational attackers_total(const Setting& setting) {
  Integer total;
  for (const CensusRow& row : census_within(setting)) total += row.attackers * row.cells;
  return total;
}

Rational attackers_at(const Setting& setting, const Cell& cell) {
  return attackers(setting.board(), setting.piece, cell, {}, setting.context);
}

Rational cell_variances(const Setting& setting) {
  const Board board = setting.board();
  const Grid grid(board);
  Rational total;
  for (std::int64_t cell = 0; cell < grid.size(); ++cell) {
    const Rational safe =
        safe_probability(board, setting.piece, grid.cell_at(cell), setting.p(), {}, setting.context);
    total += safe * (1 - safe);
  }
  return total;
}

/// The numbers of the two cells that the setting names.
std::array<std::int64_t, 2> pair_in(const Grid& grid, const Setting& setting) {
  const auto off_board = [&](const Integer& x) { return x < 1 || x > setting.n(); };
  if (setting.at.size() != 2 * grid.dimension() || std::ranges::any_of(setting.at, off_board)) {
    throw InputError("the quantity needs two cells of the board");
  }
  Point both;
  for (const Integer& x : setting.at) both.push_back(to_int64(x) - 1);
  return {grid.index_of(std::span(both).first(grid.dimension())),
          grid.index_of(std::span(both).last(grid.dimension()))};
}

Rational pair_attacks(const Setting& setting) {
  const AttackTable table = setting.table();
  const auto [from, to] = pair_in(table.grid(), setting);
  return table.attacks(table.grid().point_at(from), table.grid().point_at(to)) ? 1 : 0;
}

Rational pair_attackers(const Setting& setting) {
  const AttackTable table = setting.table();
  const auto [first, second] = pair_in(table.grid(), setting);
  std::vector<std::int64_t> either;
  std::ranges::set_union(table.attacked_from(first), table.attacked_from(second), std::back_inserter(either));
  return either.size();
}

/// The share of all placements, taken one by one, that attack neither cell.
Rational pair_safe(const Setting& setting) {
  const AttackTable table = setting.table();
  std::vector<bool> harmful(table.grid().size());
  for (const std::int64_t cell : pair_in(table.grid(), setting)) {
    for (const std::int64_t attacker : table.attacked_from(cell)) harmful[attacker] = true;
  }
  std::vector<bool> occupied(harmful.size());
  std::fill_n(occupied.begin(), std::min<std::size_t>(to_int64(setting.p()), occupied.size()), true);
  std::int64_t placements = 0;
  std::int64_t harmless = 0;
  do {
    setting.context.throw_if_stopped();
    ++placements;
    if (std::ranges::equal(occupied, harmful, [](bool piece, bool harm) { return !(piece && harm); }))
      ++harmless;
  } while (std::prev_permutation(occupied.begin(), occupied.end()));
  return fraction(harmless, placements);
}

/// The absolute displacements that the piece reaches, and that lead to the other colour.
Rational colour_changes(const Setting& setting) {
  const AttackTable table = setting.table();
  return std::ranges::count_if(table.attacked_from(0), [&](std::int64_t cell) {
    const Point step = table.grid().point_at(cell);
    return std::reduce(step.begin(), step.end()) % 2 != 0;
  });
}

Number limit_of(const Setting& setting) {
  constexpr int first_digits = 6;
  LimitValue value =
      plan_limit_value({setting.family(), setting.piece}, first_digits, setting.context).run(setting.context);
  return value.exact ? to_number(*std::move(value.exact)) : Number(std::move(value.real));
}

struct BoardQuantity {
  std::string_view name;
  Rational (*value)(const Setting&);
};

constexpr auto board_quantities = std::to_array<BoardQuantity>({
    {"mean", [](const Setting& s) { return mean(s.board(), s.piece, s.p(), {}, s.context); }},
    {"variance", [](const Setting& s) { return variance(s.board(), s.piece, s.p(), {}, s.context); }},
    {"cell-safe",
     [](const Setting& s) { return safe_probability(s.board(), s.piece, s.at, s.p(), {}, s.context); }},
    {"attackers", [](const Setting& s) { return attackers_at(s, s.at); }},
    {"attackers-centre", [](const Setting& s) { return attackers_at(s, s.board().centre()); }},
    {"attackers-corner", [](const Setting& s) { return attackers_at(s, Cell(s.family().dimension(), 1)); }},
    {"attackers-min", [](const Setting& s) { return Rational(census_within(s).front().attackers); }},
    {"attackers-max", [](const Setting& s) { return Rational(census_within(s).back().attackers); }},
    {"attackers-total", attackers_total},
    {"cells", cells_within},
    {"cell-variances", cell_variances},
    {"attacks", pair_attacks},
    {"pair-attackers", pair_attackers},
    {"pair-safe", pair_safe},
    {"colour-changes", colour_changes},
    {"dominating",
     [](const Setting& s) {
       return Rational(search_dominating(s.board(), s.piece, {}, s.context).p.value());
     }},
});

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
  const Setting setting{.piece = Piece::parse(piece.empty() ? instance.piece : piece),
                        .at = at.empty() ? Cell() : ValueList::parse(at).integers(instance.bindings, context),
                        .bindings = instance.bindings,
                        .context = context};
  if (quantity == "limit") return limit_of(setting);
  const auto* found = std::ranges::find(board_quantities, quantity, &BoardQuantity::name);
  if (found == board_quantities.end()) throw InputError(in_quotes(quantity) + " is no quantity");
  return found->value(setting);
}

}  // namespace safesquares::paper
