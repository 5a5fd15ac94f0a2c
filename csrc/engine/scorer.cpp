#include "engine/scorer.h"

#include "engine/kernels.h"
#include "pair_row.h"

namespace nercfast {
namespace {

// The screen's sum for an edge, whatever stands around it, is below every threshold.
constexpr int32_t kNever = -(1 << 30), kLowestThreshold = -(1 << 29);

// A `kSpan` of 0 stands for any, and lets the usual one be unrolled.
template <size_t kSpan>
size_t sift(const int32_t* shares, size_t span, View<uint32_t> types, int32_t threshold,
            uint32_t* doubtful) {
  if (kSpan) span = kSpan;
  size_t count = 0;
  for (size_t first = 0; first + span <= types.size; ++first) {
    int32_t sum = 0;
    for (size_t k = 0; k < span; ++k) sum += shares[types[first + k] * span + k];
    doubtful[count] = uint32_t(first + span / 2);
    count += sum > threshold;
  }
  return count;
}

}  // namespace

Scorer::Scorer(const Classifier& classifier, const Types& types)
    : classifier_(classifier),
      layout_(classifier.layout),
      types_(types),
      window_(layout_.window()),
      span_(2 * window_ + 1),
      width_(classifier.width()),
      columns_(std::max(layout_.most_linear(), layout_.most_paired()) + kSlack),
      sums_(2 * width_),
      scores_(width_) {
  const size_t paired = classifier.pairs.rows ? layout_.most_paired() : 0;
  rows_.resize(paired * paired / 2 + kSlack);
  if (classifier.pair_keys.keys.size) keys_.resize(rows_.size());
}

void Scorer::meet_new_types() {
  const View<int16_t> screen = classifier_.screen;
  const auto mask = uint32_t(screen.size - 1);
  const auto first = uint32_t(share_of_.size());
  share_of_.fill_to(types_.size(), kNone);
  screen_shares_.fill_to(types_.size() * span_, 0);
  if (first == 0) screen_shares_[Types::kEdge * span_ + window_] = kNever;
  if (screen.size == 0) return;

  const size_t stride = layout_.slots().size();
  for (const uint32_t* value = types_.values(first);
       value != types_.values(0) + types_.size() * stride; ++value)
    __builtin_prefetch(&screen[*value & mask]);
  for (uint32_t type = first; type < types_.size(); ++type)
    for (int offset = -window_; offset <= window_; ++offset) {
      const uint32_t* end =
          layout_.word_columns(types_.values(type), offset, mask, columns_.data());
      int32_t sum = 0;
      for (const uint32_t* column = columns_.data(); column != end; ++column)
        sum += screen[*column];
      screen_shares_[type * span_ + window_ + offset] += sum;
    }
}

void Scorer::screen(const Buffer<uint32_t>& types, Buffer<uint32_t>& doubtful) {
  meet_new_types();
  const int32_t threshold =
      classifier_.screen.size ? std::max(classifier_.screen_threshold, kLowestThreshold) : -1;
  const auto loop = span_ == 5 ? sift<5> : sift<0>;
  doubtful.resize(loop(screen_shares_.data(), span_, {types.data(), types.size()}, threshold,
                       doubtful.resize(types.size())));
}

void Scorer::add_rows(const Table& table, const uint32_t* rows, size_t count,
                      uint32_t* sums) const {
  if (table.weight_size == 1)
    kernels().add_rows8(reinterpret_cast<const int8_t*>(table.bytes.data), width_, rows, count,
                        sums);
  else
    kernels().add_rows16(reinterpret_cast<const int16_t*>(table.bytes.data), width_, rows, count,
                         sums);
}

uint32_t Scorer::add_shares(uint32_t type) {
  const size_t first = shares_.size();
  shares_.fill_to(first + span_ * width_, 0);
  const auto mask = uint32_t(classifier_.linear.rows - 1);
  for (int offset = -window_; offset <= window_; ++offset) {
    const uint32_t* end = layout_.word_columns(types_.values(type), offset, mask, columns_.data());
    add_rows(classifier_.linear, columns_.data(), end - columns_.data(),
             &shares_[first + (window_ + offset) * width_]);
  }
  return share_of_[type] = uint32_t(first / width_);
}

size_t Scorer::find_pair_rows(uint32_t* columns, size_t count) {
  const KeyTable& exact = classifier_.pair_keys;
  if (exact.keys.size == 0) {
    for (size_t i = 0; i < count; ++i) columns[i] = pair_seed(columns[i]);
    kernels().pair_rows(columns, count, __builtin_ctzll(classifier_.pairs.rows), rows_.data());
    return count * (count - 1) / 2;
  }
  size_t pairs = 0, found = 0;
  std::sort(columns, columns + count);
  for (size_t i = 0; i < count; ++i)
    for (size_t j = i + 1; j < count; ++j) {
      const uint64_t key = keys_[pairs++] = mix64(uint64_t{columns[i]} << 32 | columns[j]);
      __builtin_prefetch(&exact.keys[exact.home(key)]);
    }
  for (size_t i = 0; i < pairs; ++i) found += (rows_[found] = exact.find(keys_[i])) != kNone;
  return found;
}

const int64_t* Scorer::score(const Sequence& text, size_t at) {
  uint32_t* const columns = columns_.data();
  uint32_t *linear = sums_.data(), *pairs = linear + width_;
  std::fill(sums_.begin(), sums_.end(), 0);

  if (classifier_.pairs.rows) {
    const size_t count = layout_.paired_columns(text, at, columns) - columns;
    add_rows(classifier_.pairs, rows_.data(), find_pair_rows(columns, count), pairs);
  }
  for (size_t k = 0; k < span_; ++k) {
    const uint32_t type = text.types[at - window_ + k];
    const uint32_t first = share_of_[type] == kNone ? add_shares(type) : share_of_[type];
    const uint32_t* share = &shares_[(first + k) * width_];
    for (size_t lane = 0, width = width_; lane < width; ++lane) linear[lane] += share[lane];
  }
  const auto mask = uint32_t(classifier_.linear.rows - 1);
  add_rows(classifier_.linear, columns, layout_.label_columns(text, at, mask, columns) - columns,
           linear);

  const int64_t linear_scale = classifier_.linear.scale, pair_scale = classifier_.pairs.scale;
  const int64_t* bias = classifier_.bias.data;
  int64_t* scores = scores_.data();
  for (size_t c = 0, count = classifier_.class_count(); c < count; ++c)
    scores[c] = bias[c] + int32_t(linear[c]) * linear_scale + int32_t(pairs[c]) * pair_scale;
  return scores;
}

}  // namespace nercfast
