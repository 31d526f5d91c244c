#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "engine/compiler/folding.h"

namespace saddle {

/// How the program's host turns WebAssembly into a function.
struct Loader {
  /// Null if the host declines.
  Loop (*load)(std::span<const std::uint8_t> module) = nullptr;
  void (*unload)(Loop loop) = nullptr;
};
/// Without one, as in a native build, kernels are interpreted.
void set_loader(Loader loader);

/// A constant that some runs of a kernel may have another value for: an entry in one of some lists.
struct Dial {
  enum class List : std::uint8_t { rule, game };
  using Lists = std::array<std::span<const double>, 2>;

  List list;
  Index entry;
};

struct Constant {
  double value;
  std::optional<Dial> dial;

  /// A list that is empty changes nothing.
  double under(const Dial::Lists& lists) const {
    const auto list = dial ? lists[std::to_underlying(dial->list)] : std::span<const double>();
    return list.empty() ? value : list[dial->entry];
  }
};

/// A routine that is ready to run, and the constants that go in its last slots. Kernels that
/// differ only in those share their code, so that dragging a slider compiles nothing.
class Kernel {
 public:
  /// Compiling takes about as long as this many steps do without it.
  static constexpr Step kWorthCompiling = 3000;

  Kernel(Routine routine, std::vector<Constant> constants);

  const Routine& routine() const { return code_->routine; }
  const std::vector<Constant>& constants() const { return constants_; }
  /// How many slots come before the constants.
  Index variables() const { return routine().slots - std::ssize(constants_); }
  /// How many slots a run needs. Compiled code may use some more, after the constants.
  Index width() const { return code_->width; }
  bool is_compiled() const { return code_->loop != nullptr; }
  bool shares_code_with(const Kernel& other) const { return code_ == other.code_; }

  /// As a `Loop`.
  void run(double* slots, int pairs, int steps, double* stream) const;

 private:
  struct Loaded {
    explicit Loaded(Routine source);
    Loaded(const Loaded&) = delete;
    ~Loaded();

    Routine routine;
    Index width = routine.slots;
    Loop loop = nullptr;
    std::vector<Folded::Twins> twins;
  };

  std::shared_ptr<const Loaded> code_;
  std::vector<Constant> constants_;
};

}  // namespace saddle
