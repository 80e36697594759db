// What the models mean, and their names. Every choice among models is a `switch` without a default, so a new
// model does not compile until each choice has been made for it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

/// The axes that wrap, as a user names them before the dimension is known.
struct Wrapping {
  /// Reads the axes' numbers, as "1,3" or "1:3". Throws `InputError`.
  static Wrapping parse(std::string_view text);
  static Wrapping of(const std::vector<bool>& wraps);

  bool any() const { return torus || !axes.empty(); }
  /// Gives a flag for each axis. Throws `InputError` for an axis that the board lacks.
  std::vector<bool> in_dimension(int k) const;

  bool torus = false;
  /// They count from 1, and ascend. A torus has none.
  std::vector<int> axes = {};
};

/// The `model` column: "paper", or as "independent+own-cell-ignored+torus" or "wrap:1:3".
std::string model_name(const Model& model, const Wrapping& wrapping);
/// The model and the wrapping, from the words of such a name. Throws `InputError`.
std::pair<Model, Wrapping> parse_model(std::span<const std::string> words);

}  // namespace safesquares
