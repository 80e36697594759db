// Runs the manual's ```console blocks. A line "..." stands for any run of lines.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <regex>
#include <span>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace safesquares {
namespace {

namespace fs = std::filesystem;
using Lines = std::vector<std::string>;

struct Example {
  std::string command;
  Lines output;
};

Lines lines_of(std::istream&& text) {
  Lines lines;
  for (std::string line; std::getline(text, line);)
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  return lines;
}

std::vector<Example> examples_in(const fs::path& page) {
  std::vector<Example> examples;
  bool inside = false;
  for (const std::string& line : lines_of(std::ifstream(page))) {
    if (line.starts_with("```")) {
      inside = line == "```console";
    } else if (inside && line.starts_with("$ ")) {
      examples.push_back({line.substr(2), {}});
    } else if (inside) {
      Example& last = examples.at(examples.size() - 1);
      if (last.command.ends_with('\\')) {
        last.command += '\n' + line;
      } else {
        last.output.push_back(line);
      }
    }
  }
  return examples;
}

bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (shown.front() == "...") {
    return matches(shown.subspan(1), printed) || (!printed.empty() && matches(shown, printed.subspan(1)));
  }
  return !printed.empty() && shown.front() == printed.front() &&
         matches(shown.subspan(1), printed.subspan(1));
}

std::vector<fs::path> pages() {
  std::vector<fs::path> found{"README.md"};
  for (const auto& entry : fs::directory_iterator("docs")) {
    if (entry.path().extension() == ".md") found.push_back(entry.path());
  }
  return found;
}

TEST(Manual, ExamplesPrintWhatIsShown) {
  std::size_t tried = 0;
  for (const fs::path& page : pages()) {
    const testing::Workspace here;
    fs::create_directory(here.path("scripts"));
    fs::create_symlink(testing::program_path(), here.path("scripts/run"));
    fs::create_symlink(testing::program_path().parent_path() / "tests/tour", here.path("tour"));
    fs::copy("data", here.path("data"), fs::copy_options::recursive);
    for (const auto& [command, shown] : examples_in(page)) {
      const std::string printed = here.run("exec 2>&1\n" + command).out;
      EXPECT_TRUE(matches(shown, lines_of(std::istringstream(printed)))) << page << ": $ " << command << '\n'
                                                                         << printed;
      ++tried;
    }
  }
  EXPECT_GT(tried, 20);
}

TEST(Manual, LinksLeadSomewhere) {
  const std::regex link(R"(\]\(([\w./-]+\.\w+|LICENSE)[#)])");
  std::size_t tried = 0;
  for (const fs::path& page : pages()) {
    for (const std::string& line : lines_of(std::ifstream(page))) {
      for (std::sregex_iterator found(line.begin(), line.end(), link), end; found != end; ++found, ++tried) {
        EXPECT_TRUE(fs::exists(page.parent_path() / found->str(1))) << page << ": " << found->str(1);
      }
    }
  }
  EXPECT_GT(tried, 10);
}

}  // namespace
}  // namespace safesquares
