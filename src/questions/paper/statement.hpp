// The paper's statements as data. The head of data/paper-statements.txt describes the format.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace safesquares::paper {

enum class Verdict : std::uint8_t { holds, holds_in_the_limit, fails_as_printed, does_not_extend };

std::string_view to_string(Verdict verdict);

/// What a check is for.
enum class Role : std::uint8_t {
  printed,     ///< What the paper prints.
  extension,   ///< A pattern that the paper only wonders about.
  in_limit,    ///< What must hold for a formula that fails to be right in the limit.
  correction,  ///< What is true instead.
};

std::string_view to_string(Role role);

/// A chain such as a <= b = c.
struct Relation {
  std::vector<std::string> sides;
  /// One between each two sides: =, <= or <.
  std::vector<std::string> signs;
};

struct Loop {
  std::string variable;
  std::string values;
};

struct Check {
  Role role = Role::printed;
  /// Tells it from the statement's other checks; may be empty.
  std::string topic;
  /// Outermost first.
  std::vector<Loop> loops;
  /// Cases in which one fails are left out.
  std::vector<Relation> conditions;
  Relation claim;
  /// The conditions and the claim before their names were expanded, and the definitions of those names.
  std::vector<std::string> written;
  /// The claim uses @exact, a corrected formula that is itself only checked over a range.
  bool rests_on_correction = false;
};

struct Statement {
  std::string id;
  std::vector<std::string> aliases;
  std::string says;
  Verdict recorded = Verdict::holds;
  /// In words; either may be empty.
  std::string remedy;
  std::string note;
  std::vector<Check> checks;
};

/// Throws `InputError`, with the line, for malformed text.
std::vector<Statement> read_statements(std::string_view text);

/// data/paper-statements.txt as it was at build time.
std::string_view embedded_statements();

/// Takes an id or an alias in any letter case, or a bare equation number. Throws `InputError` for others.
const Statement& find_statement(const std::vector<Statement>& statements, std::string_view id);

}  // namespace safesquares::paper
