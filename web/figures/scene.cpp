#include "web/figures/scene.h"

namespace saddle {

Scene::Scene(const Scenario& of, JobSource& source, const Theme& colours, double now, double end)
    : scenario(of),
      jobs(source),
      theme(colours),
      clock(now),
      horizon(end),
      concealed(of.lists("hidden", "analysis")) {
  // A quick analysis brings the equilibrium in its first report. A slow one reports without it, so
  // that the runs can start, and they start again when it comes.
  analysis = &jobs.request({{"job", "analysis"}}, Needs::game);
  const bool ready = is_current(*analysis) || !is_strategic(scenario.kind());
  const Json reference = is_current(*analysis) ? analysis->head["reference"] : Json::array();
  for (Index run = 0; run < std::ssize(scenario.runs()); ++run) {
    Json order{{"job", "run"}, {"run", run}, {"reference", reference}};
    if (!ready) order["wait"] = true;
    runs.push_back(&jobs.request(order, Needs::numbers, clock));
  }
}

std::vector<const Packet*> Scene::in_parts(Json spec, Needs needs) const {
  std::vector<const Packet*> parts;
  spec["parts"] = jobs.workers();
  for (int part = 0; part < jobs.workers(); ++part) {
    spec["part"] = part;
    parts.push_back(&jobs.request(spec, needs));
  }
  return parts;
}

double progress_of(const std::vector<const Packet*>& parts) {
  double sum = 0;
  for (const Packet* part : parts) sum += is_current(*part) ? part->head.value("progress", 0.0) : 0;
  return sum / static_cast<double>(parts.size());
}

const Json& Scene::findings() const {
  static const Json none = Json::object();
  return analysis->head.contains("findings") && !concealed ? analysis->head["findings"] : none;
}

Vector Scene::equilibrium() const {
  return findings().contains("equilibrium") ? vector_from(analysis->head["reference"]) : Vector();
}

}  // namespace saddle
