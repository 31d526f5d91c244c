#include "engine/jobs/trials.h"

#include "engine/analysis/analysis.h"
#include "engine/analysis/fixed_points.h"
#include "engine/analysis/linearisation.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

std::optional<Linearisation> linearise_at_rest(Dynamics& dynamics) {
  if (dynamics.scenario().kind() != Kind::smooth) return std::nullopt;
  const auto rest = reference_fixed_point(dynamics.smooth(), dynamics.scenario().start().x);
  return rest ? linearise(dynamics.smooth(), dynamics.run(), *rest, dynamics.step()) : std::nullopt;
}

double radius_at_rest(Dynamics& dynamics) {
  const auto linear = linearise_at_rest(dynamics);
  return linear ? linear->spectral_radius() : kAbsent;
}

/// Takes one reported step, if the effort allows. Returns whether it did.
bool try_step(Learner& learner) {
  const Step next = learner.steps() + 1;
  learner.advance(next, 200);
  return learner.steps() == next && !learner.diverged();
}

/// The criterion of Balduzzi et al.: the mean absolute loss over the last ten steps is below 0.01.
/// Losses also vanish in passing, so ‖ξ‖ must have halved; and they need not vanish at a fixed
/// point, so a mean ‖ξ‖ below 1e-4 counts too. In other games the gap stands for the loss.
class Criterion {
 public:
  explicit Criterion(Dynamics& dynamics)
      : dynamics_(dynamics),
        xi_(dynamics.game().size()),
        losses_(dynamics.scenario().game().count()) {}

  bool met(const Learner& learner) {
    auto now = recent_.col(learner.steps() % recent_.cols());
    if (dynamics_.scenario().kind() == Kind::smooth) {
      dynamics_.smooth().losses(learner.position(), losses_);
      dynamics_.game().field(learner.position(), xi_);
      now << losses_.cwiseAbs().mean(), xi_.norm();
    } else {
      StrategicGame& game = dynamics_.strategic();
      now.setConstant(game.gap(game.play(learner.position()), game.gains(learner.position())));
    }
    if (learner.steps() == 0) first_ = now[1];
    const Eigen::Vector2d mean = recent_.rowwise().mean();
    return (mean[0] < 0.01 && mean[1] <= first_ / 2) || mean[1] < 1e-4;
  }

  double log_growth() const { return std::log(recent_.row(1).mean() / first_); }

 private:
  Dynamics& dynamics_;
  Vector xi_;
  Vector losses_;
  Eigen::Matrix<double, 2, 10> recent_ = Eigen::Matrix<double, 2, 10>::Constant(kInfinity);
  double first_ = 0;
};

/// The largest eigenvalue of the map of second moments, by power iteration.
double moment_growth(const Linearisation& linear, const Json& run, Index size) {
  constexpr int rounds = 400;
  Matrix moment = Matrix::Identity(linear.step.rows(), linear.step.rows());
  double log_growth = 0;
  for (int round = 0; round < rounds && moment.trace() > 0; ++round) {
    moment /= moment.trace();
    moment = linear.spread(moment, noise_covariance(run, size, moment));
    if (round >= rounds / 2 || moment.trace() == 0) log_growth += std::log(moment.trace());
  }
  return std::exp(2 * log_growth / rounds);
}

double first_coordinate(const GameSpec& game, const ConstView& x) {
  return game.kind == Kind::quantum && game.slices[0].size == 4 ? x[0] - x[1] : x[0];
}

void add_rest_points(const Scenario& scenario, const Json& findings, TrialRows& rows) {
  const auto add = [&](double value, Landmark landmark) {
    rows.emplace_back(value, std::to_underlying(landmark), 0);
  };
  for (const Json& rest : findings.value("restPoints", Json::array())) {
    add(rest["point"][0],
        rest["stability"] == "attracting" ? Landmark::attracting : Landmark::other_rest);
  }
  for (const Json& rest : findings.value("fixedPoints", Json::array())) {
    add(rest["point"][0][0],
        rest["attracting"] == true ? Landmark::attracting : Landmark::other_rest);
  }
  for (const Json& pair : findings.value("equilibria", Json::array()))
    add(number_from(pair[0][0]), Landmark::equilibrium);
  if (scenario.kind() == Kind::quantum && findings.contains("equilibrium")) {
    const Json& alice = findings["equilibrium"][0];
    add(alice.is_array() ? alice[2] : alice["re"][0][0], Landmark::equilibrium);
  }
}

/// Runs from one start, and notes the turning points of the second half, or else where it ends.
Task add_visits(Dynamics& dynamics, Vector start, Step steps, TrialRows& rows) {
  const GameSpec& game = dynamics.scenario().game();
  const auto learner = dynamics.learner_at(dynamics.position_of(start));
  while (learner->steps() < steps / 2 && !learner->diverged()) {
    learner->advance(steps / 2, 500);
    co_yield 0;
  }
  Eigen::Vector3d last = Eigen::Vector3d::Constant(kAbsent);
  const std::size_t before = rows.size();
  for (Pacer pacer;
       learner->steps() < steps && !learner->diverged() && rows.size() < before + 24;) {
    if (pacer.spend(1)) co_yield 0;
    if (!try_step(*learner)) continue;
    last = {last[1], last[2],
            first_coordinate(game, dynamics.game().strategies(learner->position()))};
    if ((last[1] - last[0]) * (last[2] - last[1]) < 0) rows.emplace_back(last[1], 0, 0);
  }
  if (rows.size() == before && !learner->diverged()) rows.emplace_back(last[2], 0, 0);
}

}  // namespace

double predicted_radius(const Scenario& scenario) {
  Dynamics dynamics(scenario, scenario.runs()[0]);
  return radius_at_rest(dynamics);
}

Task convergence_trial(const Scenario& scenario, Step cutoff, TrialRows& rows) {
  Dynamics dynamics(scenario, scenario.runs()[0]);
  const auto learner = dynamics.learner();
  Criterion criterion(dynamics);
  bool converged = criterion.met(*learner);
  for (Pacer pacer; !converged && learner->steps() < cutoff && !learner->diverged();) {
    if (try_step(*learner)) converged = criterion.met(*learner);
    if (pacer.spend(1)) co_yield 0;
  }
  rows.emplace_back(converged ? static_cast<double>(learner->steps()) : kAbsent,
                    learner->diverged() ? kInfinity : criterion.log_growth(),
                    radius_at_rest(dynamics));
}

Task covariance_trial(const Scenario& scenario, Step cutoff, TrialRows& rows) {
  const Scenario long_run = scenario.with({{"stop", {{"steps", 10 * cutoff}}}});
  Simulation simulation(long_run, 0, {}, false);
  while (!simulation.move_to(10 * cutoff, Deadline(0))) co_yield 0;
  const Json result = simulation.result();
  const auto total = [&](const char* name) {
    return result["status"] == "finished" && result["measures"].contains(name)
               ? matrix_from(result["measures"][name]).trace()
               : kAbsent;
  };
  rows.emplace_back(total("covariance"), total("predictedCovariance"), 0);
}

// A path soon leaves the range of doubles. It is then begun again from the start, on other noise.
Task growth_trial(const Scenario& scenario, Step cutoff, TrialRows& rows) {
  Dynamics dynamics(scenario, scenario.runs()[0]);
  double log_growth = 0;
  Step steps = 0;
  for (std::uint64_t path = 0; steps < 10 * cutoff && std::isfinite(log_growth); ++path) {
    dynamics.set_path(path);
    const auto learner = dynamics.learner();
    const double first = std::log(learner->position().norm());
    while (learner->steps() < cutoff && try_step(*learner) &&
           std::abs(std::log(learner->position().norm()) - first) < 200) {
    }
    log_growth += learner->diverged() ? kInfinity : std::log(learner->position().norm()) - first;
    steps += learner->steps();
    co_yield 0;
  }
  const auto linear = linearise_at_rest(dynamics);
  const bool one_evaluation = linear && linear->noise.size() == 1 && scenario.game().size() <= 32;
  rows.emplace_back(std::exp(log_growth / static_cast<double>(steps)),
                    one_evaluation
                        ? std::sqrt(moment_growth(*linear, dynamics.run(), scenario.game().size()))
                        : kAbsent,
                    linear ? linear->spectral_radius() : kAbsent);
}

Task bifurcation_trial(const Scenario& scenario, Step cutoff, TrialRows& rows) {
  Json run = scenario.runs()[0];
  // A flow is looked at five times in the time that its payoffs take to move it.
  if (rule_of(run).is_continuous())
    run["step"] =
        is_strategic(scenario.kind()) ? 0.2 / scenario.game().strategic().tensors()->width() : 0.05;
  Dynamics dynamics(scenario, run);
  dynamics.coarsen();
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Vector start = seed == 0 ? scenario.start().x
                                   : read_start(Node(off_centre_start(scenario.game(), seed), ""),
                                                scenario.game(), {}, seed)
                                         .x;
    for (Task visits = add_visits(dynamics, start, cutoff, rows); visits.resume();) co_yield 0;
  }
  if (scenario.game().size() > 8 ||
      (scenario.game().count() > 2 && scenario.kind() != Kind::smooth))
    co_return;
  Analysis analysis;
  for (Task work = analyse(scenario, analysis); work.resume();) co_yield 0;
  add_rest_points(scenario, analysis.findings, rows);
}

}  // namespace saddle
