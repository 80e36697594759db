// Aligned columns. Rows are held and printed in blocks, and a later block may widen a column.
#include <fmt/format.h>

#include <algorithm>

#include "app/output/paper_form.hpp"
#include "app/output/writer.hpp"
#include "base/text.hpp"

namespace safesquares {
namespace {

/// A longer field sticks out of its column, so that one long fraction does not pad every other row.
constexpr std::size_t widest_column = 120;
constexpr std::size_t max_held_lines = 4096;
constexpr std::size_t max_held_bytes = std::size_t{1} << 20;

std::string abridged_integer(std::string_view digits) {
  constexpr std::size_t kept = 6;
  if (digits.size() <= 28) return std::string(digits);
  return fmt::format("{}..[{} digits]..{}", digits.substr(0, kept),
                     digits.size() - (digits.starts_with('-') ? 1 : 0), digits.substr(digits.size() - kept));
}

std::string abridged_fraction(std::string_view fraction) {
  const std::size_t bar = fraction.find('/');
  return abridged_integer(fraction.substr(0, bar)) + "/" + abridged_integer(fraction.substr(bar + 1));
}

class TextWriter final : public Writer {
 public:
  TextWriter(std::ostream& out, bool shorten) : Writer(out), shorten_(shorten) {}

  void drawing(const std::string& lines) override {
    if (lines.empty()) return;
    held_.push_back({{}, lines.ends_with('\n') ? lines : lines + '\n'});
  }

 private:
  /// An entry is a row, or else a drawing.
  struct Entry {
    Row row;
    std::string drawing;
  };

  void write_head() override {
    for (const std::string& name : columns()) widths_.push_back(display_width(name));
    flush_right_.assign(columns().size(), true);
  }

  void write_row(Row row) override {
    // Waiting for the next row keeps a drawing with its own, and tells whether the first stands alone.
    if (held_.size() >= max_held_lines || held_bytes_ >= max_held_bytes) write_held();
    for (const Field& field : row) held_bytes_ += field.str().size();
    held_.push_back({std::move(row), {}});
  }

  void write_held() override {
    if (held_.empty() && !ended()) return;
    for (Entry& entry : held_)
      for (std::size_t i = 0; i < entry.row.size(); ++i) lay_out(entry.row[i], i);
    if (!std::exchange(head_written_, true)) {
      Row names(columns().size());
      std::ranges::transform(columns(), names.begin(), Field::text);
      print(names);
    }
    for (const Entry& entry : held_) {
      if (entry.drawing.empty()) print(entry.row);
      out() << entry.drawing;
    }
    held_.clear();
    held_bytes_ = 0;
  }

  /// Turns the field into what is shown, and fits its column to it.
  void lay_out(Field& field, std::size_t column) {
    if (!head_written_ && !field.empty() && field.kind() != Field::Kind::integer)
      flush_right_[column] = false;
    if (field.form()) {
      field = Field::text(to_plain_text(*field.form()));
    } else if (field.is_formula()) {
      field = Field::text(printable(formula_in_line(field.str(), Markup::plain)));
    } else if (is_words(field)) {
      field = Field::text(printable(field.str()));
    } else if (shorten_ && field.kind() == Field::Kind::fraction && (!ended() || rows_so_far() > 1)) {
      field = Field::text(abridged_fraction(field.str()));
    }
    if (const std::size_t width = width_of(field); width <= widest_column)
      widths_[column] = std::max(widths_[column], width);
  }

  static std::size_t width_of(const Field& field) {
    return is_words(field) ? display_width(field.str()) : field.str().size();
  }

  void print(const Row& row) {
    std::size_t spaces = 0;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::size_t padding = widths_[i] - std::min(widths_[i], width_of(row[i]));
      if (flush_right_[i]) spaces += padding;
      if (!row[i].empty()) out() << std::string(std::exchange(spaces, 0), ' ') << row[i].str();
      spaces += flush_right_[i] ? 2 : padding + 2;
    }
    out() << '\n';
  }

  bool shorten_;
  bool head_written_ = false;
  std::vector<std::size_t> widths_;
  std::vector<bool> flush_right_;
  std::vector<Entry> held_;
  std::size_t held_bytes_ = 0;
};

}  // namespace

std::unique_ptr<TableSink> text_writer(std::ostream& out, bool shorten) {
  return std::make_unique<TextWriter>(out, shorten);
}

}  // namespace safesquares
