#include "align/vocabulary.h"

#include <cstring>

namespace nercfast::align {
namespace {

constexpr size_t kStepsPerWord = 8;

uint64_t mix(uint64_t value) {
  value *= 0x9E3779B97F4A7C15;
  return value ^ (value >> 32);
}

template <typename Unit>
uint64_t load(const unsigned char* bytes) {
  Unit value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

// Overlapping loads cover every byte and read none past the word's end.
uint32_t hash_of(const Word& word) {
  const auto* bytes = static_cast<const unsigned char*>(word.data);
  const size_t size = word.bytes;
  uint64_t hash = mix(size), tail = 0;
  if (size >= 8) {
    for (size_t at = 0; at + 8 < size; at += 8) hash = mix(hash ^ load<uint64_t>(bytes + at));
    tail = load<uint64_t>(bytes + size - 8);
  } else if (size >= 4) {
    tail = load<uint32_t>(bytes) << 32 | load<uint32_t>(bytes + size - 4);
  } else if (size > 0) {
    tail = bytes[0] << 16 | bytes[size / 2] << 8 | bytes[size - 1];
  }
  return static_cast<uint32_t>(mix(mix(hash ^ tail)));
}

bool equal(const Word& one, const Word& other) {
  return one.bytes == other.bytes && one.width == other.width &&
         (one.bytes == 0 || std::memcmp(one.data, other.data, one.bytes) == 0);
}

}  // namespace

Vocabulary::Slot& Vocabulary::find(const Word& word, uint32_t hash) {
  for (size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.id == 0 || (slot.hash == hash && equal(words_[slot.id - 1], word))) return slot;
  }
}

void Vocabulary::grow() {
  std::vector<Slot> old(slots_.size() * 2);
  old.swap(slots_);
  for (const Slot& slot : old) {
    if (slot.id) find(words_[slot.id - 1], slot.hash) = slot;
  }
}

const NumberedPair& Vocabulary::number(const Pair& pair, Watch& watch) {
  size_t capacity = 16;
  while (capacity < 4 * pair.reference_size && capacity < 8192) capacity *= 2;
  slots_.assign(capacity, Slot{});
  words_.clear();
  numbered_.reference.resize(pair.reference_size);
  numbered_.hypothesis.resize(pair.hypothesis_size);

  for (size_t i = 0; i < pair.reference_size; ++i) {
    const Word& word = pair.reference[i];
    const uint32_t hash = hash_of(word);
    Slot& slot = find(word, hash);
    if (slot.id == 0) {
      words_.push_back(word);
      slot = {hash, static_cast<uint32_t>(words_.size())};
    }
    numbered_.reference[i] = slot.id;
    if (2 * words_.size() > slots_.size()) grow();
    watch.spend(kStepsPerWord + word.bytes / 16);
  }
  for (size_t j = 0; j < pair.hypothesis_size; ++j) {
    const Word& word = pair.hypothesis[j];
    numbered_.hypothesis[j] = find(word, hash_of(word)).id;
    watch.spend(kStepsPerWord + word.bytes / 16);
  }
  numbered_.id_count = static_cast<uint32_t>(words_.size() + 1);
  return numbered_;
}

}  // namespace nercfast::align
