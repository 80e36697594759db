// The steps are taken in runs. Before a run the states are dealt into buckets by their signatures; each
// bucket goes through the whole run in two small tables, and is dealt out again for the next. A bucket in
// which a count overflows is done again with one more limb.
#include "placements/frontier/transfer_matrix.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <iterator>
#include <utility>

#include "base/parallel.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Two tables of this size and their slots fit in a core's own cache.
constexpr double cached_bytes = 96 * 1024;
/// A bucket is smaller, because buckets are uneven and may grow during a run.
constexpr double bucket_bytes = 32 * 1024;
/// A longer run leaves too little of a state alone to tell buckets apart.
constexpr std::size_t longest_run = 8;
/// This limit keeps the planning of a run short beside the run itself.
constexpr double max_sampled_states = 1024;
/// The words that are read between two looks for a stop request.
constexpr std::size_t words_between_stops = 1U << 16U;

/// A page holds records end to end. Pages are small and alike, so the allocator hands those of one layer on
/// to the next.
struct RecordPage {
  ChargedArray<std::uint64_t> words;
  std::size_t used = 0;
  std::size_t count = 0;
  std::size_t limbs = 1;

  Records records() const { return {words.data(), count, 0}; }
  /// Gives each term the layout's limbs, which are no fewer.
  void widen(const RecordLayout& layout, MemoryBudget& budget) {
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
};

/// The states between two runs of steps, in buckets that can be advanced apart.
class Layer {
 public:
  /// Each writer leaves a page of each bucket part empty, so more writers get smaller pages.
  Layer(std::size_t buckets, std::size_t writers, MemoryBudget& budget)
      : buckets_(buckets),
        page_words_(std::clamp<std::size_t>(2048 / writers, 128, 1024)),
        budget_(&budget),
        lists_(buckets * writers) {}

  std::size_t buckets() const { return buckets_; }
  /// Different writers may append at once.
  void append(std::size_t writer, std::size_t bucket, const std::uint64_t* record,
              const RecordLayout& layout) {
    std::vector<RecordPage>& list = lists_[writer * buckets_ + bucket];
    const std::size_t words = layout.words(record);
    if (list.empty() || list.back().limbs != layout.limbs ||
        list.back().used + words > list.back().words.size())
      list.push_back({{*budget_, std::max(page_words_, 4 * layout.max_words())}, 0, 0, layout.limbs});
    RecordPage& page = list.back();
    std::copy_n(record, words, page.words.data() + page.used);
    page.used += words;
    ++page.count;
  }

  /// Moves a bucket's pages out. Different buckets may be taken at once.
  std::vector<RecordPage> take(std::size_t bucket) {
    std::vector<RecordPage> taken;
    for (std::size_t list = bucket; list < lists_.size(); list += buckets_) {
      std::ranges::move(lists_[list], std::back_inserter(taken));
      lists_[list] = std::vector<RecordPage>();
    }
    return taken;
  }

  std::vector<const RecordPage*> pages() const {
    std::vector<const RecordPage*> all;
    for (const std::vector<RecordPage>& list : lists_) {
      for (const RecordPage& page : list) all.push_back(&page);
    }
    return all;
  }

 private:
  std::size_t buckets_;
  std::size_t page_words_;
  MemoryBudget* budget_;
  /// There is a list for each writer and bucket, in that order.
  std::vector<std::vector<RecordPage>> lists_;
};

/// The steps from `first` to `last` - 1, and how states are dealt out for them.
struct StepRun {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t buckets = 1;
  TransferRules::Signature signature;

  std::size_t bucket_of(const std::uint64_t* record) const {
    return buckets == 1 ? 0 : (spread_bits(signature(record) + 1) >> 32U) * buckets >> 32U;
  }
};

class TransferMatrix {
 public:
  TransferMatrix(const TransferRules& rules, const Weights& weights, const Context& context)
      : rules_(rules),
        context_(context),
        layout_(rules.start.size(), weights),
        budget_(context),
        layer_(1, 1, budget_) {
    for (int table = 0; table < 2 * context.threads(); ++table) tables_.push_back({{layout_, budget_}});
    std::vector<std::uint64_t> record = rules.start;
    record.resize(layout_.terms_at + 1);
    if (weights.graded) record[layout_.state_words] = RecordLayout::header(0, weights.terms > 0 ? 1 : 0);
    record.back() = 1;
    layer_.append(0, 0, record.data(), layout_);
  }

  std::uint64_t work() const { return work_; }

  void run(const FinalVisitor& visit) {
    for (StepRun now{0, std::min<std::size_t>(1, rules_.steps), 1, {}}; now.first < rules_.steps;) {
      const std::vector<const RecordPage*> pages = layer_.pages();
      if (pages.empty()) return;
      if (work_ > layout_.weights.max_work) throw TooLargeError("the frontier has too many states");
      for (const RecordPage* page : pages) layout_.limbs = std::max(layout_.limbs, page->limbs);
      StepRun next = plan_run_after(now, pages);
      Layer dealt(next.buckets, std::min(now.buckets, tables_.size() / 2), budget_);
      parallel_for_workers(context_, now.buckets, [&](std::size_t bucket, std::size_t worker) {
        const StateTable& table = advance_bucket(layer_.take(bucket), now, worker);
        in_pieces(table.records(), [&](Records piece) {
          piece.for_each(table.layout(), [&](const std::uint64_t* record) {
            dealt.append(worker, next.bucket_of(record), record, table.layout());
          });
        });
      });
      layer_ = std::move(dealt);
      now = std::move(next);
      if (const auto& report = context_.progress())
        report(static_cast<double>(now.first) / static_cast<double>(rules_.steps));
    }
    PathCounts paths;
    for (std::size_t bucket = 0; bucket < layer_.buckets(); ++bucket) {
      // Each page is freed once it is read, since a visitor may keep all the states.
      for (std::vector<RecordPage> pages = layer_.take(bucket); !pages.empty(); pages.pop_back()) {
        context_.throw_if_stopped();
        layout_.limbs = pages.back().limbs;
        pages.back().records().for_each(layout_, [&](const std::uint64_t* record) {
          layout_.read(record, paths);
          visit(record, paths);
        });
      }
    }
  }

 private:
  /// The tables lie apart, so that two workers never write to one line of the cache.
  struct alignas(128) WorkerTable {
    StateTable table;
  };

  template <typename Use>
  void in_pieces(Records all, Use use) const {
    const std::size_t most = words_between_stops / all.stride + 1;
    for (std::size_t done = 0; done < all.count; done += most) {
      context_.throw_if_stopped();
      use(Records{all.first + done * all.stride, std::min(most, all.count - done), all.stride});
    }
  }

  const StateTable& advance_bucket(std::vector<RecordPage> pages, const StepRun& steps, std::size_t worker) {
    std::size_t states = 0;
    for (const RecordPage& page : pages) states += page.count;
    StateTable* to = &tables_[2 * worker].table;
    StateTable* from = &tables_[2 * worker + 1].table;
    for (std::size_t limbs = layout_.limbs;; ++limbs) {
      std::size_t work = states;
      to->reset(states, limbs);
      for (RecordPage& page : pages) {
        context_.throw_if_stopped();
        page.widen(to->layout(), budget_);
        rules_.step(steps.first, page.records(), *to);
      }
      for (std::size_t index = steps.first + 1; index < steps.last && !to->overflowed(); ++index) {
        std::swap(from, to);
        work += from->records().count;
        to->reset(from->records().count, limbs);
        in_pieces(from->records(), [&](Records piece) { rules_.step(index, piece, *to); });
      }
      if (to->overflowed()) continue;
      work_ += work;
      return *to;
    }
  }

  /// Takes some of the states through the run, and returns some that result, as records without terms.
  std::vector<std::uint64_t> sample_after(const StepRun& steps, const std::vector<const RecordPage*>& pages,
                                          std::size_t sample_states) {
    const std::size_t words = layout_.state_words + 1;
    std::vector<std::uint64_t> sample;
    std::size_t seen = 0;
    const auto draw = [&](Records records, const RecordLayout& layout, std::size_t one_in) {
      records.for_each(layout, [&](const std::uint64_t* record) {
        if ((spread_bits(++seen) >> 32U) % one_in != 0) return;
        sample.insert(sample.end(), record, record + layout.state_words);
        sample.push_back(0);
      });
    };
    const std::size_t gap = pages.size() / sample_states + 1;
    for (std::size_t index = 0; index < pages.size(); index += gap) {
      RecordLayout layout = layout_;
      layout.limbs = pages[index]->limbs;
      draw(pages[index]->records(), layout, pages[index]->count * (pages.size() / gap) / sample_states + 1);
    }
    StateTable table({layout_.state_words, {.graded = true, .terms = 0}}, budget_);
    for (std::size_t index = steps.first; index < steps.last; ++index) {
      table.reset(sample.size(), 1);
      rules_.step(index, {sample.data(), sample.size() / words, words}, table);
      sample.clear();
      draw(table.records(), table.layout(), table.records().count / (2 * sample_states) + 1);
    }
    return sample;
  }

  /// The chance that two states of the sample have one signature.
  double share_alike(const std::vector<std::uint64_t>& sample,
                     const TransferRules::Signature& signature) const {
    std::vector<std::uint64_t> values;
    for (std::size_t at = 0; at < sample.size(); at += layout_.state_words + 1)
      values.push_back(signature(&sample[at]));
    std::ranges::sort(values);
    double alike = 0;
    double equal_before = 0;
    for (std::size_t index = 1; index < values.size(); ++index) {
      equal_before = values[index] == values[index - 1] ? equal_before + 1 : 0;
      alike += equal_before;
    }
    const auto size = static_cast<double>(values.size());
    return 2 * alike / (size * size + 1);
  }

  /// Finds the longest run whose groups of one signature stay in the cache, or are hardly larger than they
  /// must be.
  StepRun plan_run_after(const StepRun& now, const std::vector<const RecordPage*>& pages) {
    double bytes = 0;
    for (const RecordPage* page : pages) bytes += static_cast<double>(page->used * sizeof(std::uint64_t));
    StepRun next{now.last, std::min(now.last + (bytes < cached_bytes / 8 ? 4 : 2), rules_.steps), 1, {}};
    if (!rules_.signature || bytes < cached_bytes || next.first == rules_.steps) return next;
    // The sample is so large that some dozens of pairs are alike in groups that just fill the cache.
    const double sample_states = std::min(32 + 10 * std::sqrt(bytes / cached_bytes), max_sampled_states);
    const std::vector<std::uint64_t> sample =
        sample_after(now, pages, static_cast<std::size_t>(sample_states));
    // Each bucket leaves pages part empty, so those of a large frontier are larger.
    next.buckets = static_cast<std::size_t>(std::min(bytes / bucket_bytes, 64 + std::sqrt(bytes / 16)));
    next.last = next.first + 1;
    next.signature = rules_.signature(next.first, next.last);
    const double max_alike =
        std::max(cached_bytes / bytes, std::min(8 * share_alike(sample, next.signature), 0.02));
    for (; next.last < std::min(next.first + longest_run, rules_.steps); ++next.last) {
      TransferRules::Signature longer = rules_.signature(next.first, next.last + 1);
      if (share_alike(sample, longer) > max_alike) break;
      next.signature = std::move(longer);
    }
    return next;
  }

  const TransferRules& rules_;
  const Context& context_;
  RecordLayout layout_;
  MemoryBudget budget_;
  Layer layer_;
  std::vector<WorkerTable> tables_;
  std::atomic<std::uint64_t> work_ = 0;
};

}  // namespace

std::uint64_t run_transfer_rules(const TransferRules& rules, const Weights& weights, const Context& context,
                                 const FinalVisitor& visit) {
  TransferMatrix matrix(rules, weights, context);
  matrix.run(visit);
  return matrix.work();
}

void add_paths(PathCounts& sum, const PathCounts& paths, const Weights& weights) {
  if (!paths.exists) return;
  const auto [own, other] = std::ranges::mismatch(sum.marks, paths.marks);
  const bool better_marks = other != paths.marks.end() && (own == sum.marks.end() || *other < *own);
  PathCounts both{true, sum.exists ? std::min(sum.lowest, paths.lowest) : paths.lowest, {}, sum.marks};
  if (!sum.exists || paths.lowest < sum.lowest || (paths.lowest == sum.lowest && better_marks))
    both.marks = paths.marks;
  const std::uint64_t end = std::max(sum.lowest + sum.counts.size(), paths.lowest + paths.counts.size());
  for (std::uint64_t degree = both.lowest; degree < std::min(end, both.lowest + weights.terms); ++degree)
    both.counts.push_back(sum.at(degree) + paths.at(degree));
  sum = std::move(both);
}

}  // namespace safesquares
