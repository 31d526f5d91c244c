#include "engine/rules/compiled_rate.h"

namespace saddle {
namespace {

class HotRate {
 public:
  HotRate(Integrator::Rate plain, TracedRate traced)
      : plain_(std::move(plain)), traced_(std::move(traced)) {}

  void evaluate(const ConstView& z, View rate) {
    if (++calls_ == Kernel::kWorthCompiling) compile(z.size());
    if (z.size() != size_) return plain_(z, rate);
    for (Index i = 0; i < size_; ++i) slots_[2 * i] = z[i];
    kernel_->run(slots_.data(), 1, 1, nullptr);
    for (Index i = 0; i < size_; ++i) rate[i] = slots_[2 * i];
  }

 private:
  // The rate takes the place of z.
  void compile(Index size) {
    kernel_ = Trace::compile(true, [&](Trace& trace) {
      const TracedVector z = trace.slots(size);
      if (TracedVector rate(size); traced_(trace, z, rate)) trace.keep(z, rate);
    });
    if (!kernel_ || !kernel_->is_compiled()) return;
    size_ = size;
    slots_.resize(2 * size);
    for (const Constant& constant : kernel_->constants())
      slots_.insert(slots_.end(), 2, constant.value);
  }

  Integrator::Rate plain_;
  TracedRate traced_;
  Step calls_ = 0;
  std::optional<Kernel> kernel_;
  Index size_ = 0;  // of the z that it was compiled for
  std::vector<double> slots_;
};

}  // namespace

Integrator::Rate compiled_when_hot(Integrator::Rate plain, TracedRate traced) {
  return [hot = std::make_shared<HotRate>(std::move(plain), std::move(traced))](
             const ConstView& z, View rate) { hot->evaluate(z, rate); };
}

}  // namespace saddle
