#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "engine/base/types.h"
#include "engine/formula/formula.h"
#include "engine/math/dense.h"

namespace saddle {

/// Expressions as a graph that shares equal parts and folds constants. Differentiating adds to the
/// graph, so second derivatives are the same operation twice.
///
/// A parameter is not folded into other constants, so the graph serves for its other values too,
/// and gives just what a new one would. Only a value that shapes the graph is *pinned*: an
/// exponent, or a 0.
class Tape {
 public:
  using Id = int;
  using Ids = std::vector<Id>;

  /// Straight-line code that computes some nodes.
  struct Program {
    /// Under `Op::multiply` it computes a·b + c, which also serves for sums and differences. So
    /// most code runs without a jump.
    struct Instruction {
      Op op;
      Id target, a, b, c;
      bool chained = false;  ///< Whether c is the result just before, and so still in a register.
    };
    std::vector<Instruction> code;
    Ids outputs;
  };

  /// Adds so many inputs, whose ids are consecutive.
  Ids inputs(Index count);
  Id constant(double value);
  Id apply(Op op, Id a, Id b = 0);
  /// The variables are any names that stand for nodes.
  Id add(const Formula& formula, const std::map<std::string, Id>& variables,
         const Parameters& parameters);

  /// From now on a formula's |a| is added as √(a² + ε²), where ε is this input, and its other kinks
  /// likewise.
  void soften(Id epsilon) { softness_ = epsilon; }
  bool uses(const std::string& parameter) const { return parameters_.contains(parameter); }
  bool has_kinks() const { return has_kinks_; }
  /// The value, or NaN outside the domain of any formula added so far. A derivative does not tell,
  /// since that of log x is defined where log x is not.
  Id within_domain(Id value);
  /// Σ seedₖ·∂outputₖ/∂input, for each input, by reverse accumulation.
  Ids pull_back(const Ids& outputs, const Ids& seeds, const Ids& inputs);
  /// Code for the outputs. It leaves out what `earlier` has computed by the time it runs.
  Program compile(const Ids& outputs, const Program& earlier = {});

  /// The nodes' values, in double or traced, for one evaluation of the tape.
  template <class S>
  class Values;

 private:
  struct Node {
    Op op;
    Id a, b;
    bool tuned = false;  ///< Whether it depends on parameters, and on no input.
    bool pinned = false;
  };

  Id push(Node node, double value = 0);
  bool is_constant(Id id) const { return nodes_[id].op == Op::number; }
  bool equals(Id id, double value) const { return is_constant(id) && values_[id] == value; }
  bool is_fixed(Id id) const { return is_constant(id) || nodes_[id].tuned; }
  Id parameter(const Term& term, const Parameters& parameters);
  /// A fixed node's value, as a constant.
  Id pin(Id id);
  Id add_term(Op op, Id a, Id b);
  Id softened(Op op, Id a, Id b);
  Id multiply(Id a, Id b);
  Id raise(Id base, Id exponent);
  Id share(Node node);
  /// `seed` times the partial derivative of a node in its first or second argument.
  Id chain(Id id, bool first, Id seed);
  /// A node's instruction, which takes in a product that `is_private` says nothing else needs.
  Program::Instruction instruction_for(Id id, const auto& is_private);

  std::vector<Node> nodes_;
  std::vector<double> values_;  // of the fixed nodes
  std::map<std::tuple<Op, Id, Id>, Id> shared_;
  std::map<std::uint64_t, Id> constants_;
  std::map<std::string, Id> parameters_;
  std::set<Id> never_negative_;
  std::optional<Id> softness_;
  bool has_kinks_ = false;
};

template <class S>
class Tape::Values {
 public:
  /// In a trace, what depends on parameters becomes a dial, whose entry is its node.
  explicit Values(Trace* trace = nullptr) : trace_(trace) {}

  /// Takes in the nodes that have been added to the tape.
  void follow(const Tape& tape) {
    while (values_.size() < tape.nodes_.size())
      values_.push_back(first_value(tape, values_.size()));
  }
  /// Gives parameters other values. Returns false, and is of no more use, if a tape of those would
  /// have another shape.
  bool tune(const Tape& tape, const Parameters& parameters)
    requires(!kIsTraced<S>);
  std::span<const S> all() const { return values_; }

  void set(const Ids& inputs, const ConstViewOf<S>& values) {
    S* const first = values_.data() + inputs.front();
    for (Index i = 0; i < values.size(); ++i) first[i] = values.data()[i];
  }
  void run(const Program& program, S* out);
  /// Whether, when it last ran, an exponential in the program was so far along its tail that its
  /// slope is lost beside numbers near 1.
  bool saturated(const Program& program) const
    requires(!kIsTraced<S>);

 private:
  S first_value(const Tape& tape, Id id) const;

  Trace* trace_;
  std::vector<S> values_;
};

}  // namespace saddle
