#include "placements/frontier/layer.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace safesquares {

void RecordPage::widen(const RecordLayout& layout, MemoryBudget& budget) {
  if (limbs == layout.limbs) return;
  RecordLayout narrow = layout;
  narrow.limbs = limbs;
  used = 0;
  records().for_each(narrow, [&](const std::uint64_t* record) { used += layout.words(record); });
  ChargedArray<std::uint64_t> wider(budget, used);
  std::uint64_t* to = wider.data();
  records().for_each(narrow, [&](const std::uint64_t* record) {
    to = std::copy_n(record, layout.terms_at, to);
    for (std::size_t term = 0; term < layout.terms(record); ++term) {
      to = std::copy_n(record + layout.terms_at + term * limbs, limbs, to);
      to = std::fill_n(to, layout.limbs - limbs, 0);
    }
  });
  words = std::move(wider);
  limbs = layout.limbs;
}

// Each writer leaves a page of each bucket part empty, so more writers get smaller pages.
Layer::Layer(std::size_t buckets, std::size_t writers, MemoryBudget& budget)
    : buckets_(buckets),
      page_words_(std::clamp<std::size_t>(2048 / writers, 128, 1024)),
      budget_(&budget),
      lists_(buckets * writers) {}

void Layer::append(std::size_t writer, std::size_t bucket, const std::uint64_t* record,
                   const RecordLayout& layout) {
  std::vector<RecordPage>& list = lists_[writer * buckets_ + bucket];
  const std::size_t words = layout.words(record);
  if (list.empty() || list.back().limbs != layout.limbs ||
      list.back().used + words > list.back().words.size())
    list.push_back({{*budget_, std::max(page_words_, 4 * layout.most_words())}, 0, 0, layout.limbs});
  RecordPage& page = list.back();
  std::copy_n(record, words, page.words.data() + page.used);
  page.used += words;
  ++page.count;
}

std::vector<RecordPage> Layer::take(std::size_t bucket) {
  std::vector<RecordPage> taken;
  for (std::size_t list = bucket; list < lists_.size(); list += buckets_) {
    std::ranges::move(lists_[list], std::back_inserter(taken));
    lists_[list] = std::vector<RecordPage>();
  }
  return taken;
}

std::vector<const RecordPage*> Layer::pages() const {
  std::vector<const RecordPage*> all;
  for (const std::vector<RecordPage>& list : lists_) {
    for (const RecordPage& page : list) all.push_back(&page);
  }
  return all;
}

}  // namespace safesquares
