// Tables between C++ and Python.
#pragma once

#include <pybind11/pybind11.h>

namespace safesquares::python {

/// Adds `Sink`, which runs a request and keeps its rows, and `write`, which formats rows.
void bind_tables(pybind11::module_& module);

}  // namespace safesquares::python
