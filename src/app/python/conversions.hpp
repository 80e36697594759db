// Values between C++ and Python. Integers cross as bytes: Python's decimal conversion is quadratic, and
// refuses over 4,300 digits. Everything here needs the GIL.
#pragma once

#include <pybind11/pybind11.h>

#include <string_view>

#include "safesquares/table.hpp"

namespace safesquares::python {

namespace py = pybind11;

/// Bytes that are not UTF-8, as a file name may have, become U+FFFD.
py::str to_python(std::string_view text);
py::object to_python(const Integer& value);
Integer to_integer(py::handle value);
Rational to_rational(py::handle fraction);
ClosedForm to_closed_form(py::handle form);

/// Holds the Python types that fields become.
class Values {
 public:
  Values();

  py::object from(const Rational& value) const;
  py::object from(const Decimal& value) const;
  py::object from(const Field& field) const;
  Field to_field(py::handle value) const;

 private:
  py::object coprime_fraction_;
  py::object fraction_;
  py::object decimal_;
  py::object echo_;
  py::object formula_;
  py::object closed_form_;
};

/// Adds `Sink`, which runs a request and keeps its rows; `write`, which formats rows; and `Diagram`.
void bind_tables(py::module_& module);

}  // namespace safesquares::python
