#include "questions/armies.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "board/model_rules.hpp"
#include "language/asymptotic.hpp"
#include "language/formula_limit.hpp"
#include "limits/army_limit.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

using asymptotics::Asymptotic;

constexpr const char* coin_range = "a coin's chance is from 0 to 1";

/// The cells of the board, over n^k.
Integer volume_of(const Question& question) {
  Integer volume = 1;
  for (const Integer& side : question.shape) volume *= side;
  return volume;
}

/// How a kind's count grows with n.
class Growth {
 public:
  Growth(std::string count, const Question& question)
      : count_(std::move(count)),
        k_(question.k),
        volume_(volume_of(question)),
        terms_(asymptotics::formula_growth(count_, {{"k", k_}})) {
    if (terms_.ends_negative()) {
      throw InputError(question.coin
                           ? coin_range
                           : fmt::format("the count {} is negative for large n", in_quotes(count_)));
    }
  }

  const Asymptotic& terms() const { return terms_; }

  /// The limit of the count over n^exponent; empty if it is infinite.
  std::optional<Rational> over_power(int exponent) const {
    const std::optional<ClosedForm> limit = (terms_ * Asymptotic::side().power(-exponent)).limit();
    if (!limit) return std::nullopt;
    const Value value(*limit);
    if (value.fraction() == nullptr)
      throw InputError(fmt::format("{} must grow as a fraction times a power of n", in_quotes(count_)));
    return *value.fraction();
  }

  std::optional<Rational> per_line() const {
    const std::optional<Rational> limit = over_power(k_ - 1);
    return limit ? std::optional<Rational>(*limit / volume_) : std::nullopt;
  }

  Rational per_cell() const {
    if (const std::optional<Rational> limit = over_power(k_)) return *limit / volume_;
    throw InputError(fmt::format("{} grows faster than the board", in_quotes(count_)));
  }

  /// The density d that gives the piece this count; empty if it is infinite.
  std::optional<Rational> density_of(const Piece& piece) const {
    const Moves moves = moves_of(piece, k_);
    if (moves.has_planes()) return over_power(1);
    return !moves.has(PartKind::rider) ? per_cell() : per_line();
  }

 private:
  std::string count_;
  int k_;
  Integer volume_;
  Asymptotic terms_;
};

void check_room_for(const Asymptotic& pieces, const Question& question) {
  const Asymptotic cells = Asymptotic(volume_of(question)) * Asymptotic::side().power(question.k);
  if ((cells - pieces).ends_negative() && !shares_cells(question.model.placement()))
    throw InputError(question.coin ? coin_range : "the army outgrows the board");
}

/// The limit for one kind alone, at its density.
Plan<Value> plan_lone_limit(Question question, const Piece& piece, const Growth& growth, Want want,
                            const Context& context) {
  const std::optional<Rational> density = growth.density_of(piece);
  if (!density) return {"known", {}, [](const Context&) { return Value(); }};
  question.army.clear();
  question.coin.reset();
  question.piece = piece;
  question.d = *density;
  question.density_given = true;
  return find_quantity("limit").plan(question, want, context);
}

/// Such a kind leaves every cell the same chance in the limit, so it only adds a factor.
bool attacks_evenly(const Moves& moves, bool torus) {
  return !moves.has(PartKind::rider) && !moves.has(PartKind::diagonal_planes)
             ? moves.has(PartKind::axis_planes)
             : torus;
}

Plan<Value> plan_mixed_limit(const Question& q, const Context& context) {
  std::vector<armies::GrowingKind> kinds;
  std::vector<Plan<Value>> factors;
  Asymptotic pieces;
  for (const auto& [piece, count] : q.army) {
    const Growth growth(count.str(), q);
    const Moves moves = moves_of(piece, q.k);
    pieces = std::move(pieces) + growth.terms();
    const Rational per_cell = growth.per_cell();
    if (attacks_evenly(moves, q.torus)) {
      factors.push_back(plan_lone_limit(q, piece, growth, {.exact = true}, context));
      continue;
    }
    if (moves.has_planes())
      throw InputError(
          fmt::format("no closed form is known for the limit of a mixed army with {}", piece.name()));
    kinds.push_back({piece, per_cell, growth.per_line()});
    if (q.blocking && moves.has(PartKind::rider) && !kinds.back().per_line)
      throw InputError("no limit is known for blocked riders that far outnumber the lines of the board");
  }
  check_room_for(pieces, q);
  const auto shape = q.shape.empty() ? std::vector<Integer>(static_cast<std::size_t>(q.k), 1) : q.shape;
  Plan<ClosedForm> plan = armies::plan_limit(shape, kinds, q.model, q.blocking);
  for (const Plan<Value>& factor : factors) plan.cost = plan.cost + factor.cost;
  return {plan.method, plan.cost, [=](const Context& running) {
            ClosedForm product = plan.run(running);
            for (const Plan<Value>& factor : factors)
              product = product * factor.run(running).closed_form().value();
            return Value(product);
          }};
}

}  // namespace

Plan<Value> plan_growing_limit(const Question& question, Want want, const Context& context) {
  if (question.is_mixed()) return plan_mixed_limit(question, context);
  const Growth growth(question.coin
                          ? fmt::format("({})*{}*n^k", question.coin->str(), to_text(volume_of(question)))
                          : question.army.front().count.str(),
                      question);
  check_room_for(growth.terms(), question);
  return plan_lone_limit(question, question.piece, growth, want, context);
}

}  // namespace safesquares
