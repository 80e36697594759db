// The text of one field: undoes what spreadsheets and locales do to it, and refuses what is ambiguous.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "questions/sheets/columns.hpp"

namespace safesquares::claims {

/// Recognises #NAME?, #DIV/0! and the like, which are not comments.
bool is_spreadsheet_error(std::string_view field);

/// Recognises #2, #N/D and ####, in which no blank follows the marks.
bool is_hash_word(std::string_view field);

/// Drops the marks that keep a cell as text, as in '5/21, ="5/21" and Markdown's `5/21`. NA and its kin
/// become empty, but NaN stays where it is claimed, since a computation that went wrong writes it.
std::string_view bare_field(std::string_view field, std::optional<Column> column = {});

/// Reads yes and no, true and false, and 1 and 0. It gives nothing for any other word.
std::optional<bool> yes_or_no(std::string_view field);

/// What a file shows of its decimal mark. That settles whether 1,234 means 1234 or 1.234.
class NumberStyle {
 public:
  void observe(const ClaimRow& row);
  void observe_delimiter(char delimiter) { semicolons_ = semicolons_ || delimiter == ';'; }

  /// Rewrites the field in the expression language. Throws `InputError` for a date or an ambiguous number.
  std::string plain(std::string field, Column column, bool is_whole) const;

 private:
  std::string plain_count(std::string field, Column column) const;
  std::string plain_quantity(std::string field, bool whole) const;
  bool expects_decimal_commas() const { return decimal_commas_ || (semicolons_ && !decimal_points_); }

  bool semicolons_ = false;
  bool decimal_commas_ = false;
  bool decimal_points_ = false;
};

}  // namespace safesquares::claims
