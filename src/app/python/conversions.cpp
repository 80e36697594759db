#include "app/python/conversions.hpp"

#include <string>

#include "base/integers.hpp"

namespace safesquares::python {
namespace {

Decimal to_native_decimal(py::handle value) {
  if (!value.attr("is_finite")().cast<bool>()) throw py::value_error("a table holds only finite decimals");
  const py::tuple parts = value.attr("as_tuple")();
  std::string digits;
  for (const py::handle digit : parts[1]) digits += static_cast<char>('0' + digit.cast<int>());
  if (digits == "0") return {};
  const std::int64_t exponent = parts[2].cast<std::int64_t>() + std::ssize(digits) - 1;
  return {parts[0].cast<int>() != 0, std::move(digits), exponent};
}

}  // namespace

py::str to_python(std::string_view text) {
  PyObject* const decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (!decoded) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

py::object to_python(const Integer& value) {
  if (const auto small = as_int64(value)) return py::int_(*small);
  std::string bytes((bit_length(value) + 7) / 8, '\0');
  mpz_export(bytes.data(), nullptr, -1, 1, 0, 0, raw(value));
  const py::object magnitude = py::type::of(py::int_()).attr("from_bytes")(py::bytes(bytes), "little");
  return value < 0 ? -magnitude : magnitude;
}

Integer to_integer(py::handle value) {
  int overflow = 0;
  const std::int64_t small = PyLong_AsLongLongAndOverflow(value.ptr(), &overflow);
  if (PyErr_Occurred()) throw py::error_already_set();
  if (overflow == 0) return small;
  const std::size_t length = (value.attr("bit_length")().cast<std::size_t>() + 7) / 8;
  const py::bytes bytes = value.attr("__abs__")().attr("to_bytes")(length, "little");
  Integer magnitude;
  mpz_import(raw(magnitude), length, -1, 1, 0, 0, PyBytes_AsString(bytes.ptr()));
  return overflow < 0 ? -magnitude : magnitude;
}

Rational to_rational(py::handle fraction) {
  return coprime_fraction(to_integer(fraction.attr("numerator")), to_integer(fraction.attr("denominator")));
}

ClosedForm to_closed_form(py::handle form) {
  std::vector<ClosedForm::Term> terms;
  for (const py::handle term : form.attr("terms"))
    terms.push_back({to_rational(term.attr("coefficient")), to_rational(term.attr("exponent"))});
  return ClosedForm(std::move(terms));
}

Values::Values()
    : coprime_fraction_(py::module_::import("safesquares._values").attr("coprime_fraction")),
      fraction_(py::module_::import("fractions").attr("Fraction")),
      decimal_(py::module_::import("decimal").attr("Decimal")),
      echo_(py::module_::import("safesquares._values").attr("Echo")),
      formula_(py::module_::import("safesquares._values").attr("FormulaText")),
      closed_form_(py::module_::import("safesquares._closed_form").attr("ClosedForm")) {}

py::object Values::from(const Rational& value) const {
  return coprime_fraction_(to_python(numerator(value)), to_python(denominator(value)));
}

py::object Values::from(const Decimal& value) const { return decimal_(value.str()); }

py::object Values::from(const Field& field) const {
  switch (field.kind()) {
    case Field::Kind::empty:
      return py::none();
    case Field::Kind::integer:
      return to_python(numerator(*field.rational()));
    case Field::Kind::fraction:
      return from(*field.rational());
    case Field::Kind::decimal:
      return from(*field.rounded());
    case Field::Kind::closed_form: {
      py::list terms;
      for (const auto& [coefficient, exponent] : field.form()->terms())
        terms.append(py::make_tuple(from(coefficient), from(exponent)));
      return closed_form_(terms);
    }
    case Field::Kind::echo:
      return echo_(to_python(std::string_view(field.str())));
    case Field::Kind::text:
      if (field.is_formula()) return formula_(to_python(std::string_view(field.str())));
      break;
  }
  return to_python(std::string_view(field.str()));
}

Field Values::to_field(py::handle value) const {
  if (value.is_none()) return {};
  if (py::isinstance<py::int_>(value)) return Field::integer(to_integer(value));
  if (py::isinstance(value, echo_)) return Field::echo(value.cast<std::string>());
  if (py::isinstance(value, formula_)) return Field::formula(value.cast<std::string>());
  if (py::isinstance<py::str>(value)) return Field::text(value.cast<std::string>());
  if (py::isinstance(value, decimal_)) return Field::decimal(to_native_decimal(value));
  if (py::isinstance(value, fraction_)) return Field::fraction(to_rational(value));
  if (py::isinstance(value, closed_form_)) return Field::closed_form(to_closed_form(value));
  throw py::type_error("a table cannot hold a " + py::type::of(value).attr("__name__").cast<std::string>());
}

}  // namespace safesquares::python
