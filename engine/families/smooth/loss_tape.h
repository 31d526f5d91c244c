#pragma once

#include <optional>

#include "engine/formula/tape.h"
#include "engine/model/bounds.h"

namespace saddle {

struct SmoothLosses {
  struct Player {
    std::vector<std::string> variables;
    Formula loss;
  };
  struct Definition {
    std::string name;
    Formula formula;
  };
  std::vector<Player> players;
  Parameters parameters;
  /// Each uses only those before it.
  std::vector<Definition> definitions;
  Bounds bounds;

  std::vector<Slice> slices() const;
  std::vector<std::string> variables() const;
  std::vector<Definition> used_definitions() const;
};

/// The losses as a tape, with code for each thing that is asked of the game. That is derived on
/// first use, so a rule pays only for what it asks.
class LossTape {
 public:
  using Program = Tape::Program;

  /// If `soft`, each kink is rounded off, over the width in `softness`.
  LossTape(const SmoothLosses& spec, bool soft);

  const Program& own_field(int player);
  // These run after the field's. The products are with v.
  const Program& forward();
  const Program& transposed();
  const Program& antisymmetric();
  const Program& gradient(int player);
  const Program& hessian(int player);

  Tape tape;
  Tape::Ids w;
  Tape::Ids v;
  Tape::Ids softness;
  Program losses;
  Program field;

 private:
  using Lazy = std::optional<Program>;

  const Program& after_field(Lazy& program, const auto& derive);
  Tape::Ids gradient_in(int player, const Tape::Ids& variables);
  Tape::Ids forward_product();
  Tape::Ids antisymmetric_product();
  Tape::Ids transposed_product() { return tape.pull_back(field.outputs, v, w); }

  std::vector<Slice> players_;
  std::vector<Lazy> own_fields_;
  Lazy forward_;
  Lazy transposed_;
  Lazy antisymmetric_;
  std::vector<Lazy> gradients_;
  std::vector<Lazy> hessians_;
};

}  // namespace saddle
