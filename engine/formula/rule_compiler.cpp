#include "engine/formula/rule_compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace saddle {
namespace {

using Act = RuleProgram::Act;
using Instruction = RuleProgram::Instruction;

/// A name is looked up only when it is used, since `prev` may be given one of a later line.
struct Operand {
  int index = -1;
  const Term* name = nullptr;
};

class RuleCompiler {
 public:
  /// The memories of the `vectors` are known to hold vectors. Others are first taken for numbers.
  RuleCompiler(RuleProgram& program, const Parameters& parameters, std::set<std::string>& vectors)
      : program_(program), code_(program.code), parameters_(parameters), vectors_(vectors) {
    code_.clear();
    program.parameters.clear();
    program.remembered.clear();
    program.basis_fault.reset();
  }

  /// Returns false if it has found more `vectors`, and must begin again.
  bool compile() {
    for (const RuleText::Line& line : program_.source.lines) {
      line_ = &line;
      within_text(program_.source.text, line.offset, [&] { add_line(line); });
    }
    for (const auto& [name, recall] : later_) {
      program_.remembered[code_[recall].slot] = lines_.at(name);
      if (code_[lines_.at(name)].is_vector && !code_[recall].is_vector)
        return !vectors_.insert(name).second;
    }
    return true;
  }

 private:
  void add_line(const RuleText::Line& line) {
    const auto leaf = [&](const Term& term) -> Operand {
      term_ = &term;
      if (term.op == Op::name) return {-1, &term};
      return {term.op == Op::number ? constant(term.value)
                                    : call(term, add({Act::state, true}), -1)};
    };
    const auto combine = [&](const Term& term, Operand a, Operand b) -> Operand {
      const bool recalls_later =
          term.word == "prev" && term.arguments == 2 && a.name != nullptr && is_later(a.name->word);
      const int first = recalls_later ? -1 : resolved(a);
      if (term.op == Op::power && b.name != nullptr && b.name->word == "T" &&
          code_[first].is_vector)
        refuse_term(term, "for the inner product, write dot(a, b)");
      const int second = term.arguments == 2 ? resolved(b) : -1;
      term_ = &term;
      if (term.op == Op::multiply) check_product(first, second);
      if (recalls_later) return {recall_later(a.name->word, second)};
      return {term.op == Op::call ? call(term, first, second) : entrywise(term.op, first, second)};
    };
    const int value = resolved(line.formula.fold<Operand>(leaf, combine));
    if (line.name.empty()) finish(as_vector(value));
    else lines_[line.name] = value;
  }

  /// Refuses the products of two vectors that a paper would not mean entry by entry.
  void check_product(int a, int b) const {
    if (!code_[a].is_vector || !code_[b].is_vector) return;
    if (term_->word == "·" || term_->word == "⋅" || term_->word == "\\cdot")
      refuse(
          "for the inner product write dot(a, b), or sum(a*b) within each player; entry by entry, "
          "write *");
    const Instruction& factor = code_[code_[a].op == Op::multiply ? code_[a].b : a];
    if (factor.act > Act::field && code_[factor.a].act == Act::state)
      refuse("the Jacobian is always at w, and its bracket holds what it multiplies, as in J(xi)");
  }

  bool is_later(const std::string& name) const {
    return !lines_.contains(name) &&
           std::ranges::contains(program_.source.lines, name, &RuleText::Line::name);
  }

  int resolved(Operand operand) {
    if (operand.name == nullptr) return operand.index;
    term_ = operand.name;
    const std::string& name = term_->word;
    if (lines_.contains(name)) return lines_[name];
    if (is_later(name))
      refuse(fmt::format("{0} has no value yet; for the last step's, from 0, write prev({0}, 0)",
                         name));
    if (!program_.source.owns(name)) return parameter(name);
    if (name == "eta" || name == "t") return add({name == "t" ? Act::clock : Act::eta});
    return add({name == "w0" ? Act::start : name == "u" ? Act::gains : Act::state, true});
  }

  int parameter(const std::string& name) {
    if (!parameters_.contains(name)) {
      if (name == "eta" || name == "η")
        refuse("a flow has no step: leave eta out, or begin with next w =");
      if (name == "w" || name == "w0")
        refuse("dx/dt moves the shares x, given the payoffs u, and has no w");
      if (name == "x" || name == "u")
        refuse("x and u are for a rule that begins with dx/dt =; this one has w and xi");
    }
    for (const std::string_view earlier : {"_prev", "_old", "_last"}) {
      if (name.ends_with(earlier) && !parameters_.contains(name))
        refuse(fmt::format("for a value at the last step, write prev({})",
                           name.substr(0, name.size() - earlier.size())));
    }
    constant_value(*term_, parameters_);
    auto& known = program_.parameters;
    if (!std::ranges::contains(known, name)) known.push_back(name);
    return add({.act = Act::parameter,
                .slot = static_cast<int>(std::ranges::find(known, name) - known.begin())});
  }

  int call(const Term& term, int a, int b) {
    const std::string& name = term.word;
    if (name == "prev") return remember(a, b < 0 ? a : b);
    if (name == "dot") return dot(a, b);
    if (name == "norm") return entrywise(Op::sqrt, dot(a, a));
    if (name == "sum" || name == "softmax") {
      note_basis(name + " goes over a vector's entries");
      return add({name == "sum" ? Act::sum : Act::softmax, true, as_vector(a)});
    }
    if (program_.source.form == RuleForm::shares)
      refuse(fmt::format("dx/dt has the payoffs u, and no {}", name));
    if (name == "xi" && !code_[a].is_vector && code_[a] != Instruction{Act::constant})
      refuse("xi(v) is the field at a vector v; for a multiple of the field, write xi*(…)");
    const auto of = [&](Act act) { return add({act, true, as_vector(a)}); };
    if (name == "xi" || name == "J") return of(name == "J" ? Act::jacobian : Act::field);
    if (name == "JT" || name == "AT")
      return of(name == "JT" ? Act::transposed : Act::antisymmetric_transposed);
    if (name == "A") return entrywise(Op::negate, of(Act::antisymmetric_transposed));
    const int forward = of(Act::jacobian);
    const int both = entrywise(Op::add, forward, of(Act::transposed));
    return entrywise(Op::multiply, both, constant(0.5));
  }

  int dot(int a, int b) {
    if (code_[a].is_vector || code_[b].is_vector)
      return add({Act::dot, false, as_vector(a), as_vector(b)});
    const int product = entrywise(Op::multiply, a, b);
    return entrywise(Op::multiply, product, add({Act::size}));
  }

  int entrywise(Op op, int a, int b = -1) {
    const auto is_constant = [&](int index) {
      return index < 0 || code_[index].act == Act::constant;
    };
    if (is_constant(a) && is_constant(b))
      return constant(calculate(op, code_[a].value, b < 0 ? 0 : code_[b].value));
    const bool first = code_[a].is_vector;
    const bool second = b >= 0 && code_[b].is_vector;
    const bool adds = op == Op::add || op == Op::subtract;
    if (adds && first != second) note_spread(first ? b : a);
    const bool linear = adds || op == Op::negate || (op == Op::multiply && first != second) ||
                        (op == Op::divide && !second);
    if ((first || second) && !linear) note_basis("this acts on a vector entry by entry");
    if (op == Op::power && is_constant(b) && code_[b].value == 2)
      return add({Act::entrywise, first, a, a, Op::multiply});
    return add({Act::entrywise, first || second, a, b, op});
  }

  int remember(int value, int first) {
    if (program_.source.form != RuleForm::step) refuse("a flow has no last step, and so no prev");
    const bool is_vector = code_[first].is_vector || (value >= 0 && code_[value].is_vector);
    if (is_vector) first = as_vector(first);
    if (is_vector && value >= 0) value = as_vector(value);
    const auto same = std::ranges::find_if(code_, [&](const Instruction& one) {
      return one.act == Act::recall && one.a == first && value >= 0 &&
             program_.remembered[one.slot] == value;
    });
    if (same != code_.end()) return static_cast<int>(same - code_.begin());
    if (std::ssize(program_.remembered) == RuleProgram::kMaxMemories)
      refuse(fmt::format("a rule remembers at most {} things", RuleProgram::kMaxMemories));
    program_.remembered.push_back(value);
    return add({.act = Act::recall,
                .is_vector = is_vector,
                .a = first,
                .slot = static_cast<int>(program_.remembered.size()) - 1});
  }

  int recall_later(const std::string& name, int first) {
    if (vectors_.contains(name)) first = as_vector(first);
    const auto same = std::ranges::find_if(
        later_, [&](const auto& one) { return one.first == name && code_[one.second].a == first; });
    return same != later_.end() ? same->second
                                : later_.emplace_back(name, remember(-1, first)).second;
  }

  void finish(int value) {
    program_.result = value;
    if (program_.source.form != RuleForm::step) return;
    const Instruction last = code_[value];
    const int eta = add({Act::eta});
    if (last.op == Op::subtract && code_[last.a].act == Act::state &&
        code_[last.b].op == Op::multiply && code_[last.b].a == eta) {
      program_.result = -1;
      program_.direction = as_vector(code_[last.b].b);
      return;
    }
    const auto moved = displacement(value);
    program_.direction = as_vector(entrywise(
        Op::divide, moved ? *moved : entrywise(Op::subtract, add({Act::state, true}), value), eta));
  }

  /// w − value, where the value is w plus other terms. Subtracting would lose a short step.
  std::optional<int> displacement(int value) {
    const Instruction last = code_[value];
    if (last.act == Act::state) return constant(0);
    const auto rest =
        last.op == Op::add || last.op == Op::subtract ? displacement(last.a) : std::nullopt;
    if (!rest) return std::nullopt;
    return entrywise(last.op == Op::add ? Op::subtract : Op::add, *rest, last.b);
  }

  int constant(double value) { return add({.act = Act::constant, .value = value}); }

  int as_vector(int index) {
    if (code_[index].is_vector) return index;
    note_spread(index);
    return add({Act::spread, true, index});
  }

  int add(Instruction instruction) {
    const auto found = std::ranges::find(code_, instruction);
    if (found != code_.end()) return static_cast<int>(found - code_.begin());
    if (std::ssize(code_) == RuleProgram::kMaxInstructions)
      refuse(fmt::format("a rule takes at most {} operations", RuleProgram::kMaxInstructions));
    if (instruction.act >= Act::field && ++evaluations_ > RuleProgram::kMaxEvaluations)
      refuse(fmt::format("a rule uses xi and the Jacobian at most {} times",
                         RuleProgram::kMaxEvaluations));
    code_.push_back(instruction);
    return static_cast<int>(code_.size()) - 1;
  }

  void note_spread(int number) {
    if (code_[number].act != Act::constant || code_[number].value != 0)
      note_basis("here a number stands for a vector of it");
  }

  void note_basis(const std::string& cause) {
    if (program_.basis_fault) return;
    try {
      within_text(program_.source.text, line_->offset, [&] {
        refuse(cause +
               ", so in a quantum game it would depend on the basis. Sums, multiples, dot and norm "
               "do not");
      });
    } catch (const Refusal& refusal) {
      program_.basis_fault = refusal;
    }
  }

  [[noreturn]] void refuse(const std::string& cause) const { refuse_term(*term_, cause); }

  RuleProgram& program_;
  std::vector<Instruction>& code_;
  const Parameters& parameters_;
  std::set<std::string>& vectors_;
  std::map<std::string, int> lines_;
  std::vector<std::pair<std::string, int>> later_;  // names recalled before their lines
  const RuleText::Line* line_ = nullptr;
  const Term* term_ = nullptr;  // the one being compiled
  int evaluations_ = 0;
};

/// Drops the instructions that nothing needs.
void prune(RuleProgram& program) {
  std::vector<int*> roots{&program.result, &program.direction};
  for (int& value : program.remembered) roots.push_back(&value);
  // Index −1, for no operand, has the first place.
  std::vector<int> places(program.code.size() + 1, -1);
  for (const int* root : roots) places[*root + 1] = 0;
  for (std::size_t i = program.code.size(); i > 0; --i) {
    if (places[i] == 0) places[program.code[i - 1].a + 1] = places[program.code[i - 1].b + 1] = 0;
  }
  places[0] = -1;
  for (std::size_t i = 0; Instruction one : std::exchange(program.code, {})) {
    if (places[++i] < 0) continue;
    places[i] = static_cast<int>(program.code.size());
    one.a = places[one.a + 1];
    one.b = places[one.b + 1];
    program.code.push_back(one);
  }
  for (int* root : roots) *root = places[*root + 1];
}

/// A game's products are taken where its field last was.
void keep_products_at_w(RuleProgram& program) {
  bool at_w = false;
  for (Instruction& one : program.code) {
    if (one.act == Act::field) at_w = program.code[one.a].act == Act::state;
    else if (one.act > Act::field) one.refocuses = !std::exchange(at_w, true);
  }
}

}  // namespace

void compile_rule(RuleProgram& program, const Parameters& parameters) {
  for (std::set<std::string> vectors; !RuleCompiler(program, parameters, vectors).compile();) {
  }
  prune(program);
  keep_products_at_w(program);
}

}  // namespace saddle
