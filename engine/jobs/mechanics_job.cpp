#include "engine/analysis/fixed_points.h"
#include "engine/analysis/linearisation.h"
#include "engine/jobs/job.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

/// The Jacobian where a run now is, and the eigenvalues of its step.
class MechanicsJob final : public Job {
 public:
  MechanicsJob(const Scenario& scenario, const Json& spec)
      : simulation_(scenario, spec["focus"], {}, true), game_(scenario.game().smooth()) {}

  bool work(double goal, const Deadline& deadline) override {
    const Dynamics& dynamics = simulation_.dynamics();
    return simulation_.move_to(dynamics.steps_at(goal), deadline);
  }

  Packet report() override {
    const Dynamics& dynamics = simulation_.dynamics();
    const Vector& w = simulation_.learner().position();
    const Matrix jacobian = jacobian_at(game_, w);
    Packet packet;
    if (!jacobian.allFinite()) return packet;
    packet.head["mechanics"] = mechanics_of(jacobian);
    packet.add_points("jacobian", jacobian);

    // A flow has no step, so its eigenvalues are the rates of growth, those of −J.
    const auto linear =
        linearise(game_, dynamics.run(), w, dynamics.eta(simulation_.learner().steps() + 1));
    const ComplexVector values = linear                            ? linear->multipliers()
                                 : dynamics.rule().is_continuous() ? eigenvalues(-jacobian)
                                                                   : ComplexVector();
    if (linear) set_if_finite(packet.head, "radius", values.cwiseAbs().maxCoeff());
    packet.add_rows("eigenvalues",
                    {reinterpret_cast<const double*>(values.data()),
                     2 * static_cast<std::size_t>(values.size())},
                    {"re", "im"});
    return packet;
  }

 private:
  Simulation simulation_;
  SmoothGame game_;
};

}  // namespace

std::unique_ptr<Job> mechanics_job(const Scenario& scenario, const Json& spec) {
  return create_job<MechanicsJob>(scenario, spec);
}
}  // namespace saddle
