#include "engine/studies/flow_limit.h"

#include "engine/families/columns.h"
#include "engine/families/field_dynamics.h"
#include "engine/rules/run_reader.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

class LimitJob final : public TaskJob<FlowLimit> {
 public:
  LimitJob(const Scenario& scenario, const Request& request)
      : scenario_(scenario),
        reference_(request.reference),
        coarsest_(three_digits(1 / scenario.game().width())) {}

 private:
  /// The runs are compared after each of so many of the coarsest steps.
  static constexpr Step kLooks = 30;
  static constexpr int kDrawnOrbits = 4;
  /// The column of a series that holds the time. The coordinates follow it.
  static constexpr Index kTime = 1;

  Task run() override {
    const Scenario exact = with_run(flow_rule(), coarsest_ / 4);
    Simulation flow(exact, 0, {}, false);
    std::vector<Vector> flow_states;
    for (Step look = 1; look <= kLooks; ++look) {
      while (!flow.move_to(4 * look, Deadline(0))) co_yield 0;
      flow_states.emplace_back(strategies_of(flow));
    }
    const RunSeries series = flow.series();
    const Index widest = widest_coordinate(series, flow.coordinate_count());
    report_.column = series.columns[widest];
    report_.flow = series.curve(kTime, widest);

    const int halvings = scenario_.game().size() <= 200 ? 10 : 6;
    for (int k = 0; k <= halvings; ++k) {
      const double mu = std::ldexp(coarsest_, -k);
      const Scenario stepped = with_run(simultaneous_rule(), mu);
      Simulation mmwu(stepped, 0, reference_, false);
      const double before = mmwu.measured(column::kRelativeEntropy);
      double distance = 0;
      for (Step look = 1; look <= kLooks; ++look) {
        while (!mmwu.move_to(look << k, Deadline(0)))
          co_yield std::ldexp(1 + static_cast<double>(look) / kLooks, k - halvings - 1);
        distance = std::max(distance,
                            scenario_.game().distance(strategies_of(mmwu), flow_states[look - 1]));
      }
      report_.distances.emplace_back(mu, distance);
      report_.entropy_rates.emplace_back(
          mu, (mmwu.measured(column::kRelativeEntropy) - before) / mmwu.process().time());
      if (k < kDrawnOrbits) report_.orbits.push_back(mmwu.series().curve(kTime, widest));
    }
  }

  Scenario with_run(const RuleInfo& rule, double step) const {
    return scenario_.with_only(run_json(rule, step), 0);
  }

  static ConstView strategies_of(Simulation& simulation) {
    return simulation.dynamics<FieldDynamics>().game().strategies(simulation.process().position());
  }

  static Index widest_coordinate(const RunSeries& series, Index coordinates) {
    const Matrix rows = series.matrix().middleRows(kTime + 1, coordinates);
    Index widest = 0;
    (rows.rowwise().maxCoeff() - rows.rowwise().minCoeff()).maxCoeff(&widest);
    return kTime + 1 + widest;
  }

  const Scenario& scenario_;
  Vector reference_;
  double coarsest_;
};

}  // namespace

std::unique_ptr<AnyJob> FlowLimit::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<LimitJob>(scenario, request);
}

}  // namespace saddle
