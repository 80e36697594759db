#include "app/output/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <sstream>
#include <utility>

#include "app/output/diagram.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

struct KnownFormat {
  Format format;
  std::string_view name;
  std::string_view extension;
  std::unique_ptr<TableSink> (*make)(std::ostream&);
};

constexpr std::array<KnownFormat, 7> known_formats{{
    {Format::text, "text", ".txt", [](std::ostream& out) { return text_writer(out, /*shorten=*/false); }},
    {Format::csv, "csv", ".csv", csv_writer},
    {Format::json, "json", ".json", json_writer},
    {Format::markdown, "markdown", ".md", markdown_writer},
    {Format::latex, "latex", ".tex", latex_writer},
    {Format::gp, "gp", ".gp", gp_writer},
    {Format::bfile, "bfile", ".bfile", bfile_writer},
}};

}  // namespace

void send_rows(const RowSeries& series, TableSink& sink) {
  if (auto* const quicker = dynamic_cast<SeriesSink*>(&sink)) return quicker->rows(series);
  for (std::size_t number = series.first; number < series.end; ++number) {
    Row row;
    row.reserve(series.pattern.size());
    for (const std::optional<std::size_t>& source : series.sources)
      row.push_back(source ? series.field(number, *source) : series.pattern[row.size()]);
    sink.row(std::move(row));
  }
}

void send_diagram(std::shared_ptr<const Diagram> board, TableSink& sink) {
  if (auto* const keeper = dynamic_cast<DiagramSink*>(&sink)) return keeper->diagram(std::move(board));
  sink.drawing(diagram_text(*board));
}

void Writer::begin(const std::vector<std::string>& columns) {
  columns_ = columns;
  write_head();
  check_stream();
}

void Writer::row(Row row) {
  if (row.size() != columns_.size())
    throw InputError(fmt::format("a row of {} fields does not fit {} columns", row.size(), columns_.size()));
  write_row(std::move(row));
  ++rows_;
  check_stream();
}

void Writer::pause() {
  write_held();
  out_.flush();
  check_stream();
}

void Writer::interrupt() { end(Outcome::done); }

void Writer::end(Outcome /*outcome*/) {
  if (ended_) return;
  ended_ = true;
  write_held();
  write_foot();
  out_.flush();
  check_stream();
}

void Writer::check_stream() const {
  if (!out_) throw IoError("cannot write the table: the stream has failed");
}

Format parse_format(std::string_view name) {
  const std::string word = lower_case(trim(name));
  std::vector<std::string_view> names;
  for (const KnownFormat& known : known_formats) {
    if (known.name == word || known.extension.substr(1) == word) return known.format;
    names.push_back(known.name);
  }
  throw InputError("unknown format " + in_quotes(name) + suggestion_among(word, names));
}

std::optional<Format> format_named_by(const std::string& path) {
  const std::filesystem::path name = lower_case(std::filesystem::path(path).filename().string());
  std::string pattern = name.string();
  std::ranges::replace_if(
      pattern, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
  if (pattern == "b000000.txt") return Format::bfile;
  const std::string extension = name.extension().string();
  for (const KnownFormat& known : known_formats)
    if (known.extension == extension || fmt::format(".{}", known.name) == extension) return known.format;
  return std::nullopt;
}

Format format_of_file(const std::string& path) {
  if (const std::optional<Format> format = format_named_by(path)) return *format;
  std::string extensions;
  for (const KnownFormat& known : known_formats) extensions += fmt::format(" {}", known.extension);
  throw InputError(fmt::format("the extension of {} names no format; give --format, or use one of{}",
                               in_quotes(path), extensions));
}

std::unique_ptr<TableSink> make_writer(Format format, std::ostream& out) {
  const auto* const known = std::ranges::find(known_formats, format, &KnownFormat::format);
  if (known == known_formats.end()) throw InputError("unknown format");
  return known->make(out);
}

std::string to_string(const Table& table, Format format) {
  std::ostringstream out;
  table.send_to(*make_writer(format, out));
  return std::move(out).str();
}

}  // namespace safesquares
