#include "board/features.hpp"

#include <fmt/format.h>

#include "board/model_rules.hpp"

namespace safesquares {
namespace {

std::string_view feature_name(Feature feature) {
  switch (feature) {
    case Feature::leapers:
      return "leapers";
    case Feature::king:
      return "kings";
    case Feature::riders:
      return "riders";
    case Feature::planes:
      return "pieces that move in planes";
    case Feature::flats:
      return "flat pieces and planes other than those of the hyper pieces";
    case Feature::predicates:
      return "predicates";
    case Feature::oriented_moves:
      return "a piece without the symmetries of the cube";
    case Feature::one_sided_attack:
      return "a piece whose attack is one-sided";
    case Feature::box:
      return "a box";
    case Feature::torus:
      return "a torus";
    case Feature::cylinder:
      return "a cylinder";
    case Feature::holes:
      return "a board with removed cells";
    case Feature::several_kinds:
      return "several kinds of piece";
    case Feature::blocking:
      return "pieces that block each other";
    case Feature::coin:
      return "a coin-toss board";
  }
  unknown_enumerator();
}

}  // namespace

void check_supported(Features present, Features supported, std::string_view job) {
  if (supported.includes(present)) return;
  for (std::uint8_t index = 0;; ++index) {
    const auto feature = static_cast<Feature>(index);
    if (present.has(feature) && !supported.has(feature))
      throw InputError(fmt::format("{} is not known for {}", job, feature_name(feature)));
  }
}

}  // namespace safesquares
