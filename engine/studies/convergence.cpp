#include "engine/studies/convergence.h"

#include "engine/families/game_spec.h"
#include "engine/families/smooth/zeros.h"

namespace saddle {

Convergence::Convergence(FieldDynamics& dynamics)
    : dynamics_(dynamics),
      smooth_(dynamics.run().traits.perturbed ? nullptr
                                              : dynamic_cast<SmoothGame*>(&dynamics.game())),
      losses_(dynamics.spec().count(), kWindow) {}

void Convergence::note(Step step, const Vector& w) {
  residuals_[step % kWindow] = dynamics_.unrest(w);
  if (smooth_ != nullptr) smooth_->losses(w, losses_.col(step % kWindow));
  if (step > 0) return;
  first_ = residuals_[0];
  if (smooth_ != nullptr) first_losses_ = losses_.col(0);
}

bool Convergence::is_met(const Vector& w) {
  const double mean = residual();
  if (mean <= 1e-4 * first_) return true;
  if (smooth_ != nullptr) return mean <= first_ / 4 && losses_have_settled(w);
  return mean < (mean <= first_ / 4 ? 0.005 : 1e-12) * dynamics_.spec().width();
}

bool Convergence::losses_have_settled(const Vector& w) {
  if (residual() < sought_at_ / 4) {
    sought_at_ = residual();
    final_losses_.setConstant(losses_.rows(), kAbsent);
    if (const auto point = zero_near(*smooth_, w)) smooth_->losses(*point, final_losses_);
  }
  return (losses_.colwise() - final_losses_).cwiseAbs().mean() <
         0.005 * (first_losses_ - final_losses_).cwiseAbs().mean();
}

}  // namespace saddle
