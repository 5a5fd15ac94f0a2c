// Numbers the words of a pair, so that the table compares integers.
#pragma once

#include "align/align.h"

namespace nercfast::align {

struct NumberedPair {
  // Reference words count from 1. A hypothesis word that the reference lacks is 0.
  std::vector<uint32_t> reference, hypothesis;
  uint32_t id_count = 0;
};

// Reused from pair to pair, to spare short pairs the allocations.
class Vocabulary {
 public:
  const NumberedPair& number(const Pair& pair, Watch& watch);

 private:
  struct Slot {
    uint32_t hash, id;  // An id of 0 marks a free slot.
  };

  Slot& find(const Word& word, uint32_t hash);
  void grow();

  std::vector<Slot> slots_;
  std::vector<Word> words_;  // By id, less one.
  NumberedPair numbered_;
};

}  // namespace nercfast::align
