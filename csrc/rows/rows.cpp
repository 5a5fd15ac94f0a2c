#include "rows/rows.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <stdexcept>

namespace nercfast::rows {
namespace {

constexpr std::size_t kPerCodePoint = 6;  // \u001f
constexpr std::size_t kPerNumber = 400;   // The longest double with no exponent takes 327.
constexpr std::size_t kPerLine = 5 * kPerNumber + 200;

char32_t code_point(Text text, std::size_t i) {
  if (text.width == 1) return static_cast<const std::uint8_t*>(text.data)[i];
  if (text.width == 2) return static_cast<const std::uint16_t*>(text.data)[i];
  return static_cast<const std::uint32_t*>(text.data)[i];
}

char* put(char* out, std::string_view bytes) {
  std::memcpy(out, bytes.data(), bytes.size());
  return out + bytes.size();
}

char* put_utf8(char* out, char32_t c) {
  if (c < 0x80) {
    *out++ = static_cast<char>(c);
    return out;
  }
  // Databases refuse a whole file for one lone surrogate, escaped or not.
  if (c >= 0xD800 && c < 0xE000) c = 0xFFFD;
  int more = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
  *out++ = static_cast<char>((0xFF80 >> more) | (c >> 6 * more));
  while (more--) *out++ = static_cast<char>(0x80 | ((c >> 6 * more) & 0x3F));
  return out;
}

char* put_json(char* out, Text text) {
  for (std::size_t i = 0; i < text.size; ++i) {
    const char32_t c = code_point(text, i);
    if (c == '"' || c == '\\') {
      *out++ = '\\';
      *out++ = static_cast<char>(c);
    } else if (c == '\n') {
      out = put(out, "\\n");
    } else if (c < 0x20 || c == 0x85 || c == 0x2028 || c == 0x2029) {
      // JSON allows the last three as they are, but some programs end a line at them.
      out = put(out, "\\u");
      for (int shift = 12; shift >= 0; shift -= 4) *out++ = "0123456789abcdef"[c >> shift & 15];
    } else {
      out = put_utf8(out, c);
    }
  }
  return out;
}

// Whether a spreadsheet might run the cell. A sign alone, as in the name "-", is no formula.
bool is_formula(Text text) {
  constexpr std::u32string_view kSigns = U"=+-@\uFF1D\uFF0B\uFF0D\uFF20";
  std::size_t i = 0;
  while (i < text.size && code_point(text, i) <= ' ') ++i;
  return i + 1 < text.size && kSigns.find(code_point(text, i)) != kSigns.npos;
}

char* put_csv(char* out, Text text) {
  if (is_formula(text)) *out++ = '\'';
  for (std::size_t i = 0; i < text.size; ++i) {
    const char32_t c = code_point(text, i);
    if (c == '"') *out++ = '"';
    out = put_utf8(out, c ? c : 0xFFFD);  // CSV has no way to write a NUL.
  }
  return out;
}

}  // namespace

Lines::Lines(bool csv, const std::vector<Text>& labels) : csv_(csv), labels_(labels.size()) {
  for (std::size_t i = 0; i < labels.size(); ++i) append(labels_[i], ",\"label\":", labels[i]);
  char line[kPerLine];
  nowhere_.assign(line, put_place(line, {NAN, NAN, -1, {}}));
}

void Lines::begin_transcript(Text text, std::int64_t offset, Text source, Text id, Text recording,
                             Text channel) {
  text_ = text;
  offset_ = offset;
  head_.clear();
  append(head_, "{\"source\":", source);
  append(head_, ",\"id\":", id);
  tail_.clear();
  append(tail_, ",\"recording\":", recording);
  append(tail_, ",\"channel\":", channel);
  tail_ += csv_ ? "\n" : "}\n";
}

void Lines::add(std::int64_t start, std::int64_t end, std::int32_t label, double score,
                const Place* place) {
  if (start < 0 || end < start || static_cast<std::size_t>(end) > text_.size)
    throw std::out_of_range("an entity lies outside its text");
  const std::string& label_field = labels_.at(static_cast<std::size_t>(label));
  const Text words{static_cast<const char*>(text_.data) + start * text_.width,
                   static_cast<std::size_t>(end - start), text_.width};

  char* out = room_for(kPerLine + head_.size() + label_field.size() + tail_.size() +
                       kPerCodePoint * (words.size + (place ? place->speaker.size : 0)));
  out = put_key(put(out, head_), ",\"start\":");
  out = put_key(std::to_chars(out, out + kPerNumber, start + offset_).ptr, ",\"end\":");
  out = put(std::to_chars(out, out + kPerNumber, end + offset_).ptr, label_field);
  out = put_text(put_key(out, ",\"text\":"), words);
  out = put_number(put_key(out, ",\"score\":"), score);
  out = place ? put_place(out, *place) : put(out, nowhere_);
  size_ = static_cast<std::size_t>(put(out, tail_) - bytes_.get());
}

char* Lines::room_for(std::size_t count) {
  if (capacity_ - size_ < count) {
    const std::size_t capacity = std::max<std::size_t>(4 * size_ + count, 1 << 16);
    std::unique_ptr<char[]> larger(new char[capacity]);
    std::copy_n(bytes_.get(), size_, larger.get());
    bytes_ = std::move(larger);
    capacity_ = capacity;
  }
  return bytes_.get() + size_;
}

// `json` is all that stands before a value in JSON. CSV keeps only its comma.
inline char* Lines::put_key(char* out, std::string_view json) const {
  if (!csv_) return put(out, json);
  return json[0] == ',' ? put(out, ",") : out;
}

char* Lines::put_text(char* out, Text text) const {
  if (!text.data) return csv_ ? out : put(out, "null");
  *out++ = '"';
  return put(csv_ ? put_csv(out, text) : put_json(out, text), "\"");
}

// The shortest digits that read back as `number`, with a point so that they read as a float.
char* Lines::put_number(char* out, double number) const {
  if (!std::isfinite(number)) return put_text(out, {});
  // Scores and most times have four decimals at most, and integers print much faster.
  const auto steps = number > 0 && number < 1e9 ? std::uint64_t(number * 1e4 + 0.5) : 0;
  if (steps && double(steps) / 1e4 == number) {
    char* point = std::to_chars(out, out + kPerNumber, steps / 10000).ptr;
    char* end = std::to_chars(point, point + 5, steps % 10000 + 10000).ptr;
    *point = '.';
    while (end > point + 2 && end[-1] == '0') --end;
    return end;
  }
  char* end = std::to_chars(out, out + kPerNumber, number, std::chars_format::fixed).ptr;
  return std::find(out, end, '.') == end ? put(end, ".0") : end;
}

char* Lines::put_place(char* out, const Place& place) const {
  out = put_number(put_key(out, ",\"start_time\":"), place.start_time);
  out = put_number(put_key(out, ",\"end_time\":"), place.end_time);
  out = put_key(out, ",\"time_estimated\":");
  out = place.estimated < 0 ? put_text(out, {}) : put(out, place.estimated ? "true" : "false");
  return put_text(put_key(out, ",\"speaker\":"), place.speaker);
}

void Lines::append(std::string& line, std::string_view json, Text text) const {
  const std::size_t before = line.size();
  line.resize(before + json.size() + kPerCodePoint * (text.size + 1));
  const char* end = put_text(put_key(line.data() + before, json), text);
  line.resize(static_cast<std::size_t>(end - line.data()));
}

}  // namespace nercfast::rows
