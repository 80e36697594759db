// safesquares._native: the requests of the Python package, answered by the library.
#include <fmt/format.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <map>

#include "app/python/conversions.hpp"
#include "app/python/threads.hpp"
#include "app/queries/command.hpp"
#include "app/queries/prepared_table.hpp"
#include "base/integers.hpp"
#include "questions/rival_plans.hpp"
#include "safesquares/report.hpp"
#include "safesquares/version.hpp"

namespace safesquares::python {
namespace {

/// Spells an option as a keyword argument.
std::string as_keyword(const std::string& option, const std::optional<std::string>& value) {
  std::string keyword = option;
  std::ranges::replace(keyword, '-', '_');
  if (!value) return keyword;
  if (option == "decimal-only")
    return "the decimal alone (mean_decimal, variance_decimal, or decimal_only=True in a table)";
  if (option == "columns" && value == "witness")
    return "a witness alone (count=False, or columns='witness' in a table)";
  if (option == "columns" && value->ends_with("lower,upper"))
    return "limit_bounds, or a table with columns='" + *value + "',";
  if (value->empty()) return keyword + "=True";
  return keyword + (parse_integer(*value) ? "=" + *value : "='" + *value + "'");
}

void raise_as(const char* name, std::string_view message) {
  PyErr_SetObject(py::module_::import("safesquares._values").attr(name).ptr(), to_python(message).ptr());
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): pybind11 fixes the signature.
void translate_error(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise_as("InputError", error.what());
  } catch (const Refusal& refusal) {
    raise_as("TooLargeError", refusal.worded(as_keyword));
  } catch (const TooLargeError& error) {
    raise_as("TooLargeError", error.what());
  } catch (const IoError& error) {
    raise_as("IoError", error.what());
  } catch (const Error& error) {
    raise_as("InternalError", error.what());
  }
}

Value exact_value(const Request& request, const Context& unset) {
  const Command command = find_command(request.command());
  const Arguments arguments(request, command);
  const Context context = arguments.applied_to(unset);
  const Quantity& quantity = command.quantity(arguments);
  const Question question = parameter_grid_of(arguments, quantity.needs, context)[0];
  return execute(plan_value(quantity, question, {.exact = true}, context), context,
                 fmt::format("the {} of {}", quantity.name, question.str()));
}

/// A table would also write the fraction in decimal, which takes as long as finding it.
py::object fraction_for(const PythonRequest& request) {
  const Value value = compute_interruptibly(
      [request](const Context& context) {
        try {
          return exact_value(request, context);
        } catch (const Error&) {
          rethrow_for(request, PreparedTable::trial_planner(), context);
        }
      },
      request.caller);
  return Values().from(*value.fraction());
}

/// The piece borrows the function, which is called only while the request is being answered.
void add_predicate(PythonRequest& request, const std::string& name, py::handle function, py::handle reach) {
  const auto reaches = [caller = request.caller, function](std::span<const std::int64_t> step) {
    return caller->ask(function, step);
  };
  request.add_piece(reach.is_none() ? Piece::from_predicate(name, reaches)
                                    : Piece::from_predicate(name, reaches, to_integer(reach)));
}

/// Gives, for each command, what the help calls the value of each of its options.
std::map<std::string_view, std::map<std::string_view, std::string_view>> option_table() {
  std::map<std::string_view, std::map<std::string_view, std::string_view>> table;
  for (const RegisteredCommand& entry : registered_commands()) {
    for (const Option& option : entry.describe().options) table[entry.name][option.name] = option.value;
    for (const Option& option : common_options) table[entry.name][option.name] = option.value;
  }
  return table;
}

/// Gives the full name of a piece, or of each kind of an army.
std::vector<std::string> kinds_of(const std::string& text) {
  if (text.find('=') == std::string::npos) return {Piece::parse(text).name()};
  std::vector<std::string> names;
  for (const ArmyPart& part : parse_army(text)) names.push_back(part.piece.name());
  return names;
}

void bind_requests(py::module_& module) {
  py::class_<PythonRequest>(module, "Request")
      .def(py::init<std::string>())
      .def("add_word", [](PythonRequest& request, const std::string& word) { request.add_word(word); })
      .def("add_piece",
           [](PythonRequest& request, const std::string& name) { request.add_piece(Piece::parse(name)); })
      .def("add_predicate", add_predicate, py::keep_alive<1, 3>())
      .def("set", [](PythonRequest& request, const std::string& option, const std::string& value) {
        request.set(option, value);
      });
  module.def("options", option_table);
  module.def("option_value", [](const std::string& command, const std::string& option) {
    return find_option(find_command(command), option).value;
  });
  module.def("kinds", kinds_of);
  module.def("fraction", fraction_for, DelaysExit());
}

py::object round_closed_form(py::handle form, py::handle digits) {
  const ClosedForm value = to_closed_form(form);
  const Command command = find_command("limit");
  const int checked =
      Arguments(Request("limit").set("digits", to_text(to_integer(digits))), command).digits();
  return Values().from(
      compute_interruptibly([=](const Context& context) { return to_decimal(value, checked, context); }));
}

void bind_numbers(py::module_& module) {
  module.def(
      "evaluate", [](const std::string& text) { return Values().from(Expression::parse(text).rational()); },
      DelaysExit());
  module.def("integer_text", [](py::handle value) { return to_text(to_integer(value)); });
  module.def(
      "field_text", [](py::handle value) { return Values().to_field(value).str(); }, DelaysExit());
  module.def(
      "closed_form_text", [](py::handle form) { return to_closed_form(form).str(); }, DelaysExit());
  module.def(
      "closed_form_latex", [](py::handle form) { return to_latex(to_closed_form(form)); }, DelaysExit());
  module.def("round_closed_form", round_closed_form, DelaysExit());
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
  watch_for_shutdown();
  bind_requests(module);
  bind_tables(module);
  bind_numbers(module);
}

}  // namespace
}  // namespace safesquares::python

PYBIND11_MODULE(_native, module) { safesquares::python::bind_library(module); }
