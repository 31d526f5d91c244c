#pragma once

#include <coroutine>
#include <utility>

namespace saddle {

/// Long work written as a coroutine. It pauses at each `co_yield fraction_done`, so that its
/// caller can report progress or drop it. Its reference arguments must outlive it.
class Task {
 public:
  struct promise_type {
    double progress = 0;

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    static std::suspend_always initial_suspend() { return {}; }
    static std::suspend_always final_suspend() noexcept { return {}; }
    static void return_void() {}
    [[noreturn]] static void unhandled_exception() { throw; }
    std::suspend_always yield_value(double fraction) {
      progress = fraction;
      return {};
    }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  /// Works until the next pause. Returns false once there is nothing left to do.
  bool resume() {
    if (!done()) handle_.resume();
    return !done();
  }
  void finish() {
    while (resume()) {
    }
  }
  bool done() const { return handle_.done(); }
  double progress() const { return done() ? 1 : handle_.promise().progress; }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace saddle
