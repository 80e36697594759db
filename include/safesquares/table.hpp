#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "safesquares/closed_form.hpp"
#include "safesquares/context.hpp"
#include "safesquares/decimal.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

/// One entry of a table: its value, and its spelling in CSV.
class Field {
 public:
  enum class Kind {
    empty,
    integer,
    fraction,  ///< Never whole.
    decimal,
    closed_form,  ///< Never rational.
    text,         ///< Written by the library.
    echo,         ///< Written by a user, so writers must keep it from being run.
  };

  /// Empty.
  Field() = default;
  static Field integer(const Integer& value);
  static Field fraction(const Rational& value);
  /// Converts a long fraction on the context's threads.
  static Field fraction(const Rational& value, const Context& context);
  static Field decimal(const Decimal& value);
  static Field closed_form(const ClosedForm& value);
  static Field text(std::string_view value);
  static Field echo(std::string_view value);
  /// Text with explicit * and ^, which the formats for reading set as a paper would.
  static Field formula(std::string_view value);

  Kind kind() const { return kind_; }
  bool empty() const { return kind_ == Kind::empty; }
  bool is_formula() const;
  const std::string& str() const { return text_; }
  /// Null unless the kind is `closed_form`.
  const ClosedForm* form() const { return held<ClosedForm>(); }
  /// Null unless the kind is `decimal`.
  const Decimal* rounded() const { return held<Decimal>(); }
  /// Empty unless the kind is `integer` or `fraction`.
  std::optional<Rational> rational() const;

  /// Of an integer or a fraction; empty for any other kind.
  Field numerator() const;
  Field denominator() const;

  friend bool operator==(const Field& left, const Field& right) {
    return left.kind_ == right.kind_ && left.text_ == right.text_;
  }

 private:
  /// Most fields are small whole numbers, which thus need no allocation.
  using Held = std::variant<std::int64_t, std::shared_ptr<const Rational>, std::shared_ptr<const Decimal>,
                            std::shared_ptr<const ClosedForm>>;

  Field(Kind kind, std::string text, Held value = {});
  template <typename Type>
  const Type* held() const {
    const auto* pointer = std::get_if<std::shared_ptr<const Type>>(&value_);
    return pointer != nullptr ? pointer->get() : nullptr;
  }
  Field whole_part(bool of_numerator) const;

  Kind kind_ = Kind::empty;
  /// A formula is text to every reader of `kind()`.
  bool is_formula_ = false;
  std::string text_;
  Held value_;
};

/// A field for each column.
using Row = std::vector<Field>;

/// What became of the claims that a request made; `done` when it made none. Later values are worse.
enum class Outcome { done, undecided, failed };

/// Receives a table piece by piece. Calls may come from any thread, but never overlap.
class TableSink {
 public:
  virtual ~TableSink() = default;

  /// Called once, after the request is checked and before any row is computed.
  virtual void begin(const std::vector<std::string>& columns) = 0;
  virtual void row(Row row) = 0;
  /// A message for the user, which is no part of the table.
  virtual void note(const std::string& /*message*/) {}
  /// Lines that illustrate the last row, such as a board. Only the text format shows them.
  virtual void drawing(const std::string& /*lines*/) {}
  /// A row is missing here, as it is not proven. A note says which.
  virtual void row_left_out() {}
  /// The next row is expected to take a while. Where this falls depends on estimates, not on the clock.
  virtual void pause() {}
  /// A stop was requested, and no more rows will come.
  virtual void interrupt() {}
  /// The table is whole. Not called after an error or an interruption.
  virtual void end(Outcome /*outcome*/) {}
};

/// A table kept in memory.
class Table final : public TableSink {
 public:
  const std::vector<std::string>& columns() const { return columns_; }
  const std::vector<Row>& rows() const { return rows_; }
  const std::vector<std::string>& notes() const { return notes_; }
  Outcome outcome() const { return outcome_; }
  /// Throws `InputError` if there is no such row or column.
  const Field& at(std::size_t row, std::string_view column) const;

  /// Passes the whole table on, for example to a writer.
  void send_to(TableSink& sink) const;

  void begin(const std::vector<std::string>& columns) override;
  void row(Row row) override;
  void note(const std::string& message) override;
  void drawing(const std::string& lines) override;
  void end(Outcome outcome) override;

 private:
  struct Drawing {
    std::size_t rows_before;
    std::string lines;
  };

  std::vector<std::string> columns_;
  std::vector<Row> rows_;
  std::vector<std::string> notes_;
  std::vector<Drawing> drawings_;
  Outcome outcome_ = Outcome::done;
};

}  // namespace safesquares
