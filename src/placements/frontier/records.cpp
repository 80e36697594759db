#include "placements/frontier/records.hpp"

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

RecordLayout::RecordLayout(std::size_t words_of_state, const Weights& kept)
    : weights(kept),
      state_words(words_of_state),
      marks_at(state_words + (kept.graded ? 1 : 0)),
      terms_at(marks_at + (kept.marks + 63) / 64) {
  if (kept.terms >> term_bits != 0) throw TooLargeError("the frontier's polynomials have too many terms");
  if (!kept.graded && kept.terms > 1) throw InternalError("a sweep without degrees has one term");
}

void RecordLayout::read(const Word* record, PathCounts& paths) const {
  paths.exists = true;
  paths.lowest = lowest(record);
  paths.counts.resize(terms(record));
  paths.marks.clear();
  const Word* term = record + terms_at;
  for (Integer& count : paths.counts) {
    mpz_import(raw(count), limbs, -1, sizeof(Word), 0, 0, term);
    term += limbs;
  }
  for (std::size_t mark = 0; mark < weights.marks; ++mark) {
    if (record[marks_at + mark / 64] << mark % 64 >> 63U != 0) paths.marks.push_back(mark);
  }
}

}  // namespace safesquares
