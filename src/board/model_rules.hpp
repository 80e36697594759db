// What the models mean, and their names. Every choice among models is a `switch` without a default, so a new
// model does not compile until each choice has been made for it.
#pragma once

#include <span>
#include <string>
#include <utility>

#include "safesquares/errors.hpp"
#include "safesquares/model.hpp"

namespace safesquares {

/// Ends a function whose `switch` has returned for every enumerator.
[[noreturn]] inline void unknown_enumerator() { throw InternalError("a value is none of its enumerators"); }

/// Whether two pieces may stand on one cell, so that p may exceed N.
inline bool shares_cells(Placement placement) {
  switch (placement) {
    case Placement::distinct:
      return false;
    case Placement::independent:
      return true;
  }
  unknown_enumerator();
}

/// Whether a cell is one of its own attackers.
inline bool attacks_own_cell(OwnCell own_cell) {
  switch (own_cell) {
    case OwnCell::unsafe:
      return true;
    case OwnCell::ignored:
      return false;
  }
  unknown_enumerator();
}

/// The `model` column: "paper", or as "independent+own-cell-ignored+torus".
std::string model_name(const Model& model, bool torus);
/// The model, and whether the board is a torus, from the words of such a name. Throws `InputError`.
std::pair<Model, bool> parse_model(std::span<const std::string> words);

}  // namespace safesquares
