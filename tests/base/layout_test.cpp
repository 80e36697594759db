// The rules of docs/architecture.md on who may include whom.
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace safesquares {
namespace {

/// A header and its source are one module, named as "census/cones".
using Includes = std::map<std::string, std::set<std::string>>;

Includes includes_by_module() {
  constexpr std::string_view directive = "#include \"";
  Includes includes;
  for (const auto& entry : std::filesystem::recursive_directory_iterator("src")) {
    if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
    const std::string module = entry.path().lexically_relative("src").replace_extension().string();
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with(directive) || line.starts_with("#include \"safesquares/")) continue;
      const std::string used = line.substr(directive.size(), line.find(".hpp") - directive.size());
      if (used != module) includes[module].insert(used);
    }
  }
  return includes;
}

TEST(Layout, AFolderUsesOnlyEarlierOnes) {
  const std::vector<std::string> folders{"base",     "language",   "board",       "polytopes",
                                         "census",   "placements", "expectation", "limits",
                                         "formulas", "puzzles",    "questions",   "app"};
  const auto rank = [&](const std::string& module) {
    return std::ranges::find(folders, module.substr(0, module.find('/'))) - folders.begin();
  };
  const Includes includes = includes_by_module();
  EXPECT_GT(includes.size(), 100);
  for (const auto& [module, uses] : includes) {
    EXPECT_LT(rank(module), std::ssize(folders)) << module;
    for (const std::string& used : uses)
      EXPECT_LE(rank(used), rank(module)) << module << " includes " << used;
  }
}

TEST(Layout, NoModulesIncludeEachOtherInACircle) {
  Includes left = includes_by_module();
  ASSERT_FALSE(left.empty());
  // A module in a circle includes one that is left, and is included by one.
  for (std::size_t before = 0; before != left.size();) {
    before = left.size();
    std::set<std::string> included;
    for (auto& [module, uses] : left) {
      std::erase_if(uses, [&](const std::string& used) { return !left.contains(used); });
      included.insert(uses.begin(), uses.end());
    }
    std::erase_if(left,
                  [&](const auto& entry) { return entry.second.empty() || !included.contains(entry.first); });
  }
  EXPECT_EQ(left, Includes());
}

}  // namespace
}  // namespace safesquares
