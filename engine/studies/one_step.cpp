#include "engine/studies/one_step.h"

#include "engine/families/gan/gan_dynamics.h"
#include "engine/families/gan/probe.h"
#include "engine/rules/penalty_reader.h"
#include "engine/studies/shelf.h"

namespace saddle {
namespace {

class OneStepJob final : public Job<OneStep> {
 public:
  OneStepJob(const Scenario& scenario, const Request& request)
      : spec_(scenario.game().as<GanSpec>()),
        simulation_(watched_run(scenario, request.run)),
        generator_(spec_.generator),
        discriminator_(spec_.discriminator),
        latents_(shown_latents(spec_, OneStep::kSamples)),
        mesh_(
            lattice(OneStep::kMeshSide, 2).replicate(latents_.rows(), 1).topRows(latents_.rows())) {
  }

  bool work(double goal, const Deadline& deadline) override {
    return simulation_->move_to(simulation_->dynamics().steps_at(goal), deadline);
  }

  Report report() override {
    const Process& process = simulation_->process();
    Report report{process.steps(), process.diverged(), Eigen::Matrix2Xf::Zero(2, latents_.cols())};
    if (report.diverged) return report;
    report.noise.topRows(shown_rows()) = latents_.topRows(shown_rows());
    const Step number = std::max<Step>(process.steps(), 1);
    auto& dynamics = simulation_->dynamics<GanDynamics>();
    const RunSpec& phase = dynamics.run().phase_of(number);
    Gan<float>& game = dynamics.game_of(phase);
    game.draw(number, 0);
    const VectorOf<float>& before = process.previous<float>();
    const VectorOf<float>& after = process.position<float>();
    report.after = side_at(game, after);
    report.before = side_at(game, before);
    const VectorOf<float> move = after - before;
    for (const int i : {0, 1}) report.moved[i] = spec_.slices[i].of(move).norm();
    add_pulls(game, before, phase.objective.penalty, report);
    return report;
  }

 private:
  Index shown_rows() const { return std::min<Index>(latents_.rows(), 2); }
  const float* theta(const VectorOf<float>& w) const { return w.data() + spec_.slices[1].begin; }

  OneStep::Side side_at(Gan<float>& game, const VectorOf<float>& w) {
    OneStep::Side side{generator_.at(theta(w), latents_), discriminator_.scores(w.data()),
                       generator_.at(theta(w), mesh_)};
    game.losses(w, side.losses);
    return side;
  }

  void add_pulls(Gan<float>& game, const VectorOf<float>& w, std::optional<Penalty> penalty,
                 Report& report) {
    VectorOf<float> xi(w.size());
    VectorOf<float> turn(w.size());
    game.field(w, xi);
    report.pull = -generator_.motion(theta(w), theta(xi), latents_);
    if (penalty && !spares_rotation(penalty->kind, spec_.can)) return;
    game.antisymmetric_transpose_times(xi, turn);
    report.adjustment = -generator_.motion(theta(w), theta(turn), latents_);
  }

  const GanSpec& spec_;
  std::shared_ptr<Simulation> simulation_;
  Probe generator_;
  Probe discriminator_;
  Eigen::MatrixXf latents_;
  Eigen::MatrixXf mesh_;
};

}  // namespace

std::unique_ptr<AnyJob> OneStep::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<OneStepJob>(scenario, request);
}

}  // namespace saddle
