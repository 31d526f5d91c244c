#include "engine/studies/analysis.h"

namespace saddle {
namespace {

class AnalysisJob final : public TaskJob<Analysis> {
 public:
  AnalysisJob(const Scenario& scenario, const Request& /*request*/) : scenario_(scenario) {}

 private:
  Task run() override {
    report_.width = scenario_.game().width();
    return scenario_.analyse(report_.findings);
  }

  const Scenario& scenario_;
};

}  // namespace

std::unique_ptr<AnyJob> Analysis::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<AnalysisJob>(scenario, request);
}

}  // namespace saddle
