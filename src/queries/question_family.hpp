// What `limit`, `converge` and `lemma` share.
#pragma once

#include <optional>

#include "queries/question.hpp"
#include "safesquares/limit.hpp"

namespace safesquares {

inline CubeFamily family_of(const Question& question) {
  const CubeFamily family = CubeFamily(question.k).with_density(question.d);
  return question.torus ? family.as_torus() : family;
}

inline Field decimal_or_empty(const std::optional<Decimal>& value) {
  return value ? Field::decimal(*value) : Field();
}

}  // namespace safesquares
