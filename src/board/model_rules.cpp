#include "board/model_rules.hpp"

#include <fmt/format.h>

#include <array>

#include "base/text.hpp"

namespace safesquares {

std::string model_name(const Model& model, bool torus) {
  std::string name;
  switch (model.placement()) {
    case Placement::distinct:
      break;
    case Placement::independent:
      name += "+independent";
      break;
  }
  if (!attacks_own_cell(model.own_cell())) name += "+own-cell-ignored";
  if (torus) name += "+torus";
  return name.empty() ? "paper" : name.substr(1);
}

std::pair<Model, bool> parse_model(std::span<const std::string> words) {
  constexpr auto known =
      std::to_array<std::string_view>({"paper", "independent", "own-cell-ignored", "torus", "blocking"});
  Model model;
  bool torus = false;
  for (const std::string& word : words) {
    if (word == "independent") {
      model = model.with_placement(Placement::independent);
    } else if (word == "own-cell-ignored") {
      model = model.with_own_cell(OwnCell::ignored);
    } else if (word == "torus") {
      torus = true;
    } else if (word != "paper") {
      const std::string hint = did_you_mean(word, known);
      throw InputError(fmt::format(
          "unknown model {}{}", in_quotes(word),
          hint.empty()
              ? "; use paper, or join independent, own-cell-ignored, torus, blocking and coin:1/2 by +"
              : hint));
    }
  }
  return {model, torus};
}

}  // namespace safesquares
