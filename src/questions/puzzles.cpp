// The catalogue's counts of tours and tilings.
#include "puzzles/tilings.hpp"
#include "puzzles/tours.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

template <bool Open>
Plan<Value> tours_quantity(const Question& q, Accuracy /*accuracy*/, const Context& context) {
  return then(plan_tours({*q.board, q.piece, tour_options(q, Open)}, {.count = true}, context),
              [](const TourAnswer& answer) { return Value(answer.count.tours); });
}

Plan<Value> tilings_quantity(const Question& q, Accuracy /*accuracy*/, const Context& context) {
  return then(plan_tilings(without_cells(*q.board, q.without), *q.tiles, {.count = true}, context),
              [](const TilingAnswer& answer) { return Value(answer.tilings); });
}

}  // namespace

TourOptions tour_options(const Question& question, bool open) {
  return {open, question.start.empty() ? std::nullopt : std::optional(question.start), question.without};
}

std::vector<Quantity> puzzle_quantities() {
  return {{"tours-closed", "closed tours, a tour and its reverse being one", needs::closed_tour,
           tours_quantity<false>},
          {"tours-open", "paths through every cell, a path and its reverse being one", needs::open_tour,
           tours_quantity<true>},
          {"tilings", "tilings by the tiles that are named as the piece", needs::tiling, tilings_quantity}};
}

}  // namespace safesquares
