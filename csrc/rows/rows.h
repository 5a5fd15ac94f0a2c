// Entities as lines of JSON Lines or CSV.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace nercfast::rows {

// Code points of `width` bytes each: 1, 2 or 4. With no data, it is a missing value.
struct Text {
  const void* data = nullptr;
  std::size_t size = 0;
  int width = 1;
};

// Where in a recording an entity stands. A missing time is NaN, and a missing flag is negative.
struct Place {
  double start_time;
  double end_time;
  int estimated;
  Text speaker;
};

// What the lines of one transcript share is formatted once, and copied from then on.
class Lines {
 public:
  Lines(bool csv, const std::vector<Text>& labels);

  // `offset` is added to the offsets of the entities that follow, which index `text`.
  void begin_transcript(Text text, std::int64_t offset, Text source, Text id, Text recording,
                        Text channel);
  // Throws std::out_of_range if the span or the label does not exist. `place` may be null.
  void add(std::int64_t start, std::int64_t end, std::int32_t label, double score,
           const Place* place);

  const char* data() const { return bytes_.get(); }
  std::size_t size() const { return size_; }

 private:
  char* room_for(std::size_t count);
  char* put_key(char* out, std::string_view json) const;
  char* put_text(char* out, Text text) const;
  char* put_number(char* out, double number) const;
  char* put_place(char* out, const Place& place) const;
  void append(std::string& line, std::string_view json, Text text) const;

  bool csv_;
  std::vector<std::string> labels_;
  std::string nowhere_, head_, tail_;
  Text text_;
  std::int64_t offset_ = 0;
  std::unique_ptr<char[]> bytes_;
  std::size_t size_ = 0, capacity_ = 0;
};

}  // namespace nercfast::rows
