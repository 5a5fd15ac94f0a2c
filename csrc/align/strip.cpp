#include "align/strip.h"

#include <algorithm>
#include <cstring>
#include <type_traits>

namespace nercfast::align {

Column Column::all_deletions() {
  Column column{};
  std::fill_n(column.rises, kBlocks, ~uint64_t{0});
  return column;
}

void Strip::reset(uint32_t id_count) {
  rows_ = 0;
  mask_of_.assign(id_count, 0);
}

void Strip::load(const uint32_t* words, int64_t rows) {
  if (words == words_ && rows == rows_) return;
  for (int64_t row = 0; row < rows_; ++row) mask_of_[words_[row]] = 0;
  words_ = words;
  rows_ = rows;
  std::memset(masks_, 0, (rows + 1) * sizeof masks_[0]);
  // A word's mask is that of its last row.
  for (int64_t row = 0; row < rows; ++row) mask_of_[words[row]] = static_cast<uint16_t>(row + 1);
  for (int64_t row = 0; row < rows; ++row) {
    masks_[mask_of_[words[row]]][row / 64] |= uint64_t{1} << (row % 64);
  }
}

template <int Blocks, typename Out>
void Strip::run(Column& column, const uint32_t* words, int64_t count, const Slope* above,
                Out* out) const {
  // Locals, since a store of a byte could otherwise change any of them.
  Column now = column;
  const uint16_t* const mask_of = mask_of_.data();
  const int last_bit = (rows_ - 1) % 64;
  for (int64_t j = 0; j < count; ++j) {
    const uint64_t* const matches = masks_[mask_of[words[j]]];
    uint64_t rise_in = above[j] & 1, fall_in = above[j] >> 1;
#pragma GCC unroll 4
    for (int block = 0; block < Blocks; ++block) {
      const uint64_t rises = now.rises[block], falls = now.falls[block];
      const uint64_t seeds = matches[block] | fall_in;
      const uint64_t as_diagonal = (((seeds & rises) + rises) ^ rises) | seeds | falls;
      const uint64_t over_left = falls | ~(as_diagonal | rises);
      const uint64_t under_left = as_diagonal & rises;
      const uint64_t over_above = over_left << 1 | rise_in;
      const uint64_t under_above = under_left << 1 | fall_in;
      now.rises[block] = under_above | ~(as_diagonal | over_above);
      now.falls[block] = as_diagonal & over_above;
      rise_in = block + 1 < Blocks ? over_left >> 63 : over_left >> last_bit & 1;
      fall_in = block + 1 < Blocks ? under_left >> 63 : under_left >> last_bit & 1;
      if constexpr (std::is_same_v<Out, Moves>) {
        out[j].deletion[block] = now.rises[block];
        out[j].insertion[block] = over_left;
      }
    }
    if constexpr (std::is_same_v<Out, Slope>) out[j] = Slope(rise_in | fall_in << 1);
  }
  column = now;
}

template <typename Out>
void Strip::dispatch(Column& column, const uint32_t* words, int64_t count, const Slope* above,
                     Out* out) const {
  static_assert(kBlocks == 4);
  switch ((rows_ + 63) / 64) {
    case 1:
      return run<1>(column, words, count, above, out);
    case 2:
      return run<2>(column, words, count, above, out);
    case 3:
      return run<3>(column, words, count, above, out);
    default:
      return run<4>(column, words, count, above, out);
  }
}

void Strip::sweep(Column& column, const uint32_t* words, int64_t count, const Slope* above,
                  Slope* below) const {
  dispatch(column, words, count, above, below);
}

void Strip::replay(Column column, const uint32_t* words, int64_t count, const Slope* above,
                   Moves* moves) const {
  dispatch(column, words, count, above, moves);
}

}  // namespace nercfast::align
