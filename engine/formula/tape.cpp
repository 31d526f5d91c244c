#include "engine/formula/tape.h"

#include <bit>

#include "engine/base/node.h"
#include "engine/compiler/trace.h"
#include "engine/math/dense.h"

namespace saddle {

Tape::Id Tape::push(Node node, double value) {
  nodes_.push_back(node);
  values_.push_back(value);
  return static_cast<Id>(nodes_.size()) - 1;
}

Tape::Ids Tape::inputs(Index count) {
  Ids ids(count);
  for (Id& id : ids) id = push({Op::name, 0, 0});
  return ids;
}

Tape::Id Tape::constant(double value) {
  const auto [entry, added] = constants_.try_emplace(std::bit_cast<std::uint64_t>(value));
  if (added) entry->second = push({Op::number, 0, 0}, value);
  return entry->second;
}

Tape::Id Tape::share(Node node) {
  const auto [entry, added] = shared_.try_emplace({node.op, node.a, node.b});
  node.tuned = is_fixed(node.a) && is_fixed(node.b);
  if (added)
    entry->second =
        push(node, node.tuned ? calculate(node.op, values_[node.a], values_[node.b]) : 0);
  return node.tuned && values_[entry->second] == 0 ? pin(entry->second) : entry->second;
}

Tape::Id Tape::parameter(const Term& term, const Parameters& parameters) {
  const double value = constant_value(term, parameters);
  if (term.op != Op::name || !parameters.contains(term.word)) return constant(value);
  const auto [entry, added] = parameters_.try_emplace(term.word);
  if (added) entry->second = push({.op = Op::name, .tuned = true}, value);
  return value == 0 ? pin(entry->second) : entry->second;
}

Tape::Id Tape::pin(Id id) {
  nodes_[id].pinned = true;
  return constant(values_[id]);
}

Tape::Id Tape::apply(Op op, Id a, Id b) {
  if (!is_binary(op)) b = a;
  if (is_constant(a) && is_constant(b)) return constant(calculate(op, values_[a], values_[b]));
  switch (op) {
    case Op::add:
      if (equals(a, 0) || equals(b, 0)) return equals(a, 0) ? b : a;
      if (a == b) return multiply(constant(2), a);
      if (nodes_[b].op == Op::negate) return share({Op::subtract, a, nodes_[b].a});
      if (nodes_[a].op == Op::negate) return share({Op::subtract, b, nodes_[a].a});
      return share({op, std::min(a, b), std::max(a, b)});
    case Op::subtract:
      if (a == b) return constant(0);
      return apply(Op::add, a, apply(Op::negate, b));
    case Op::negate: return multiply(constant(-1), a);
    case Op::multiply: return multiply(a, b);
    case Op::divide:
      if (equals(a, 0) && is_fixed(b) && !equals(b, 0)) return a;
      return is_fixed(b) && !is_fixed(a) ? multiply(apply(op, constant(1), b), a)
                                         : share({op, a, b});
    case Op::power: return is_fixed(a) && is_fixed(b) ? share({op, a, b}) : raise(a, b);
    default: return share({op, a, b});
  }
}

// A fixed factor goes first, where it merges with the next one.
Tape::Id Tape::multiply(Id a, Id b) {
  if (is_constant(b) || (is_fixed(b) && !is_fixed(a))) std::swap(a, b);
  if (!is_fixed(a)) return share({Op::multiply, std::min(a, b), std::max(a, b)});
  const Node inner = nodes_[b];
  if (is_constant(b)) return constant(values_[a] * values_[b]);
  if (equals(a, 0)) return a;
  if (equals(a, 1)) return b;
  if (inner.op == Op::negate && (is_constant(a) || !inner.tuned))
    return multiply(multiply(constant(-1), a), inner.a);
  if (inner.op == Op::multiply &&
      (inner.tuned ? is_constant(a) && is_constant(inner.a) : is_fixed(inner.a)))
    return multiply(multiply(a, inner.a), inner.b);
  return equals(a, -1) ? share({Op::negate, b, b}) : share({Op::multiply, a, b});
}

// Small whole powers become products, which are faster and have no singular derivative at 0.
Tape::Id Tape::raise(Id base, Id exponent) {
  const double n = values_[exponent];
  if (!is_constant(exponent) || n != std::floor(n) || n < 0 || n > 16)
    return share({Op::power, base, exponent});
  if (n == 0) return constant(1);
  const Id half = raise(base, constant(std::floor(n / 2)));
  const Id square = multiply(half, half);
  return std::fmod(n, 2) == 0 ? square : multiply(square, base);
}

Tape::Id Tape::add(const Formula& formula, const std::map<std::string, Id>& variables,
                   const Parameters& parameters) {
  const auto leaf = [&](const Term& term) {
    const auto found = variables.find(term.word);
    return found != variables.end() ? found->second : parameter(term, parameters);
  };
  return formula.fold<Id>(leaf,
                          [&](const Term& term, Id a, Id b) { return add_term(term.op, a, b); });
}

Tape::Id Tape::add_term(Op op, Id a, Id b) {
  if (op == Op::power && is_fixed(b)) b = pin(b);
  const bool root = op == Op::power && !(is_constant(b) && values_[b] == std::floor(values_[b]));
  if (op == Op::log || op == Op::sqrt || root) never_negative_.insert(a);
  if (op == Op::relu) return add_term(Op::max, a, constant(0));
  const bool kinked = op == Op::abs || op == Op::sign || op == Op::min || op == Op::max;
  if (!kinked || (is_fixed(a) && (!is_binary(op) || is_fixed(b)))) return apply(op, a, b);
  has_kinks_ = true;
  return softness_ ? softened(op, a, b) : apply(op, a, b);
}

// max(a, b) = (a + b + |a − b|)/2, and sign(a) = a/|a|.
Tape::Id Tape::softened(Op op, Id a, Id b) {
  const Id apart = is_binary(op) ? apply(Op::subtract, a, b) : a;
  const Id size =
      apply(Op::sqrt, apply(Op::add, multiply(apart, apart), multiply(*softness_, *softness_)));
  if (!is_binary(op)) return op == Op::abs ? size : apply(Op::divide, a, size);
  return multiply(constant(0.5),
                  apply(op == Op::max ? Op::add : Op::subtract, apply(Op::add, a, b), size));
}

Tape::Id Tape::within_domain(Id value) {
  for (const Id argument : never_negative_)
    value = apply(Op::add, value, apply(Op::domain, argument));
  return value;
}

template <class S>
bool Tape::Values<S>::saturated(const Program& program) const
  requires(!kIsTraced<S>)
{
  constexpr double tail = 20;
  return std::ranges::any_of(program.code, [&](const Program::Instruction& step) {
    const double a = values_[step.a];
    return (step.op == Op::exp && a < -tail) || (step.op == Op::tanh && 2 * std::abs(a) > tail) ||
           (step.op == Op::sigmoid && std::abs(a) > tail);
  });
}

Tape::Id Tape::chain(Id id, bool first, Id seed) {
  const auto [op, a, b, tuned, pinned] = nodes_[id];
  const Id one = constant(1);
  const auto times = [&](Id factor) { return multiply(seed, factor); };
  const auto step = [&](Id at) {
    return multiply(constant(0.5), apply(Op::add, one, apply(Op::sign, at)));
  };
  switch (op) {
    case Op::add: return seed;
    case Op::subtract: return first ? seed : apply(Op::negate, seed);
    case Op::multiply: return times(first ? b : a);
    case Op::divide: return apply(Op::divide, first ? seed : apply(Op::negate, times(id)), b);
    case Op::power:
      if (first) return times(multiply(b, raise(a, apply(Op::subtract, b, one))));
      return times(multiply(id, apply(Op::log, a)));
    case Op::negate: return apply(Op::negate, seed);
    case Op::sin: return times(apply(Op::cos, a));
    case Op::cos: return apply(Op::negate, times(apply(Op::sin, a)));
    case Op::exp: return times(id);
    case Op::log: return apply(Op::divide, seed, a);
    case Op::sqrt: return apply(Op::divide, times(constant(0.5)), id);
    case Op::tanh: return times(apply(Op::subtract, one, multiply(id, id)));
    case Op::sigmoid: return times(multiply(id, apply(Op::subtract, one, id)));
    case Op::softplus: return times(apply(Op::sigmoid, a));
    case Op::abs: return times(apply(Op::sign, a));
    case Op::tan: return times(apply(Op::add, one, multiply(id, id)));
    case Op::atan: return apply(Op::divide, seed, apply(Op::add, one, multiply(a, a)));
    case Op::sinh: return times(apply(Op::cosh, a));
    case Op::cosh: return times(apply(Op::sinh, a));
    case Op::relu: return times(step(a));
    case Op::min:
    case Op::max:
      return times(
          step(first == (op == Op::max) ? apply(Op::subtract, a, b) : apply(Op::subtract, b, a)));
    default: return constant(0);
  }
}

Tape::Ids Tape::pull_back(const Ids& outputs, const Ids& seeds, const Ids& inputs) {
  const Id zero = constant(0);
  const auto count = static_cast<Id>(nodes_.size());
  std::vector<bool> active(count);
  for (const Id input : inputs) active[input] = true;
  for (Id id = 0; id < count; ++id) {
    if (nodes_[id].op > Op::name) active[id] = active[nodes_[id].a] || active[nodes_[id].b];
  }

  Ids sums(count, zero);
  const auto add_to = [&](Id id, Id part) { sums[id] = apply(Op::add, sums[id], part); };
  for (std::size_t k = 0; k < outputs.size(); ++k) add_to(outputs[k], seeds[k]);
  for (Id id = count - 1; id >= 0; --id) {
    const auto [op, a, b, tuned, pinned] = nodes_[id];
    if (op <= Op::name || equals(sums[id], 0)) continue;
    if (active[a]) add_to(a, chain(id, true, sums[id]));
    if (is_binary(op) && active[b]) add_to(b, chain(id, false, sums[id]));
  }

  Ids result;
  for (const Id input : inputs) result.push_back(sums[input]);
  return result;
}

// Multiplying by ±1 and adding −0 are exact, so every form rounds as the plain operations would.
Tape::Program::Instruction Tape::instruction_for(Id id, const auto& is_private) {
  const auto [op, a, b, tuned, pinned] = nodes_[id];
  const auto fused = [&](Id left, Id right, Id addend) {
    return Program::Instruction{Op::multiply, id, left, right, addend};
  };
  const auto is_product = [&](Id part) {
    return nodes_[part].op == Op::multiply && is_private(part);
  };
  const Node first = nodes_[a];
  const Node second = nodes_[b];
  switch (op) {
    case Op::multiply: return fused(a, b, constant(-0.0));
    case Op::negate: return fused(a, constant(-1), constant(-0.0));
    case Op::add:
      if (is_product(b)) return fused(second.a, second.b, a);
      return is_product(a) ? fused(first.a, first.b, b) : fused(a, constant(1), b);
    case Op::subtract:
      if (is_product(b) && is_constant(second.a))
        return fused(constant(-values_[second.a]), second.b, a);
      return fused(b, constant(-1), a);
    default: return {op, id, a, b, b};
  }
}

Tape::Program Tape::compile(const Ids& outputs, const Program& earlier) {
  const auto count = static_cast<Id>(nodes_.size());
  std::vector<bool> known(count);
  for (const auto& instruction : earlier.code) known[instruction.target] = true;
  std::vector<int> uses(count);
  const auto is_wanted = [&](Id id) {
    return uses[id] > 0 && !known[id] && nodes_[id].op > Op::name && !nodes_[id].tuned;
  };
  for (const Id id : outputs) ++uses[id];
  for (Id id = count - 1; id >= 0; --id) {
    if (!is_wanted(id)) continue;
    ++uses[nodes_[id].a];
    ++uses[nodes_[id].b];
  }

  Program program{{}, outputs};
  for (Id id = count - 1; id >= 0; --id) {
    if (!is_wanted(id)) continue;
    const auto instruction =
        instruction_for(id, [&](Id part) { return is_wanted(part) && uses[part] == 1; });
    program.code.push_back(instruction);
    for (const Id part : {nodes_[id].a, nodes_[id].b}) {
      if (part != instruction.a && part != instruction.b && part != instruction.c) --uses[part];
    }
  }
  std::ranges::reverse(program.code);
  for (std::size_t i = 1; i < program.code.size(); ++i)
    program.code[i].chained = program.code[i].c == program.code[i - 1].target;
  return program;
}

template <class S>
void Tape::Values<S>::run(const Program& program, S* out) {
  S* const values = values_.data();
  S last = 0;
  for (const auto& [op, target, a, b, c, chained] : program.code) {
    if (op != Op::multiply) [[unlikely]]
      last = calculate<S>(op, values[a], values[b]);
    else if (chained) last += values[a] * values[b];
    else last = values[a] * values[b] + values[c];
    values[target] = last;
  }
  // Whole vectors are stored, since loading one from two separate stores stalls the processor.
  const Id* id = program.outputs.data();
  const Id* const end = id + program.outputs.size();
  if constexpr (!kIsTraced<S>) {
    for (; end - id > 1; id += 2, out += 2)
      Simd<double>::store(out, Simd<double>::Lanes{values[id[0]], values[id[1]]});
  }
  while (id != end) *out++ = values[*id++];
}

template <class S>
S Tape::Values<S>::first_value(const Tape& tape, Id id) const {
  const Node node = tape.nodes_[id];
  if (!node.tuned) return tape.values_[id];
  if constexpr (kIsTraced<S>)
    return trace_->constant({tape.values_[id], Dial{Dial::List::game, id}});
  else
    return node.op == Op::name ? tape.values_[id]
                               : calculate(node.op, values_[node.a], values_[node.b]);
}

template <class S>
bool Tape::Values<S>::tune(const Tape& tape, const Parameters& parameters)
  requires(!kIsTraced<S>)
{
  follow(tape);
  for (const auto& [name, id] : tape.parameters_) values_[id] = parameters.at(name);
  for (Id id = 0; id < std::ssize(values_); ++id) {
    const Node node = tape.nodes_[id];
    if (!node.tuned) continue;
    if (node.op != Op::name) values_[id] = first_value(tape, id);
    if (node.pinned ? values_[id] != tape.values_[id] : values_[id] == 0) return false;
  }
  return true;
}

template class Tape::Values<double>;
template class Tape::Values<Traced>;

}  // namespace saddle
