#pragma once

#include <cstdint>

#include "engine/compiler/traced.h"

namespace saddle {

enum class Op : std::uint8_t {
  number,
  name,
  add,
  subtract,
  multiply,
  divide,
  power,
  min,
  max,
  negate,
  sin,
  cos,
  exp,
  log,
  sqrt,
  tanh,
  sigmoid,
  softplus,
  abs,
  sign,
  tan,
  atan,
  sinh,
  cosh,
  relu,
  call,    ///< One of the functions that only a rule has.
  domain,  ///< −0, which changes no sum, unless its argument is negative. Then NaN.
};

inline bool is_binary(Op op) { return op >= Op::add && op <= Op::max; }

/// The library's function for an operation that is no matter of a few instructions.
inline Routine::Function library_function(Op op) {
  switch (op) {
    case Op::power: return [](double a, double b) { return std::pow(a, b); };
    case Op::sin: return [](double a, double) { return std::sin(a); };
    case Op::cos: return [](double a, double) { return std::cos(a); };
    case Op::log: return [](double a, double) { return std::log(a); };
    case Op::tanh: return [](double a, double) { return std::tanh(a); };
    case Op::softplus: return [](double a, double) { return softplus(a); };
    case Op::tan: return [](double a, double) { return std::tan(a); };
    case Op::atan: return [](double a, double) { return std::atan(a); };
    case Op::sinh: return [](double a, double) { return std::sinh(a); };
    case Op::cosh: return [](double a, double) { return std::cosh(a); };
    default: return [](double a, double) { return a; };
  }
}

/// A scalar in which to calculate with an S: a float is widened.
template <class S>
using Wide = std::conditional_t<kIsTraced<S>, Traced, double>;

/// The value of an operation. One with a single argument ignores `b`.
template <class S = double>
Wide<S> calculate(Op op, Wide<S> a, Wide<S> b) {
  using std::abs, std::max, std::sqrt;
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    // NaN on either side gives NaN.
    case Op::min: return choose(differs(a, a), a, choose(a < b, a, b));
    case Op::max: return choose(differs(a, a), a, choose(b < a, a, b));
    case Op::negate: return -a;
    case Op::exp: return exponential(a);
    case Op::sqrt: return sqrt(a);
    case Op::sigmoid: return 1 / (1 + exponential(-a));
    case Op::abs: return abs(a);
    case Op::sign: return choose(a < 0, -1, choose(0 < a, 1, abs(a)));
    case Op::relu: return max(a, Wide<S>(0));
    case Op::domain: return choose(0 <= a, -0.0, kAbsent);
    default: return call(library_function(op), a, is_binary(op) ? b : a);
  }
}

}  // namespace saddle
