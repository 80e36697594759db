// safesquares._native: the requests of the Python package, answered by the library.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "numbers/integers.hpp"
#include "python/conversions.hpp"
#include "python/interruptible.hpp"
#include "python/tables.hpp"
#include "queries/cell_rows.hpp"
#include "queries/registry.hpp"
#include "safesquares/mean.hpp"
#include "safesquares/report.hpp"
#include "safesquares/variance.hpp"
#include "safesquares/version.hpp"

namespace safesquares::python {
namespace {

void raise_as(const char* name, const std::exception& error) {
  PyErr_SetObject(py::module_::import("safesquares._errors").attr(name).ptr(),
                  to_python(std::string_view(error.what())).ptr());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise_as("InputError", error);
  } catch (const TooLargeError& error) {
    raise_as("TooLargeError", error);
  } catch (const IoError& error) {
    raise_as("IoError", error);
  } catch (const Error& error) {
    raise_as("InternalError", error);
  }
}

using Answer = Rational (*)(const Question&, const Arguments&, const Context&);

/// Answers a request of one row as a fraction, which a table would have printed in decimal.
template <Answer answer>
py::object fraction_for(const Request& request) {
  return Values().from(compute_interruptibly([request](const Context& context) {
    const Command command = find_command(request.command());
    const Arguments arguments(request, command);
    return answer(Sweep(arguments)[0], arguments, arguments.applied_to(context));
  }));
}

Rational mean_of(const Question& question, const Arguments& arguments, const Context& context) {
  Rational value = mean(*question.board, question.piece, *question.p, question.model, context);
  if (arguments.has("covered")) value = 1 - value;
  return arguments.has("count") ? value * question.board->cell_count() : value;
}

Rational variance_of(const Question& question, const Arguments& arguments, const Context& context) {
  const Rational value = variance(*question.board, question.piece, *question.p, question.model, context);
  return arguments.has("count") ? value * power(question.board->cell_count(), 2) : value;
}

Rational safe_probability_of(const Question& question, const Arguments& arguments, const Context& context) {
  const Cell cell = *CellRows(arguments).cell_on(*question.board);
  return safe_probability(*question.board, question.piece, cell, *question.p, question.model, context);
}

void bind_requests(py::module_& module) {
  py::class_<Request>(module, "Request")
      .def(py::init<std::string>())
      .def("add_word", [](Request& request, const std::string& word) { request.add_word(word); })
      .def("set", [](Request& request, const std::string& option, const std::string& value) {
        request.set(option, value);
      });
  module.def("is_flag", [](const std::string& command, const std::string& option) {
    return find_option(find_command(command), option).value.empty();
  });
  module.def("mean", fraction_for<mean_of>);
  module.def("variance", fraction_for<variance_of>);
  module.def("safe_probability", fraction_for<safe_probability_of>);
}

void bind_numbers(py::module_& module) {
  module.def("evaluate",
             [](const std::string& text) { return Values().from(Expression::parse(text).rational()); });
  module.def("integer_text", [](py::handle value) { return to_text(to_integer(value)); });
  module.def("field_text", [](py::handle value) { return Values().to_field(value).str(); });
  module.def("closed_form_text", [](py::handle form) { return to_closed_form(form).str(); });
  module.def("closed_form_latex", [](py::handle form) { return to_latex(to_closed_form(form)); });
  module.def("round_closed_form", [](py::handle form, py::handle digits) {
    const ClosedForm value = to_closed_form(form);
    const Command command = find_command("limit");
    const int checked =
        Arguments(Request("limit").set("digits", to_text(to_integer(digits))), command).digits();
    return Values().from(
        compute_interruptibly([=](const Context& context) { return to_decimal(value, checked, context); }));
  });
}

void bind_library(py::module_& module) {
  py::register_local_exception_translator(translate_error);
  module.attr("version") = std::string(version());
  module.attr("default_digits") = default_digits;
  module.def("paper_pieces", [] {
    std::vector<std::string> names;
    for (const Piece& piece : paper_pieces()) names.push_back(piece.name());
    return names;
  });
  bind_requests(module);
  bind_tables(module);
  bind_numbers(module);
}

}  // namespace
}  // namespace safesquares::python

PYBIND11_MODULE(_native, module) { safesquares::python::bind_library(module); }
