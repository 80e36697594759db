// Numbers are strings, because most readers would round them.
#include <nlohmann/json.hpp>

#include "app/output/writer.hpp"

namespace safesquares {
namespace {

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/true, nlohmann::json::error_handler_t::replace);
}

class JsonWriter final : public Writer {
 public:
  using Writer::Writer;

 private:
  void write_head() override {
    for (const std::string& name : columns()) keys_.push_back(json_string(name) + ": ");
    out() << R"({"format_version": 1, "rows": [)";
  }

  void write_row(Row row) override {
    out() << (rows_so_far() == 0 ? "\n  {" : ",\n  {");
    for (std::size_t i = 0; i < row.size(); ++i) {
      out() << (i == 0 ? "" : ", ") << keys_[i];
      if (row[i].empty()) {
        out() << "null";
      } else if (is_words(row[i])) {
        out() << json_string(row[i].str());
      } else {
        out() << '"' << row[i].str() << '"';
      }
    }
    out() << '}';
  }

  void write_foot() override { out() << "\n]}\n"; }

  std::vector<std::string> keys_;
};

}  // namespace

std::unique_ptr<TableSink> json_writer(std::ostream& out) { return std::make_unique<JsonWriter>(out); }

}  // namespace safesquares
