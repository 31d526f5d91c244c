#include "engine/compiler/traced.h"

#include "engine/compiler/trace.h"

namespace saddle {
namespace {

using Code = Routine::Code;

Trace* trace_of(const Traced& a, const Traced& b, const Traced& c = 0) {
  return a.trace != nullptr ? a.trace : b.trace != nullptr ? b.trace : c.trace;
}

Traced record(Code code, const Traced& a, const Traced& b = 0, const Traced& c = 0) {
  Trace* const trace = trace_of(a, b, c);
  return trace != nullptr ? trace->apply(code, {a, b, c})
                          : evaluate(code, a.value, b.value, c.value);
}

bool is_negated(const Traced& a) {
  return a.trace != nullptr && a.trace->at(a.id).code == Code::negate;
}

bool is_power_of_two(const Traced& a) {
  int exponent = 0;
  return a.trace == nullptr && std::frexp(a.value, &exponent) == 0.5 && std::abs(exponent) < 1000;
}

}  // namespace

bool Traced::is(double constant) const {
  return trace == nullptr &&
         std::bit_cast<std::uint64_t>(value) == std::bit_cast<std::uint64_t>(constant);
}

// Only identities that hold to the bit are used. So x + 0 and 0·x stay, for the sake of −0 and NaN.

Traced operator-(const Traced& a) {
  return is_negated(a) ? Traced(*a.trace, a.trace->at(a.id).a) : record(Code::negate, a);
}

Traced operator+(const Traced& a, const Traced& b) {
  if (a.is(-0.0) || b.is(-0.0)) return a.is(-0.0) ? b : a;
  if (is_negated(b)) return a - -b;
  return is_negated(a) ? b - -a : record(Code::add, a, b);
}

Traced operator-(const Traced& a, const Traced& b) {
  if (b.is(0)) return a;
  return is_negated(b) ? a + -b : record(Code::subtract, a, b);
}

Traced operator*(const Traced& a, const Traced& b) {
  if (a.is(1) || a.is(-1)) return a.is(1) ? b : -b;
  if (b.is(1) || b.is(-1)) return b * a;
  if (is_negated(a)) return b.trace == nullptr ? -a * -b : -(-a * b);
  return is_negated(b) ? b * a : record(Code::multiply, a, b);
}

Traced operator/(const Traced& a, const Traced& b) {
  return is_power_of_two(b) ? a * (1 / b.value) : record(Code::divide, a, b);
}

TracedTest operator<(const Traced& a, const Traced& b) { return {record(Code::less, a, b)}; }
TracedTest operator<=(const Traced& a, const Traced& b) { return {record(Code::at_most, a, b)}; }
TracedTest differs(const Traced& a, const Traced& b) {
  const bool never_is = a.trace != nullptr && b.is(a.trace->impossible);
  return {never_is ? 1 : record(Code::unequal, a, b)};
}

Traced choose(const TracedTest& test, const Traced& yes, const Traced& no) {
  if (test.holds.trace == nullptr) return test.holds.is(1) ? yes : no;
  return no.is(0) ? record(Code::only_if, yes, test.holds)
                  : record(Code::choose, yes, no, test.holds);
}

Traced min(const Traced& a, const Traced& b) {
  return b.is(kInfinity) ? a : record(Code::min, a, b);
}
Traced max(const Traced& a, const Traced& b) {
  return b.is(-kInfinity) ? a : record(Code::max, a, b);
}
Traced abs(const Traced& a) { return record(Code::abs, a); }
Traced sqrt(const Traced& a) { return record(Code::sqrt, a); }
Traced power_of_two(const Traced& biased) { return record(Code::power_of_two, biased); }
Traced exponential(const Traced& power) { return exponential<Traced>(power); }

Traced call(Routine::Function function, const Traced& a, const Traced& b) {
  Trace* const trace = trace_of(a, b);
  return trace != nullptr ? trace->call(function, a, b) : function(a.value, b.value);
}

}  // namespace saddle
