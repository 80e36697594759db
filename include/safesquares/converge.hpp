#pragma once

#include <optional>
#include <vector>

#include "safesquares/context.hpp"
#include "safesquares/decimal.hpp"
#include "safesquares/limit.hpp"
#include "safesquares/model.hpp"
#include "safesquares/numbers.hpp"
#include "safesquares/piece.hpp"

namespace safesquares {

/// The mean on one cube, against its limit. Where the limit is known to few digits, it and the errors have
/// only the digits that are proven; where none is known, they and the rate are empty.
struct ConvergenceRow {
  Integer n;
  Integer p;
  Decimal decimal;
  std::optional<Decimal> limit;
  /// The mean minus the limit.
  std::optional<Decimal> error;
  /// n times the error.
  std::optional<Decimal> scaled_error;
  /// An estimate: minus the slope of log |error| against log n, from the row before.
  std::optional<Decimal> rate;
  /// An estimate of the limit, by Richardson's method from this row and earlier ones in its residue class.
  std::optional<Decimal> extrapolated;
};

/// A row for each side, in the order given. With no sides it picks some that are quick and extrapolate well.
std::vector<ConvergenceRow> converge(const CubeFamily& family, const Piece& piece,
                                     const std::vector<Integer>& sides = {}, int digits = default_digits,
                                     const Model& model = {}, const Context& context = {});

/// The same table for p times the variance, in place of the mean.
std::vector<ConvergenceRow> converge_scaled_variance(const CubeFamily& family, const Piece& piece,
                                                     const std::vector<Integer>& sides = {},
                                                     int digits = default_digits, const Model& model = {},
                                                     const Context& context = {});

}  // namespace safesquares
