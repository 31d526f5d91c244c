#pragma once

#include <cstdint>
#include <limits>

#include "engine/math/scalar.h"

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

/// The value of an operation. One with a single argument ignores `b`.
[[gnu::always_inline]] inline double calculate(Op op, double a, double b) {
  switch (op) {
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return a * b;
    case Op::divide: return a / b;
    case Op::power: return std::pow(a, b);
    case Op::min: return a < b || std::isnan(a) ? a : b;
    case Op::max: return a > b || std::isnan(a) ? a : b;
    case Op::negate: return -a;
    case Op::sin: return std::sin(a);
    case Op::cos: return std::cos(a);
    case Op::exp: return std::exp(a);
    case Op::log: return std::log(a);
    case Op::sqrt: return std::sqrt(a);
    case Op::tanh: return std::tanh(a);
    case Op::sigmoid: return sigmoid(a);
    case Op::softplus: return softplus(a);
    case Op::abs: return std::abs(a);
    case Op::sign: return a == 0 ? 0 : std::copysign(1.0, a);
    case Op::tan: return std::tan(a);
    case Op::atan: return std::atan(a);
    case Op::sinh: return std::sinh(a);
    case Op::cosh: return std::cosh(a);
    case Op::relu: return a < 0 ? 0 : a;
    case Op::domain: return a >= 0 ? -0.0 : std::numeric_limits<double>::quiet_NaN();
    default: return a;
  }
}

}  // namespace saddle
