// Judges the columns that are no quantity of the catalogue, by asking their command again. So whatever a
// command writes can be checked, with no code for its columns here.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "app/checking/row_request.hpp"
#include "questions/claims/judge.hpp"

namespace safesquares::claims {

class ResultColumns {
 public:
  /// Rows with the same request, as those of one census, share its table. Throws as the command would.
  Plan<Judgement> plan(const Command& command, RowRequest row, const JudgeOptions& options,
                       const Context& context);

  class SharedTable;

 private:
  std::map<std::pair<std::vector<std::string>, Request::Options>, std::shared_ptr<SharedTable>> tables_;
};

}  // namespace safesquares::claims
