#pragma once

#include "engine/rules/machine.h"
#include "engine/rules/rule.h"

namespace saddle {

/// A stepped rule that is given by its formula, whether that was typed or is built in.
template <class S>
class FormulaRule final : public Rule<S> {
 public:
  FormulaRule(const RuleFormula& formula, Index size) : Rule<S>(size), machine_(formula, size) {}

  Index memories() const override { return std::ssize(machine_.program().remembered); }

  void tune(std::span<const S> parameters) override { machine_.tune(parameters); }

  void direction(const Turn<S>& turn, Rule<S>::In w, Rule<S>::Out g) override {
    machine_.run({turn.game, w.data(), turn.start.data(), nullptr, nullptr, turn.eta, turn.clock});
    g = machine_.vector(machine_.program().direction);
    machine_.mask(g.data(), 0);
  }

  void step(const Turn<S>& turn, const VectorOf<S>& w, VectorOf<S>& next) override {
    const RuleProgram& program = machine_.program();
    S* const memory = turn.memory.data() + turn.optimizer.slots() * w.size();
    machine_.run({turn.game, w.data(), turn.start.data(), nullptr,
                  kIsTraced<S> || turn.number > turn.first ? memory : nullptr, turn.eta, turn.clock,
                  turn.first});
    if (!turn.optimizer.is_identity()) {
      this->g() = machine_.vector(program.direction);
      machine_.mask(this->g().data(), 0);
      this->descend(turn, w, next);
    } else if (program.result < 0) {
      next = w - turn.eta * machine_.vector(program.direction);
    } else {
      next = machine_.vector(program.result);
    }
    machine_.remember(memory);
    machine_.mask(next.data(), kMasked);
  }

 private:
  Machine<S> machine_;
};

}  // namespace saddle
