#include "questions/derivation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "board/checks.hpp"
#include "board/model_rules.hpp"
#include "board/moves.hpp"
#include "formulas/counts.hpp"
#include "formulas/derive.hpp"
#include "formulas/formula_text.hpp"
#include "formulas/least_rows.hpp"
#include "limits/limit_plan.hpp"
#include "questions/sheets/problems.hpp"

namespace safesquares {
namespace {

using formulas::MovingCell;
using formulas::NoFormula;
using formulas::QuasiPolynomial;
using formulas::Quotient;
using formulas::Subject;

/// A formula's degree is about k times p.
constexpr int highest_formula_degree = 1000;
/// A formula's least side is found by trying sides one by one, about as many as a coordinate's constant.
constexpr int largest_cell_constant = 100'000;

struct FormulaJob {
  Subject subject;
  MovingCell cell;
  Context context;
};

Plan<Quotient> as_quotient(Plan<QuasiPolynomial> plan) {
  return then(std::move(plan), [](QuasiPolynomial count) { return Quotient{std::move(count)}; });
}

Plan<Quotient> per_cell(Plan<Quotient> plan, const FormulaJob& job) {
  return then(std::move(plan), [cells = job.subject.cells()](Quotient count) {
    count.divisors.push_back(cells);
    return count;
  });
}

Plan<Quotient> safe_cells(const FormulaJob& job) { return plan_mean_count(job.subject, job.context); }

Plan<Quotient> covered_cells(const FormulaJob& job) {
  return then(safe_cells(job),
              [cells = job.subject.cells()](Quotient safe) { return complement(std::move(safe), cells); });
}

Plan<Quotient> variance_of_cells(const FormulaJob& job) {
  return plan_variance_count(job.subject, job.context);
}

Plan<Quotient> census_moment(const FormulaJob& job, int power) {
  return then(plan_moments(job.subject, power, job.context),
              [](std::vector<QuasiPolynomial> moments) { return Quotient{std::move(moments.back())}; });
}

/// Of cell ceil(n/2) on each axis, or else of cell 1.
Plan<Quotient> attackers_on_diagonal(const FormulaJob& job, bool centre) {
  const auto at = [k = static_cast<std::size_t>(job.subject.k), centre](const Integer& n) {
    return Cell(k, centre ? Integer((n + 1) / 2) : Integer(1));
  };
  return as_quotient(plan_cell_attackers(job.subject, {{.period = centre ? 2 : 1}, at}, job.context));
}

using FormulaRule = Plan<Quotient> (*)(const FormulaJob&);

FormulaRule formula_rule(const Quantity& quantity) {
  using Job = const FormulaJob&;
  static const std::map<std::string_view, FormulaRule> rules{
      {"attackers",
       [](Job job) { return as_quotient(plan_cell_attackers(job.subject, job.cell, job.context)); }},
      {"attackers-centre", [](Job job) { return attackers_on_diagonal(job, true); }},
      {"attackers-corner", [](Job job) { return attackers_on_diagonal(job, false); }},
      {"attackers-max", [](Job job) { return as_quotient(plan_most_attackers(job.subject, job.context)); }},
      {"attackers-min", [](Job job) { return as_quotient(plan_fewest_attackers(job.subject, job.context)); }},
      {"attackers-total", [](Job job) { return census_moment(job, 1); }},
      {"cells", [](Job job) { return census_moment(job, 0); }},
      {"cell-safe", [](Job job) { return plan_cell_safe(job.subject, job.cell, job.context); }},
      {"mean", [](Job job) { return per_cell(safe_cells(job), job); }},
      {"mean-count", safe_cells},
      {"mean-covered", [](Job job) { return per_cell(covered_cells(job), job); }},
      {"mean-covered-count", covered_cells},
      {"mean-given-empty", [](Job job) { return plan_mean_given_empty(job.subject, job.context); }},
      {"peaceful", [](Job job) { return plan_peaceful(job.subject, job.context); }},
      {"variance", [](Job job) { return per_cell(per_cell(variance_of_cells(job), job), job); }},
      {"variance-count", variance_of_cells},
  };
  const auto found = rules.find(quantity.name);
  if (found != rules.end()) return found->second;
  throw NoFormula(
      fmt::format("no formula in n is proven for {}; there are some for the attackers, the means, the "
                  "variance and peaceful",
                  quantity.name));
}

/// Widens the path to hold a coordinate, which must be linear on classes of n and stay on the board.
void follow_coordinate(formulas::CellPath& path, const Expression& coordinate, int k,
                       const Context& context) {
  const auto shape = coordinate.shape_in("n", {{"k", k}}, context);
  if (!shape || shape->numerator_degree > 1 || shape->denominator_degree > 0)
    throw NoFormula(fmt::format("the coordinate {} is not linear in n", coordinate.str()));
  const std::size_t period = formulas::checked_period(shape->period);
  path.period = lcm(path.period, shape->period);
  path.from = std::max(path.from, shape->from);
  for (Integer n = shape->from; n < shape->from + period; ++n) {
    const Integer here = coordinate.integer({{"k", k}, {"n", n}}, context);
    const Rational slope =
        fraction(coordinate.integer({{"k", k}, {"n", n + period}}, context) - here, period);
    const Rational offset = here - slope * n;
    if (slope < 0 || slope > 1 || (slope == 0 && offset < 1) || (slope == 1 && offset > 0))
      throw InputError(fmt::format("the coordinate {} is off the board for large n", coordinate.str()));
    if (abs(offset) > largest_cell_constant) {
      throw TooLargeError(
          fmt::format("the coordinate {} has a constant over {}", coordinate.str(), largest_cell_constant));
    }
    path.offset = std::max<Integer>(path.offset, ceil_of(abs(offset)));
  }
}

MovingCell moving_cell(const std::vector<Expression>& coordinates, int k, const Context& context) {
  formulas::CellPath path;
  for (const Expression& coordinate : coordinates) follow_coordinate(path, coordinate, k, context);
  path.from = std::max(path.from, path.period * (path.offset + 1));
  return {path, [coordinates, k](const Integer& n) {
            Cell cell;
            for (const Expression& coordinate : coordinates)
              cell.push_back(coordinate.integer({{"k", k}, {"n", n}}));
            return cell;
          }};
}

constexpr const char* no_formula_for_coins = "no formula is proven for pieces that a coin places";

void check_one_kind(const Question& question) {
  if (question.is_mixed()) throw NoFormula("no formula is proven for an army of several kinds");
  if (question.coin) throw NoFormula(no_formula_for_coins);
}

int constant_p(const Quantity& quantity, const Question& question) {
  if (quantity.needs.pieces == Needs::Pieces::unused) return 0;
  if (!question.p || question.any_p) throw NoFormula("a formula needs a constant number of pieces; give p");
  if (*question.p < 0) throw InputError(fmt::format("p is {}; it must be 0 or more", brief(*question.p)));
  if (*question.p * question.k <= highest_formula_degree) return static_cast<int>(*question.p);
  throw TooLargeError(fmt::format("a formula for {} pieces at k = {} would have a degree over {}",
                                  brief(*question.p), question.k, highest_formula_degree));
}

void check_constant_pieces(const SweepLists& lists, Needs needs) {
  const bool placed = needs.pieces == Needs::Pieces::placed || needs.pieces == Needs::Pieces::counted;
  const bool grows =
      (lists.counts && lists.counts->uses("n")) ||
      std::ranges::any_of(lists.army, [](const ArmyPart& part) { return part.count.uses("n"); });
  if (lists.coin) throw NoFormula(no_formula_for_coins);
  if (grows || lists.any_p || (placed && !lists.counts && lists.army.empty()))
    throw NoFormula("a formula needs a constant number of pieces; give p, as 2");
  if (placed && !lists.densities.empty()) throw NoFormula("a formula needs a constant p, not a density");
}

}  // namespace

Sweep sweep_for_formulas(SweepLists lists, Needs needs, const Context& context) {
  if (needs.board) {
    check_constant_pieces(lists, needs);
    if (!lists.ring.empty()) throw NoFormula("no formula is proven for rings");
    // No message may speak of the stand-in, so neither the cell nor p is checked against it.
    lists.sides = "10^18";
    std::ranges::fill(lists.cell, Expression::parse("1"));
    if (needs.pieces == Needs::Pieces::placed) needs.pieces = Needs::Pieces::counted;
  }
  return {std::move(lists), needs, context};
}

Plan<std::vector<FormulaRow>> plan_formula_in_n(const Quantity& quantity, const Question& question,
                                                const std::vector<Expression>& cell, const Context& context) {
  const FormulaRule rule = formula_rule(quantity);
  check_one_kind(question);
  if (question.k > highest_formula_degree)
    throw TooLargeError(
        fmt::format("a formula at k = {} would have a degree over {}", question.k, highest_formula_degree));
  const Subject subject{question.piece, question.k, question.torus, question.model,
                        constant_p(quantity, question)};
  const bool of_cell = quantity.needs.cells == Needs::Cells::one;
  if (of_cell && std::ssize(cell) != question.k)
    throw InputError(fmt::format("{} needs a cell with {} coordinates", quantity.name, question.k));
  if (quantity.name == "peaceful" && shares_cells(question.model.placement()))
    throw InputError(
        "independent placement has no meaning for peaceful pieces, which stand on distinct cells");
  const FormulaJob job{subject, of_cell ? moving_cell(cell, question.k, context) : MovingCell(), context};

  const auto truth = [&quantity, question, subject, at = job.cell.at](const Integer& n,
                                                                      const Context& planning) {
    Question one = question;
    one.board = subject.board(n);
    if (at) check_cell(*one.board, one.cell = at(n));
    if (quantity.needs.pieces == Needs::Pieces::placed) check_piece_count(*one.board, *one.p, one.model);
    return quantity.plan(one, {.exact = true}, planning);
  };
  const Plan<Quotient> plan = rule(job);
  return {plan.method, plan.cost,
          [=](const Context& running) { return formulas::least_rows(plan.run(running), truth, running); }};
}

Plan<polytopes::ExponentialSum> plan_formula_in_d(const Quantity& quantity, const Question& question,
                                                  const Context& context) {
  if (quantity.needs.board)
    throw InputError(fmt::format("{} is no limit, so its formula is in n", quantity.name));
  check_one_kind(question);
  if (!question.army.empty()) throw NoFormula("an army fixes the density; name a piece");
  const LimitOf of = quantity.name == "limit" ? LimitOf::mean : LimitOf::variance;
  const auto plan = plan_limit_in_d(
      {family_of(question), question.piece, question.model, question.order, question.n_class, of}, context);
  if (!plan) throw NoFormula("no closed form in d is known for this limit");
  return *plan;
}

std::optional<Rational> largest_density(const Question& question) {
  // Leapers and kings number dN, and each needs a cell.
  const bool fill_board = !default_p_exponent(moves_of(question.piece, question.k), question.k);
  return fill_board && !shares_cells(question.model.placement()) ? std::optional(Rational(1)) : std::nullopt;
}

const FormulaRow& row_for(const std::vector<FormulaRow>& rows, const Integer& n) {
  return rows[mpz_fdiv_ui(raw(n), rows.size())];
}

std::vector<FormulaRow> formula(std::string_view quantity, const Piece& piece, const FormulaOptions& options,
                                const Model& model, const Context& context) {
  const Quantity& found = find_quantity(quantity);
  if (!found.needs.board) throw InputError("a limit has a formula in d, which formula_in_d gives");
  if (found.needs.cells != Needs::Cells::one && !options.cell.empty())
    throw InputError(fmt::format("a cell has no meaning for {}", found.name));
  if (found.needs.pieces == Needs::Pieces::unused && options.p)
    throw InputError(fmt::format("p has no meaning for {}", found.name));
  std::vector<Expression> cell;
  cell.reserve(options.cell.size());
  for (const Integer& coordinate : options.cell) cell.push_back(Expression::parse(to_text(coordinate)));
  const Question question{.piece = piece,
                          .k = checked_dimension(options.k),
                          .model = model,
                          .torus = options.torus,
                          .p = options.p};
  return execute(plan_formula_in_n(found, question, cell, context), context, "this formula");
}

std::string formula_in_d(std::string_view quantity, const CubeFamily& family, const Piece& piece,
                         const Model& model, const Context& context) {
  const Question question{.piece = piece,
                          .k = family.dimension(),
                          .model = model,
                          .torus = family.is_torus(),
                          .shape = family.shape()};
  return formulas::text_in_d(
      execute(plan_formula_in_d(find_quantity(quantity), question, context), context, "this formula"),
      context);
}

}  // namespace safesquares
