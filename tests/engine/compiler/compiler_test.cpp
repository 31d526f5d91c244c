#include "engine/compiler/scheduler.h"
#include "engine/compiler/trace.h"
#include "engine/formula/operation.h"
#include "tests/support.h"

namespace saddle {
namespace {

TEST(Exponential, IsRightToAboutAUnitInTheLastPlace) {
  Random random(1, Purpose::search);
  for (int k = 0; k < 200'000; ++k) {
    const double x = k % 2 == 0 ? random.uniform(-708, 709) : random.normal();
    const long double exact = std::exp(static_cast<long double>(x));
    ASSERT_LT(std::abs(exponential(x) / exact - 1), 3e-16) << x;
  }
  EXPECT_EQ(exponential(0.0), 1);
  for (const double x : {-709.0, -1e100, -kInfinity}) EXPECT_EQ(exponential(x), 0);
  for (const double x : {710.0, 1e100, kInfinity}) EXPECT_EQ(exponential(x), kInfinity);
  EXPECT_TRUE(std::isnan(exponential(kAbsent)));
}

/// One step of a kernel from these slots.
std::vector<double> after_a_step(const Kernel& kernel, const Routine& routine,
                                 std::vector<double> values) {
  for (const Constant& constant : kernel.constants()) values.push_back(constant.value);
  std::vector<double> slots;
  for (const double value : values) slots.insert(slots.end(), 2, value);
  interpret(routine, slots.data(), 1, 1, nullptr);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = slots[2 * i];
  values.resize(kernel.variables());
  return values;
}

/// Random operations on some numbers and on awkward constants, of which the last few are kept.
template <class S>
std::vector<S> random_calculation(std::uint64_t seed, std::vector<S> values) {
  Random random(seed, Purpose::search);
  const std::size_t count = values.size();
  values.append_range(std::array{0.0, -0.0, 1.0, -1.0, 2.0, 0.25, 3.0, kInfinity, -kInfinity});
  for (int k = 0; k < 12; ++k) {
    const Op last = random.below(3) == 0 ? Op::relu : Op::negate;
    const Op op =
        static_cast<Op>(std::to_underlying(Op::add) +
                        random.below(std::to_underlying(last) - std::to_underlying(Op::name)));
    const S a = values[random.below(values.size())];
    values.push_back(calculate<S>(op, a, values[random.below(values.size())]));
  }
  return {values.end() - count, values.end()};
}

TEST(Trace, SimplifiesAndSchedulesWithoutChangingABit) {
  const std::vector<double> inputs{0.7, -0.0, 0, -1.3, 1e300, kAbsent, 5e-324, 2};
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    const auto kernel = Trace::compile(true, [&](Trace& trace) {
      const TracedVector slots = trace.slots(std::ssize(inputs));
      const auto results = random_calculation<Traced>(seed, {slots.begin(), slots.end()});
      trace.keep(slots, TracedVector::Map(results.data(), slots.size()));
    });
    const std::vector<double> expected = random_calculation(seed, inputs);
    const std::vector<double> found = after_a_step(*kernel, scheduled(kernel->routine()), inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      ASSERT_TRUE(std::isnan(expected[i]) ? std::isnan(found[i]) : Traced(found[i]).is(expected[i]))
          << "seed " << seed << ": " << found[i] << " for " << expected[i];
    }
  }
}

/// Long chains, and slots that only change places.
void describe_long_step(Trace& trace, std::uint64_t seed) {
  const TracedVector slots = trace.slots(6);
  std::vector<Traced> values{slots.begin(), slots.end() - 2};
  for (std::uint64_t round = 0; round < 3; ++round) {
    const auto changes = random_calculation(seed + round, values);
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = exponential(-abs(values[(i + 1) % 4])) + min(trace.fed(), changes[i]);
    trace.log(values[0]);
  }
  values.append_range(std::array{slots[5], slots[4]});
  trace.keep(slots, TracedVector::Map(values.data(), slots.size()));
}

TEST(Scheduler, CutsALongStepIntoStagesThatGiveTheSameNumbers) {
  for (std::uint64_t seed = 0; seed < 300; seed += 3) {
    const auto kernel =
        Trace::compile(false, [&](Trace& trace) { describe_long_step(trace, seed); });
    const auto outcome = [&](const Routine& routine) {
      Random random(seed, Purpose::noise);
      Matrix slots = Matrix::Zero(2, routine.slots);
      slots.leftCols(6) = random.normals(12).reshaped(2, 6);
      for (Index slot = 6; const Constant& constant : kernel->constants())
        slots.col(slot++).setConstant(constant.value);
      Vector stream = random.normals(2 * 5 * (routine.feeds + routine.logs));
      interpret(routine, slots.data(), 1, 5, stream.data());
      return std::pair(Matrix(slots.leftCols(6)), stream);
    };
    const Routine staged = scheduled(kernel->routine());
    EXPECT_GE(
        std::ranges::count(staged.code, Routine::Code::next_stage, &Routine::Instruction::code), 3);
    EXPECT_EQ(outcome(staged), outcome(kernel->routine())) << seed;

    // Only memory lasts from one stage to the next.
    for (std::size_t i = 0, begun = 0; const Routine::Instruction& one : staged.code) {
      if (one.code == Routine::Code::next_stage) begun = i;
      for (int k = 0; k < one.arity(); ++k) ASSERT_GE(one.operand(k), begun);
      ++i;
    }
  }
}

std::optional<Kernel> powers_of(double factor, int count) {
  return Trace::compile(true, [&](Trace& trace) {
    const Traced x = trace.slot();
    Traced product = x;
    for (int k = 0; k < count; ++k) product *= factor;
    trace.keep(x, product);
  });
}

TEST(Trace, SharesCodeBetweenConstantsAndGivesUpOnWhatIsTooLong) {
  EXPECT_TRUE(powers_of(3, 2)->shares_code_with(*powers_of(5, 2)));
  EXPECT_FALSE(powers_of(3, 2)->shares_code_with(*powers_of(3, 4)));
  EXPECT_EQ(after_a_step(*powers_of(5, 2), powers_of(3, 2)->routine(), {2})[0], 50);
  EXPECT_FALSE(powers_of(3, Trace::kMaxInstructions));
}

}  // namespace
}  // namespace saddle
