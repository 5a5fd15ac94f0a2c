// A classifier's scores for a token. Each type's share of the linear term is summed once and kept.
#pragma once

#include "engine/types.h"

namespace nercfast {

class Scorer {
 public:
  Scorer(const Classifier& classifier, const Types& types);

  // The tokens that the screen does not rule out, in order. No edge is among them.
  void screen(const Buffer<uint32_t>& types, Buffer<uint32_t>& doubtful);

  // A score for each class, valid until the next call.
  const int64_t* score(const Sequence& text, size_t at);

  size_t bytes() const { return screen_shares_.bytes() + share_of_.bytes() + shares_.bytes(); }

 private:
  void meet_new_types();
  uint32_t add_shares(uint32_t type);
  size_t find_pair_rows(uint32_t* columns, size_t count);
  void add_rows(const Table& table, const uint32_t* rows, size_t count, uint32_t* sums) const;

  const Classifier& classifier_;
  const Layout& layout_;
  const Types& types_;
  const int window_;
  const size_t span_, width_;  // Positions in a window, and lanes in a row.

  Buffer<int32_t> screen_shares_;  // For each type and position.
  Buffer<uint32_t> share_of_;      // For each type, its place in `shares_`, or kNone.
  Buffer<uint32_t> shares_;        // For each position and lane.

  std::vector<uint32_t> columns_, rows_, sums_;
  std::vector<uint64_t> keys_;
  std::vector<int64_t> scores_;
};

}  // namespace nercfast
