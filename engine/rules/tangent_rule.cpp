#include "engine/rules/tangent_rule.h"

#include "engine/formula/tape.h"
#include "engine/rules/machine.h"

namespace saddle {
namespace {

/// The partial derivatives of an operation in its two arguments.
class Partials {
 public:
  static Partials& of(Op op) {
    static std::map<Op, Partials> known;
    return known.try_emplace(op, op).first->second;
  }

  explicit Partials(Op op)
      : inputs_(tape_.inputs(2)),
        program_(tape_.compile(tape_.pull_back({tape_.apply(op, inputs_[0], inputs_[1])},
                                               {tape_.constant(1)}, inputs_))) {
    values_.follow(tape_);
  }

  Eigen::Vector2d at(double a, double b) {
    Eigen::Vector2d partials;
    values_.set(inputs_, Eigen::Vector2d(a, b));
    values_.run(program_, partials.data());
    return partials;
  }

 private:
  Tape tape_;
  Tape::Ids inputs_;
  Tape::Program program_;
  Tape::Values<double> values_;
};

class TangentRule final : public Rule<double> {
 public:
  TangentRule(const RuleFormula& formula, Index size)
      : Rule(size),
        base_(formula, size),
        code_(formula.program->code),
        tangents_(Matrix::Zero(size, std::ssize(code_))),
        by_a_(tangents_),
        by_b_(tangents_) {
    for (const auto& one : code_)
      moves_.push_back(one.act == Act::state || one.act == Act::recall || moves(one.a) ||
                       moves(one.b));
  }

  void tune(std::span<const double> parameters) override { base_.tune(parameters); }

  void hold(const Turn<double>& turn, In w) override {
    at_ = w;
    base_.run({turn.game, at_.data(), at_.data(), nullptr, nullptr, turn.eta, turn.clock});
    for (int i = 0; i < std::ssize(code_); ++i) {
      if (code_[i].act == Act::entrywise && moves(i)) differentiate(i);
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

  bool moves(int index) const { return index >= 0 && moves_[index] != 0; }

  void differentiate(int i) {
    const RuleProgram::Instruction& one = code_[i];
    Partials& partials = Partials::of(one.op);
    for (Index k = 0; k < at_.size(); ++k) {
      const auto both = partials.at(base_.entry(one.a, k), one.b < 0 ? 0 : base_.entry(one.b, k));
      by_a_(k, i) = moves(one.a) ? both[0] : 0;
      by_b_(k, i) = moves(one.b) ? both[1] : 0;
    }
  }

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
        for (Index k = 0; k < w.size(); ++k)
          out[k] = by_a_(k, i) * a[k] + (one.b < 0 ? 0 : by_b_(k, i) * tangents_(k, one.b));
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
  std::vector<char> moves_;  // whether each value depends on w or the memory
  Matrix tangents_;
  Matrix by_a_;
  Matrix by_b_;
};

}  // namespace

std::unique_ptr<Rule<double>> tangent_rule(const RuleFormula& formula, Index size) {
  return std::make_unique<TangentRule>(formula, size);
}

}  // namespace saddle
