#include "engine/jobs/job.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

/// MMWU against the flow, from the scenario's start, as the step is halved again and again
/// (Observation 4.1 and Theorem 3.5 of Jain, Piliouras and Sim).
class LimitJob final : public TaskJob {
 public:
  LimitJob(const Scenario& scenario, const Json& spec)
      : scenario_(scenario),
        reference_(vector_from(spec["reference"])),
        coarsest_(three_digits(1 / scenario.game().strategic().tensors()->width())) {}

 private:
  /// The runs are compared after each of so many of the coarsest steps.
  static constexpr Step kLooks = 30;
  static constexpr int kDrawnOrbits = 4;

  Task run() override {
    const Scenario exact = with_run("flow", coarsest_ / 4);
    Simulation flow(exact, 0, {}, false);
    std::vector<Vector> flow_states;
    for (Step look = 1; look <= kLooks; ++look) {
      while (!flow.move_to(4 * look, Deadline(0))) co_yield 0;
      flow_states.emplace_back(flow.strategies());
    }
    choose_column(flow);
    add_orbit(flow, "flow");

    const int halvings = scenario_.game().size() <= 200 ? 10 : 6;
    for (int k = 0; k <= halvings; ++k) {
      const double mu = std::ldexp(coarsest_, -k);
      const Scenario stepped = with_run("simultaneous", mu);
      Simulation mmwu(stepped, 0, reference_, false);
      const double before = entropy_of(mmwu);
      double distance = 0;
      for (Step look = 1; look <= kLooks; ++look) {
        while (!mmwu.move_to(look << k, Deadline(0)))
          co_yield std::ldexp(1 + static_cast<double>(look) / kLooks, k - halvings - 1);
        distance = std::max(
            distance, state_distance(scenario_.kind(), mmwu.strategies(), flow_states[look - 1]));
      }
      rows_.append_range(
          std::array{mu, distance, (entropy_of(mmwu) - before) / mmwu.learner().time()});
      if (k < kDrawnOrbits) add_orbit(mmwu, numbered("orbit", k));
    }
  }

  Scenario with_run(const char* rule, double step) const {
    return scenario_.with(
        {{"runs", Json::array({{{"rule", rule}, {"step", step}}})}, {"stop", {{"steps", 0}}}});
  }

  static double entropy_of(Simulation& simulation) {
    return simulation.result()["measures"].value("relativeEntropy", kAbsent);
  }

  /// The coordinate that the flow moves furthest.
  void choose_column(Simulation& flow) {
    const std::vector<double> rows = flow.series();
    const Index width = std::ssize(flow.columns());
    const Matrix coordinates = Matrix::Map(rows.data(), width, std::ssize(rows) / width)
                                   .middleRows(2, flow.coordinate_count());
    (coordinates.rowwise().maxCoeff() - coordinates.rowwise().minCoeff()).maxCoeff(&column_);
    column_ += 2;
    orbits_.head["coordinate"] = flow.columns()[column_];
  }

  void add_orbit(Simulation& simulation, const std::string& name) {
    const std::vector<double> rows = simulation.series();
    const Index width = std::ssize(simulation.columns());
    float* out = orbits_.add(name, std::ssize(rows) / width, 2, {"time", "value"}).data();
    for (std::size_t at = 0; at < rows.size(); at += width)
      out = std::ranges::copy(std::array{rows[at + 1], rows[at + column_]}, out).out;
  }

  void describe(Packet& packet) override {
    packet.include(orbits_);
    packet.head["coordinate"] = orbits_.head.value("coordinate", "");
    packet.add_rows("limit", rows_, {"step", "distance", "rate"});
  }

  const Scenario& scenario_;
  Vector reference_;
  double coarsest_;
  Index column_ = 0;
  std::vector<double> rows_;
  Packet orbits_;
};

}  // namespace

std::unique_ptr<Job> limit_job(const Scenario& scenario, const Json& spec) {
  return create_job<LimitJob>(scenario, spec);
}

}  // namespace saddle
