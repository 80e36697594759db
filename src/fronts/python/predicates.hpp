// Python functions as pieces.
#pragma once

#include <pybind11/pybind11.h>

#include <stop_token>
#include <string>

#include "safesquares/piece.hpp"

namespace safesquares::python {

/// The library's threads call the function. Once `stop` is requested they get `Interrupted` instead.
Piece predicate_piece(const std::string& name, const pybind11::object& function, std::stop_token stop);

/// For Python's `atexit`: a thread that wanted the GIL of a finalized interpreter would abort the process.
void wait_for_predicates();

}  // namespace safesquares::python
