#include "board/model_rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <limits>
#include <set>

#include "base/integers.hpp"
#include "base/text.hpp"

namespace safesquares {

Wrapping Wrapping::parse(std::string_view text) {
  std::set<int> axes;
  for (const std::string_view word : split(text, text.find(':') == std::string_view::npos ? ',' : ':')) {
    const std::optional<Integer> axis = parse_integer(trim(word));
    if (!axis || *axis < 1 || *axis > std::numeric_limits<int>::max())
      throw InputError(fmt::format("{} is no axis; give the numbers of the axes, from 1", in_quotes(word)));
    axes.insert(axis->convert_to<int>());
  }
  return {false, {axes.begin(), axes.end()}};
}

Wrapping Wrapping::of(const std::vector<bool>& wraps) {
  Wrapping wrapping;
  for (std::size_t axis = 0; axis < wraps.size(); ++axis) {
    if (wraps[axis]) wrapping.axes.push_back(static_cast<int>(axis) + 1);
  }
  return wrapping.axes.size() == wraps.size() ? Wrapping{true} : wrapping;
}

std::vector<bool> Wrapping::in_dimension(int k) const {
  std::vector<bool> wraps(static_cast<std::size_t>(k), torus);
  for (const int axis : axes) {
    if (axis > k)
      throw InputError(fmt::format("axis {} cannot wrap, since the board has only k = {} axes", axis, k));
    wraps[static_cast<std::size_t>(axis) - 1] = true;
  }
  return wraps;
}

std::string model_name(const Model& model, const Wrapping& wrapping) {
  std::string name;
  switch (model.placement()) {
    case Placement::distinct:
      break;
    case Placement::independent:
      name += "+independent";
      break;
  }
  if (!attacks_own_cell(model.own_cell())) name += "+own-cell-ignored";
  if (wrapping.torus) name += "+torus";
  if (!wrapping.axes.empty()) name += fmt::format("+wrap:{}", fmt::join(wrapping.axes, ":"));
  return name.empty() ? "paper" : name.substr(1);
}

std::pair<Model, Wrapping> parse_model(std::span<const std::string> words) {
  constexpr auto known =
      std::to_array<std::string_view>({"paper", "independent", "own-cell-ignored", "torus", "blocking"});
  Model model;
  Wrapping wrapping;
  for (const std::string& word : words) {
    if (word == "independent") {
      model = model.with_placement(Placement::independent);
    } else if (word == "own-cell-ignored") {
      model = model.with_own_cell(OwnCell::ignored);
    } else if (word == "torus" || word.starts_with("wrap:")) {
      if (wrapping.any() && !(wrapping.torus && word == "torus"))
        throw InputError("the model says twice which axes wrap; name them once, as torus or wrap:1:3");
      wrapping = word == "torus" ? Wrapping{true} : Wrapping::parse(word.substr(word.find(':') + 1));
    } else if (word != "paper") {
      const std::string hint = did_you_mean(word, known);
      throw InputError(fmt::format("unknown model {}{}", in_quotes(word),
                                   hint.empty() ? "; use paper, or join independent, own-cell-ignored, "
                                                  "torus, wrap:1, blocking and coin:1/2 by +"
                                                : hint));
    }
  }
  return {model, wrapping};
}

}  // namespace safesquares
