#pragma once

#include "engine/base/types.h"
#include "engine/compiler/routine.h"
#include "engine/math/scalar.h"

namespace saddle {

class Trace;

/// A scalar that records what is done to it in a Trace. So code that is generic in the scalar is
/// also the source of its own compiled form, and the two round alike.
struct Traced {
  constexpr Traced(double constant = 0) : value(constant) {}
  Traced(Trace& in, Routine::Id node) : trace(&in), id(node) {}

  bool is(double constant) const;

  double value = 0;        ///< Of a constant.
  Trace* trace = nullptr;  ///< Null for a constant.
  Routine::Id id = 0;
};

/// A comparison of traced numbers. Only `choose` can use it.
struct TracedTest {
  Traced holds;
};

Traced operator-(const Traced& a);
Traced operator+(const Traced& a, const Traced& b);
Traced operator-(const Traced& a, const Traced& b);
Traced operator*(const Traced& a, const Traced& b);
Traced operator/(const Traced& a, const Traced& b);
inline Traced& operator+=(Traced& a, const Traced& b) { return a = a + b; }
inline Traced& operator-=(Traced& a, const Traced& b) { return a = a - b; }
inline Traced& operator*=(Traced& a, const Traced& b) { return a = a * b; }
inline Traced& operator/=(Traced& a, const Traced& b) { return a = a / b; }

TracedTest operator<(const Traced& a, const Traced& b);
TracedTest operator<=(const Traced& a, const Traced& b);
TracedTest differs(const Traced& a, const Traced& b);
Traced choose(const TracedTest& test, const Traced& yes, const Traced& no);

Traced min(const Traced& a, const Traced& b);
Traced max(const Traced& a, const Traced& b);
Traced abs(const Traced& a);
Traced sqrt(const Traced& a);
Traced power_of_two(const Traced& biased);
/// It is long, so it is kept out of line.
Traced exponential(const Traced& power);
/// A function that compiled code must call, having no instruction for it.
Traced call(Routine::Function function, const Traced& a, const Traced& b);

inline double call(Routine::Function function, double a, double b) { return function(a, b); }

using TracedVector = VectorOf<Traced>;
template <class S>
inline constexpr bool kIsTraced = std::is_same_v<S, Traced>;

}  // namespace saddle

template <>
struct Eigen::NumTraits<saddle::Traced> : GenericNumTraits<saddle::Traced> {
  using Literal = saddle::Traced;
  static constexpr int IsSigned = 1;
  static constexpr int RequireInitialization = 1;
};

template <>
inline saddle::Traced Eigen::numext::maxi(const saddle::Traced& x, const saddle::Traced& y) {
  return saddle::max(x, y);
}
