#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

#include "safesquares/closed_form.hpp"
#include "safesquares/context.hpp"
#include "safesquares/request.hpp"
#include "safesquares/table.hpp"

namespace safesquares {

enum class Format { text, csv, json, markdown, latex, gp, bfile };

/// Reads a name as `--format` does. Throws `InputError` for an unknown one.
Format parse_format(std::string_view name);

/// A sink that prints its table. It throws `IoError` when the stream fails, and `InputError` for a table
/// that a b-file cannot hold. The stream must outlive it.
std::unique_ptr<TableSink> make_writer(Format format, std::ostream& out);

std::string to_string(const Table& table, Format format = Format::text);

/// Over one denominator, as the paper prints it: "(-1 + 9e^2 - 2e^3)/(3e^6)".
std::string to_plain_text(const ClosedForm& value);
/// The same for LaTeX's math mode.
std::string to_latex(const ClosedForm& value);

/// Runs the request, and draws it with gnuplot. The path's extension picks SVG, PNG or PDF.
Table plot(const Request& request, const std::string& path, const Context& context = {});

}  // namespace safesquares
