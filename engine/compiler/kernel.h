#pragma once

#include <memory>
#include <span>

#include "engine/compiler/routine.h"

namespace saddle {

/// How the program's host turns WebAssembly into a function.
struct Loader {
  /// Null if the host declines.
  Loop (*load)(std::span<const std::uint8_t> module) = nullptr;
  void (*unload)(Loop loop) = nullptr;
};
/// Without one, as in a native build, kernels are interpreted.
void set_loader(Loader loader);

/// A routine that is ready to run, and the constants that go in its last slots. Kernels that
/// differ only in those share their code, so that dragging a slider compiles nothing.
class Kernel {
 public:
  Kernel(Routine routine, std::vector<double> constants);

  const Routine& routine() const { return code_->routine; }
  const std::vector<double>& constants() const { return constants_; }
  /// How many slots come before the constants.
  Index variables() const { return routine().slots - std::ssize(constants_); }
  bool is_compiled() const { return code_->loop != nullptr; }
  bool shares_code_with(const Kernel& other) const { return code_ == other.code_; }

  /// As a `Loop`.
  void run(double* slots, int pairs, int steps, double* stream) const {
    if (is_compiled()) code_->loop(slots, pairs, steps, stream);
    else interpret(routine(), slots, pairs, steps, stream);
  }

 private:
  struct Loaded {
    explicit Loaded(Routine source);
    Loaded(const Loaded&) = delete;
    ~Loaded();

    Routine routine;
    Loop loop;
  };

  std::shared_ptr<const Loaded> code_;
  std::vector<double> constants_;
};

}  // namespace saddle
