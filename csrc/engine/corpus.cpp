#include "engine/corpus.h"

namespace nercfast {

void Corpus::add_text(Text text) {
  pipeline_.reader().scan(text);
  pipeline_.reader().sift();
  add_tokens();
}

void Corpus::add_words(View<Text> words) {
  pipeline_.reader().take_words(words);
  add_tokens();
}

void Corpus::add_tokens() {
  Reader& reader = pipeline_.reader();
  reader.find_phrases();
  pipeline_.describe();
  const Buffer<uint32_t>& types = pipeline_.entities().sequence();
  for (size_t i = 0; i < types.size(); ++i) {
    if (types[i] == Types::kEdge) continue;
    samples_.push_back(types_.size() + i);
    start.push_back(reader.tokens()[i].start);
    end.push_back(uint32_t(reader.end_of(reader.tokens()[i])));
    opens.push_back(types[i - 1] == Types::kEdge);
  }
  types_.append(types.data(), types.size());
  offsets.push_back(int64_t(samples_.size()));
  labels_.clear();
}

void Corpus::set_labels(const uint32_t* values) {
  labels_.clear();
  if (!values) return;
  labels_.fill_to(types_.size(), layout_.label_value("O"));
  for (size_t at : samples_) labels_[at] = *values++;
}

template <class Columns>
void Corpus::fill(size_t first, size_t last, const uint8_t* keep, size_t most, SparseRows& rows,
                  Columns columns) const {
  const Sequence text{pipeline_.entities().types().values(), types_.data(),
                      labels_.size() ? labels_.data() : nullptr};
  if (rows.indptr.size() == 0) rows.indptr.push_back(0);
  for (size_t sample = first; sample < last; ++sample) {
    if (keep && !keep[sample]) continue;
    const uint32_t* past = columns(text, samples_[sample], rows.indices.extend(most + 1));
    rows.indices.resize(past - rows.indices.data());
    rows.indptr.push_back(int64_t(rows.indices.size()));
  }
}

void Corpus::linear_rows(size_t first, size_t last, const uint8_t* keep, uint32_t mask,
                         SparseRows& rows) const {
  fill(first, last, keep, layout_.most_linear(), rows, [&](auto& text, size_t at, uint32_t* out) {
    return layout_.linear_columns(text, at, mask, out);
  });
}

void Corpus::paired_rows(size_t first, size_t last, const uint8_t* keep, SparseRows& rows) const {
  fill(first, last, keep, layout_.most_paired(), rows,
       [&](auto& text, size_t at, uint32_t* out) { return layout_.paired_columns(text, at, out); });
}

}  // namespace nercfast
