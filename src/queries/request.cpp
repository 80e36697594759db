#include "safesquares/request.hpp"

#include "queries/prepared_table.hpp"

namespace safesquares {

Request::Request(std::string command) : command_(std::move(command)) {}

Request& Request::add_word(std::string word) {
  words_.push_back(std::move(word));
  return *this;
}

Request& Request::set(std::string option, std::string value) {
  options_.insert_or_assign(std::move(option), std::move(value));
  return *this;
}

Query query_of(std::vector<Job> jobs) {
  const std::size_t count = jobs.size();
  return {count, [jobs = std::move(jobs)](std::size_t index) { return jobs[index]; }};
}

Outcome tabulate(const Request& request, TableSink& sink, const Context& context) {
  return PreparedTable(request, context).run(sink);
}

Table tabulate(const Request& request, const Context& context) {
  Table table;
  tabulate(request, table, context);
  return table;
}

}  // namespace safesquares
