#include "engine/studies/mechanics.h"

#include "engine/families/smooth/labels.h"
#include "engine/families/smooth/smooth_dynamics.h"
#include "engine/math/decompositions.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

class MechanicsJob final : public Job<LocalMechanics> {
 public:
  MechanicsJob(const Scenario& scenario, const Request& request)
      : simulation_(scenario, request.run, {}, true) {}

  bool work(double goal, const Deadline& deadline) override {
    return simulation_.move_to(simulation_.dynamics().steps_at(goal), deadline);
  }

  Report report() override {
    auto& dynamics = simulation_.dynamics<SmoothDynamics>();
    const Matrix jacobian = jacobian_at(dynamics.game(), simulation_.process().position());
    if (!jacobian.allFinite()) return {};
    Report report{jacobian.cast<float>(), mechanics_of(jacobian)};
    const auto linear = dynamics.linearised(simulation_.process());
    const ComplexVector values =
        linear ? linear->multipliers() : dynamics.flow_rates(simulation_.process().position());
    for (const Complex value : values) report.eigenvalues.emplace_back(value.real(), value.imag());
    if (linear && std::isfinite(values.cwiseAbs().maxCoeff()))
      report.radius = values.cwiseAbs().maxCoeff();
    return report;
  }

 private:
  Simulation simulation_;
};

}  // namespace

std::unique_ptr<AnyJob> LocalMechanics::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<MechanicsJob>(scenario, request);
}

}  // namespace saddle
