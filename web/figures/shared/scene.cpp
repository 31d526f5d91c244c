#include "web/figures/shared/scene.h"

#include "engine/scenario/timeline.h"

namespace saddle {

Scene::Scene(const Scenario& of, JobSource& source, const Theme& colours, double now, double end)
    : scenario(of),
      jobs(source),
      theme(colours),
      clock(now),
      horizon(end),
      concealed(of.hides(Part::analysis)),
      analysis(source.request<Analysis>({}, analysis_needs(of.game()))) {
  // A quick analysis brings the equilibrium in its first report. A slow one reports without it, so
  // that the runs can start, and they start again when it comes.
  const bool wait = game().can.scores && !analysis.current();
  const Vector reference = analysis.current() ? analysis.findings.reference() : Vector();
  for (Index run = 0; run < std::ssize(scenario.runs()); ++run)
    runs.push_back(&jobs.request<Run>({run, reference}, Needs::numbers,
                                      {.goal = clock, .part = run, .wait = wait}));
}

const RunSpec& Scene::phase() const {
  const RunSpec& run = scenario.focused_run();
  return run.phase_of(steps_at(scenario, run, clock) + 1);
}

bool Scene::arrived() const {
  return std::ranges::all_of(runs, [&](const Status* run) { return run->has_reached(clock); });
}

const Findings& Scene::findings() const {
  static const Findings none;
  return concealed ? none : analysis.findings;
}

}  // namespace saddle
