#include "app/queries/value_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "app/output/diagram.hpp"
#include "base/integers.hpp"
#include "base/text.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "census/census_plan.hpp"
#include "limits/limit_bounds.hpp"
#include "questions/claims/limit_claims.hpp"
#include "questions/rival_plans.hpp"

namespace safesquares {
namespace {

/// Lowers the default digits to those in reach, and returns a note that says so.
std::string fit_digits_to_reach(ValueStyle& style, const Quantity& quantity, const Question& question) {
  if (style.digits_given || !quantity.reach) return {};
  const DigitLimits reach = quantity.reach(question);
  if (reach.default_digits == 0 || reach.default_digits >= style.digits) return {};
  const int usual = std::exchange(style.digits, reach.default_digits);
  return fmt::format(
      "{} digits are out of reach for the {} of {}, so {} are given; --digits can ask for up to {}", usual,
      quantity.name, question.str(), style.digits, *reach.max_digits);
}

/// A heat map's records carry their board, and their values colour it.
std::shared_ptr<const Diagram> heat_map_of(const Question& question) {
  return std::make_shared<const Diagram>(Diagram{Diagram::Kind::heat_map, Grid(*question.board)});
}

/// Visits the cells that are not removed, in lexicographic order, and heeds a stop request.
void for_each_cell(const Board& board, const Context& context,
                   const std::function<void(const Cell&)>& visit) {
  Cell cell(board.sides().size(), 1);
  for (std::size_t axis = cell.size(); axis > 0;) {
    context.throw_if_stopped();
    if (!std::ranges::binary_search(board.holes(), cell)) visit(cell);
    for (axis = cell.size(); axis > 0 && ++cell[axis - 1] > board.sides()[axis - 1]; --axis)
      cell[axis - 1] = 1;
  }
}

claims::ClaimedValue read_expected_value(const Arguments& arguments, const Context& context) {
  auto value = claims::ClaimedValue::parse(arguments.text("expect"));
  Bindings variables{{"k", 0}, {"d", 0}};
  if (arguments.has("n")) variables.insert({{"n", 0}, {"p", 0}});
  value.expression.check_variables(variables);
  const bool constant = std::ranges::none_of(
      variables, [&](const auto& variable) { return value.expression.uses(variable.first); });
  if (constant && !value.approximation && !value.expression.written_fraction())
    value.expression.evaluate({}, context);
  return value;
}

/// States the row's question as a claims file would.
std::string describe_row(const Record& record) {
  const Question& question = record.answer->question;
  claims::ByColumn<std::string> fields;
  for (const claims::Column column : claims::question_columns) fields[column] = record[name_of(column)].str();
  if (question.board) fields[claims::Column::d].clear();
  return claims::describe(record.answer->quantity->name, question.piece_name(), fields);
}

}  // namespace

ValueStyle::ValueStyle(const Arguments& arguments)
    : digits(arguments.digits()),
      digits_given(arguments.has("digits")),
      exact(!arguments.has("decimal-only") && arguments.wants("exact")),
      decimal(arguments.wants("decimal")),
      judged(arguments.has("expect")) {}

void set_answer(Record& record, const Answer& answer, const ValueStyle& style, const Context& context) {
  const Value& value = answer.value.value();
  record.set("quantity", Field::text(answer.quantity->name));
  if (style.exact && value.fraction()) record.set("exact", Field::fraction(*value.fraction(), context));
  if (style.exact && value.form()) record.set("exact", Field::closed_form(*value.form()));
  if (style.decimal) record.set("decimal", Field::decimal(value.decimal(style.digits, context)));
  if (style.bounds) set_bounds(record, round_outward(value, style.digits, context));
  if (style.judged) record.answer = std::make_shared<const Answer>(answer);
}

void set_bounds(Record& record, const LimitBounds& bounds) {
  record.set("lower", claims::bound_field(bounds.lower)).set("upper", claims::bound_field(bounds.upper));
}

Job value_job(const Quantity& quantity, const Question& question, ValueStyle style, const Context& context,
              ExtendRow extend) {
  const std::string note = fit_digits_to_reach(style, quantity, question);
  Plan<Value> plan = plan_value(quantity, question, {style.exact, style.digits, style.decimal}, context);
  return {plan.cost + rounding_cost(style.digits), fmt::format("the {} of {}", quantity.name, question.str()),
          [=, &quantity, run = std::move(plan.run), extend = std::move(extend)](const Context& running,
                                                                                Output& output) {
            const Answer answer{&quantity, question, run(running)};
            Record record = labels_of(question);
            set_answer(record, answer, style, running);
            if (extend) extend(record, *answer.value, running, output);
            if (!note.empty()) output.note(note);
            output.add(std::move(record));
          }};
}

Query value_query(const Quantity& quantity, const ParameterGrid& parameters, const Arguments& arguments,
                  const Context& context) {
  return resumable_query(parameters,
                         [&quantity, style = ValueStyle(arguments), context](const Question& question) {
                           return value_job(quantity, question, style, context);
                         });
}

Cost rounding_cost(int digits) { return {300 * seconds_per::word_operation * digits, 8.0 * digits}; }

CellRows::CellRows(const Arguments& arguments) {
  const std::string_view by = arguments.choice("by", {"ring", "cell"});
  by_ring_ = by == "ring";
  by_cell_ = by == "cell";
  one_cell_ = arguments.has("cell");
  heat_map_ = by_cell_ && arguments.drawn();
  if (one_cell_) arguments.refuse("by", "with --cell");
}

std::vector<std::string_view> CellRows::columns_after(std::vector<std::string_view> labels) const {
  labels.insert(labels.end(), {by_ring_ ? "ring" : "cell", "attackers"});
  if (by_ring_) labels.emplace_back("cells");
  return labels;
}

Resumable CellRows::resumable(const ParameterGrid& parameters) const {
  if (one_cell_) return {parameters};
  Resumable rows{parameters, by_cell_ ? "" : "cells",
                 [](const Question& question) { return question.board->cell_count(); }};
  if (heat_map_)
    rows.restore_diagram = [](Record& record, const Question& question) {
      record.diagram = heat_map_of(question);
    };
  return rows;
}

Job CellRows::plan(const Question& question, const Context& context, Cost each, Extend extend) const {
  const Problem problem = question.problem();
  const auto add = [extend = std::move(extend)](Record record, const Cell& cell, const Integer& attackers,
                                                const Context& running, Output& output) {
    record.set("attackers", Field::integer(attackers));
    if (extend) extend(record, cell, attackers, running);
    output.add(std::move(record));
  };
  if (one_cell_) {
    const auto count = plan_attackers(problem, question.cell, context);
    return {count.cost + each, "one cell of " + question.str(), [=](const Context& running, Output& output) {
              add(labels_of(question), question.cell, count.run(running), running, output);
            }};
  }
  Job job{{}, fmt::format("a row for each {} of {}", by_ring_ ? "ring" : "cell", question.str()), {}};
  if (by_ring_) {
    const auto rings = plan_census_by_ring(problem, context);
    job.cost = rings.cost;
    job.run = [=](const Context& running, Output& output) {
      const Record labels = labels_of(question);
      for (const RingRow& row : rings.run(running)) {
        running.throw_if_stopped();
        add(Record(labels).set("ring", coordinates_field(row.ring)).set("cells", Field::integer(row.cells)),
            cell_in_ring(problem.board, row.ring), row.attackers, running, output);
      }
    };
  } else {
    const auto map = plan_attacker_map(problem, context);
    job.cost = map.cost;
    job.run = [=, heat_map = heat_map_](const Context& running, Output& output) {
      Record labels = labels_of(question);
      if (heat_map) labels.diagram = heat_map_of(question);
      const AttackerMap attackers_of = map.run(running);
      for_each_cell(problem.board, running, [&](const Cell& cell) {
        add(Record(labels).set("cell", coordinates_field(cell)), cell, attackers_of(cell), running, output);
      });
    };
  }
  job.rows = approximate(by_ring_ ? count_rings(problem.board) : problem.board.cell_count());
  job.cost = job.cost + cost_of_rows(job.rows, question) + Cost{job.rows * each.seconds, each.bytes};
  return job;
}

Cost cost_of_rows(double rows, const Question& question) {
  const double digits = static_cast<double>(bit_length(question.board->cell_count())) / 3;
  const double seconds_per_row =
      (30 + question.k) * seconds_per::allocation + digits * seconds_per::random_access;
  const double bytes_per_row = 1000 + 2 * question.k + 4 * digits;
  return {rows * seconds_per_row, std::min(rows, static_cast<double>(max_waiting_rows)) * bytes_per_row};
}

RowJudge read_expectation(const Arguments& arguments, const Context& context) {
  const std::vector claimed{reading("expect", [&] { return read_expected_value(arguments, context); })};
  const claims::JudgeOptions options{.tolerance = read_tolerance(arguments)};
  return [=, quoted = in_quotes(trim(arguments.text("expect")))](const Record& record, const Context& running,
                                                                 Output& output) {
    const Answer& answer = *record.answer;
    const claims::Judgement judgement = reading("expect", [&] {
      if (!answer.value) return judge_limit(claimed, *answer.quantity, answer.question, options, running);
      return judge_answer(claimed, *answer.quantity, answer.question, *answer.value, options, running);
    });
    if (judgement.verdict == ClaimVerdict::holds) return;
    const std::string hint = hint_for(judgement);
    output.note(fmt::format("{} {}: the {} is {}{}", quoted,
                            judgement.verdict == ClaimVerdict::fails ? "fails" : "is undecided",
                            describe_row(record), judgement.computed(), hint.empty() ? "" : "; " + hint));
    output.report(outcome_of(judgement.verdict));
  };
}

Rational read_tolerance(const Arguments& arguments) {
  Rational tolerance = arguments.rational("tolerance").value_or(0);
  reading("tolerance", [&] { claims::check_tolerance(tolerance); });
  return tolerance;
}

Outcome outcome_of(ClaimVerdict verdict) {
  if (verdict <= ClaimVerdict::holds) return Outcome::done;
  return verdict == ClaimVerdict::fails ? Outcome::failed : Outcome::undecided;
}

std::string hint_for(const claims::Judgement& judgement) {
  if (judgement.mistakes_k_for_n)
    return "k is the dimension, and the side is n, with which this case would hold";
  if (!judgement.close_digits) return {};
  return fmt::format("if it is a floating-point result, this case holds with --tolerance 1e-{}",
                     *judgement.close_digits);
}

}  // namespace safesquares
