// Errors that name the column at fault, and a list of them, so that all bad rows of a file are reported at
// once.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/plan.hpp"
#include "questions/sheets/columns.hpp"

namespace safesquares::claims {

/// The column, or the option of that name, that caused an error.
struct BlamedColumn {
  Column column;
};

template <typename Base>
struct ColumnError : Base, BlamedColumn {
  ColumnError(Column at, const std::string& message) : Base(message), BlamedColumn{at} {}
};

inline std::optional<Column> blamed_column(const Error& error) {
  const auto* blamed = dynamic_cast<const BlamedColumn*>(&error);
  return blamed != nullptr ? std::optional(blamed->column) : std::nullopt;
}

[[noreturn]] inline void refuse(Column column, const std::string& message) {
  throw ColumnError<InputError>(column, message);
}

/// Blames the column for whatever the step refuses, and puts `prefix` before the message.
template <typename Step>
auto in_column(Column column, const Step& step, const std::string& prefix = {}) {
  try {
    return step();
  } catch (const InputError& error) {
    refuse(column, prefix + error.what());
  } catch (const TooSlowError& error) {
    throw ColumnError<TooSlowError>(column, prefix + error.what());
  } catch (const TooLargeError& error) {
    throw ColumnError<TooLargeError>(column, prefix + error.what());
  }
}

class ErrorList {
 public:
  /// `source` names the file in messages. Without one, they name no place.
  explicit ErrorList(std::string source) : source_(std::move(source)) {}

  /// `line` and `column` count from 1; 0 means none. `name` is the column's, if it is known.
  void add(std::size_t line, std::size_t column, std::string_view cause, std::string_view name = {});
  /// Runs the step, and records an `InputError` or `TooLargeError` from it. Returns whether there was none.
  bool attempt(const Place& place, const std::function<void()>& step);
  /// The same, but it blames the column.
  bool attempt(const Place& place, Column column, const std::function<void()>& step) {
    return attempt(place, [&] { in_column(column, step); });
  }
  /// Throws a line for each error: as `TooSlowError` or `TooLargeError` if all are of that kind, else as
  /// `InputError`.
  void throw_if_any();

 private:
  std::string source_;
  std::vector<std::pair<std::size_t, std::string>> messages_;
  std::size_t count_ = 0;
  std::size_t too_large_ = 0;
  std::size_t too_slow_ = 0;
};

}  // namespace safesquares::claims
