#include "safesquares/request.hpp"

#include "app/queries/memory_limit.hpp"
#include "app/queries/prepared_table.hpp"

namespace safesquares {

Request::Request(std::string command) : command_(std::move(command)) {}

Request& Request::add_word(std::string word) {
  words_.push_back(std::move(word));
  return *this;
}

Request& Request::add_piece(Piece piece) {
  pieces_.push_back(std::move(piece));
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

Query query_over(const Sweep& sweep, std::function<Job(const Question&)> plan) {
  return {sweep.size(), [sweep, plan = std::move(plan)](std::size_t index) { return plan(sweep[index]); }};
}

Outcome tabulate(const Request& request, TableSink& sink, const Context& context) {
  PreparedTable prepared(request, context);
  if (dynamic_cast<Table*>(&sink) == nullptr) return prepared.run(sink);
  MemoryLimit limited(prepared, sink);
  return prepared.run(limited);
}

Table tabulate(const Request& request, const Context& context) {
  Table table;
  tabulate(request, table, context);
  return table;
}

}  // namespace safesquares
