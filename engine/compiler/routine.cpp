#include "engine/compiler/routine.h"

#include "engine/math/scalar.h"

namespace saddle {

int Routine::Instruction::latency() const {
  using enum Code;
  switch (code) {
    case slot:
    case fed:
    case keep:
    case log: return 0;
    case add:
    case subtract:
    case multiply:
    case choose: return 3;
    case divide: return 13;
    case sqrt: return 20;
    default: return 1;
  }
}

double evaluate(Routine::Code code, double a, double b, double c) {
  using enum Routine::Code;
  switch (code) {
    case negate: return -a;
    case abs: return std::abs(a);
    case sqrt: return std::sqrt(a);
    case power_of_two: return saddle::power_of_two(a);
    case add: return a + b;
    case subtract: return a - b;
    case multiply: return a * b;
    case divide: return a / b;
    case min: return std::min(a, b);
    case max: return std::max(a, b);
    case less: return a < b ? 1 : 0;
    case at_most: return a <= b ? 1 : 0;
    case unequal: return a != b ? 1 : 0;
    case only_if: return b != 0 ? a : 0;
    case choose: return c != 0 ? a : b;
    default: std::unreachable();
  }
}

namespace {

void interpret_step(const Routine& routine, double* values, double* slots, double* stream) {
  using Code = Routine::Code;
  for (double* value = values; const auto& [code, a, b, c] : routine.code) {
    switch (code) {
      case Code::slot: *value = slots[2 * c]; break;
      case Code::fed: *value = stream[2 * c]; break;
      case Code::next_stage: break;
      case Code::keep: slots[2 * c] = values[a]; break;
      case Code::log: stream[2 * c] = values[a]; break;
      case Code::call: *value = routine.functions[c](values[a], values[b]); break;
      default: *value = evaluate(code, values[a], values[b], values[c]);
    }
    ++value;
  }
}

}  // namespace

void interpret(const Routine& routine, double* slots, int pairs, int steps, double* stream) {
  std::vector<double> values(routine.code.size());
  for (int pair = 0; pair < pairs; ++pair) {
    for (int step = 0; step < steps; ++step, stream += 2 * (routine.feeds + routine.logs)) {
      for (int lane = 0; lane < (routine.alone ? 1 : 2); ++lane)
        interpret_step(routine, values.data(), slots + 2 * pair * routine.slots + lane,
                       stream + lane);
    }
  }
}

}  // namespace saddle
