#include "queries/expect.hpp"

#include "core/text.hpp"

namespace safesquares {

RowJudge read_expectation(const Arguments& arguments, const Context& /*context*/) {
  return [claim = std::string(trim(arguments.text("expect")))](const Record& record, const Context&,
                                                               Output& output) {
    if (record["exact"].str() == claim) return;
    output.note("undecided: " + in_quotes(claim) + " is not spelled as the exact value is");
    output.report(Outcome::undecided);
  };
}

}  // namespace safesquares
