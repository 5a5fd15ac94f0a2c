// Lets the caller stop a long computation.
#pragma once

#include <cstddef>
#include <exception>

namespace nercfast::align {

struct Poll {
  bool (*should_stop)(void* context) = nullptr;
  void* context = nullptr;

  bool operator()() const { return should_stop && should_stop(context); }
};

struct Interrupted : std::exception {
  const char* what() const noexcept override { return "the alignment was interrupted"; }
};

// Polls by work done, so that the inner loops read no clock.
class Watch {
 public:
  explicit Watch(Poll poll) : poll_(poll) {}

  // A step is one column of a strip: a few nanoseconds.
  void spend(size_t steps) {
    spent_ += steps;
    if (spent_ < kStepsPerPoll) return;
    spent_ = 0;
    if (poll_()) throw Interrupted();
  }

 private:
  static constexpr size_t kStepsPerPoll = size_t{1} << 22;
  Poll poll_;
  size_t spent_ = 0;
};

}  // namespace nercfast::align
