#include "engine/rules/tangent_rule.h"

#include "engine/formula/tape.h"
#include "engine/rules/machine.h"

namespace saddle {
namespace {

/// The partial derivatives of an operation in its two arguments.
Eigen::Vector2d partials_of(Op op, double a, double b) {
  struct Derived {
    Tape tape;
    Tape::Ids inputs = tape.inputs(2);
    Tape::Program program;
    Tape::Values<double> values;
  };
  static std::map<Op, Derived> known;
  const auto [entry, added] = known.try_emplace(op);
  auto& [tape, inputs, program, values] = entry->second;
  if (added)
    program = tape.compile(
        tape.pull_back({tape.apply(op, inputs[0], inputs[1])}, {tape.constant(1)}, inputs));
  Eigen::Vector2d partials;
  values.follow(tape);
  values.set(inputs, Eigen::Vector2d(a, b));
  values.run(program, partials.data());
  return partials;
}

class TangentRule final : public Rule<double> {
 public:
  TangentRule(const RuleFormula& formula, const Turn<double>& turn, const Vector& w)
      : Rule(w.size()),
        at_(w),
        base_(formula, w.size()),
        code_(formula.program->code),
        tangents_(Matrix::Zero(w.size(), std::ssize(code_))),
        by_a_(tangents_),
        by_b_(tangents_) {
    base_.run({turn.game, at_.data(), at_.data(), nullptr, nullptr, turn.eta, turn.clock});
    for (int i = 0; const auto& one : code_) {
      moves_.push_back(one.act == Act::state || one.act == Act::recall || moves(one.a) ||
                       moves(one.b));
      for (Index k = 0; k < w.size() && one.act == Act::entrywise; ++k) {
        const Eigen::Vector2d partials =
            partials_of(one.op, base_.entry(one.a, k), one.b < 0 ? 0 : base_.entry(one.b, k));
        by_a_(k, i) = partials[0];
        by_b_(k, i) = partials[1];
      }
      ++i;
    }
  }

  Index memories() const override { return std::ssize(base_.program().remembered); }

  void step(const Turn<double>& turn, const Vector& w, Vector& next) override {
    for (int i = 0; i < std::ssize(code_); ++i) {
      if (moves(i)) push_forward(turn, w, i);
    }
    g() = tangents_.col(base_.program().direction);
    descend(turn, w, next);
    for (Index slot = 0; const int source : base_.program().remembered)
      turn.remembered(slot++) = tangents_.col(source);
  }

 private:
  using Act = RuleProgram::Act;

  bool moves(int index) const { return index >= 0 && moves_[index]; }

  // A number's tangent fills its column. As for every rule, the change in J itself is left out: it
  // is multiplied by ξ, which is 0 at a fixed point.
  void push_forward(const Turn<double>& turn, const Vector& w, int i) {
    const RuleProgram::Instruction& one = code_[i];
    View out = tangents_.col(i);
    const auto a = Vector::Map(one.a < 0 ? w.data() : &tangents_(0, one.a), w.size());
    switch (one.act) {
      case Act::recall:
        out = turn.remembered(one.slot);
        return one.is_vector ? void() : void(out.setConstant(out[0]));
      case Act::entrywise:
        out.setZero();
        if (moves(one.a)) out += by_a_.col(i).cwiseProduct(a);
        if (moves(one.b)) out += by_b_.col(i).cwiseProduct(tangents_.col(one.b));
        return;
      case Act::dot:
        return void(out.setConstant(a.dot(base_.vector(one.b)) +
                                    tangents_.col(one.b).dot(base_.vector(one.a))));
      case Act::sum:
        for (const Slice own : turn.game.players()) own.of(out).setConstant(own.of(a).sum());
        return;
      case Act::softmax:
        for (const Vector x = base_.vector(i); const Slice own : turn.game.players())
          own.of(out) = own.of(x).array() * (own.of(a).array() - own.of(x).dot(own.of(a)));
        return;
      case Act::field: return turn.game.field(a, out);
      case Act::jacobian: return turn.game.jacobian_times(a, out);
      case Act::transposed: return turn.game.jacobian_transpose_times(a, out);
      case Act::antisymmetric_transposed: return turn.game.antisymmetric_transpose_times(a, out);
      default: out = a;
    }
  }

  Vector at_;
  Machine<double> base_;
  const std::vector<RuleProgram::Instruction>& code_;
  std::vector<bool> moves_;  // whether each value depends on w or the memory
  Matrix tangents_;
  Matrix by_a_;
  Matrix by_b_;
};

}  // namespace

std::unique_ptr<Rule<double>> tangent_rule(const RuleFormula& formula, const Turn<double>& turn,
                                           const Vector& w) {
  return std::make_unique<TangentRule>(formula, turn, w);
}

}  // namespace saddle
