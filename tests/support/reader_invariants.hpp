// What must be true of the reader of claims on any bytes at all.
#pragma once

#include <boost/locale/utf.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "app/checking/program_words.hpp"
#include "app/checking/row_parts.hpp"
#include "questions/claims/claim.hpp"
#include "questions/sheets/sheet.hpp"
#include "support/invariant.hpp"

namespace safesquares::testing {

inline bool is_utf8(std::string_view text) {
  namespace utf = boost::locale::utf;
  for (const auto* next = text.begin(); next != text.end();) {
    const utf::code_point character = utf::utf_traits<char>::decode(next, text.end());
    if (character == utf::illegal || character == utf::incomplete) return false;
  }
  return true;
}

inline std::vector<claims::Claim> claims_in(std::string_view bytes, claims::ErrorList& errors,
                                            const Context& context,
                                            const claims::ByColumn<std::string>& preset) {
  std::vector<claims::Claim> found;
  for (const claims::ClaimRow& row :
       claims::read_rows(bytes, {claims::program_words(), preset}, errors, context).rows) {
    errors.attempt(row.place, [&] {
      const claims::RowParts parts = claims::parts_of(row);
      std::vector<claims::ClaimRow> rows = parts.values;
      if (rows.empty()) rows.push_back(parts.bounds.value_or(claims::question_of(parts.results)));
      for (const claims::ClaimRow& each : rows) {
        if (auto claim = claims::read_claim(each, errors, context)) found.push_back(*claim);
      }
    });
  }
  return found;
}

/// A line for each good claim, and then the errors.
inline std::string reading_of(std::string_view bytes, const Context& context,
                              const claims::ByColumn<std::string>& preset = {}) {
  claims::ErrorList errors("file");
  std::string reading;
  for (const claims::Claim& claim : claims_in(bytes, errors, context, preset)) {
    require(!claim.open || (claim.open->first >= 1 && claim.open->step >= 1 &&
                            claim.open->n_class.contains(claim.open->first)),
            "an open range starts in its class, and ascends");
    require(claim.place.line > 0, "a claim has a line");
    require(claim.description.find('\n') == std::string::npos, "a description is one line");
    reading += std::to_string(claim.place.line) + ": " + claim.description + '\n';

    errors.attempt(claim.place, [&] {
      const ParameterGrid cases = claim.cases(context);
      require(cases.size() > 0 && cases[0].k >= 2, "no claim holds for want of cases");
    });
  }
  try {
    errors.throw_if_any();
  } catch (const Error& error) {
    reading += error.what();
  }
  return reading;
}

inline void check_reader_invariants(std::string_view bytes, const Context& context = {}) {
  const std::string reading = reading_of(bytes, context);
  require(!reading.empty(), "a file gives a claim or a problem");
  require(is_utf8(reading), "what is echoed is UTF-8");
  const std::string with_set =
      reading_of(bytes, context, claims::preset_columns({{"piece", "queen"}, {"p", "2"}}));
  require(!with_set.empty() && is_utf8(with_set), "the same holds where columns are set, as for a b-file");

  std::string resaved = "\ufeff";
  try {
    for (const char c : claims::plain_text(bytes)) resaved += c == '\n' ? "\r\n" : std::string(1, c);
  } catch (const InputError&) {
    return;
  }
  require(reading_of(resaved, context) == reading, "saving with a BOM and CRLF changes nothing");
}

}  // namespace safesquares::testing
