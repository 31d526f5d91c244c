#include "engine/analysis/analysis.h"
#include "engine/jobs/job.h"

namespace saddle {
namespace {

class AnalysisJob final : public TaskJob {
 public:
  AnalysisJob(const Scenario& scenario, const Json& /*spec*/) : scenario_(scenario) {}

 private:
  Task run() override { return analyse(scenario_, analysis_); }

  void describe(Packet& packet) override {
    packet.head["findings"] = analysis_.findings;
    packet.head["reference"] = to_list(analysis_.reference);
    if (is_strategic(scenario_.kind()))
      packet.head["width"] = scenario_.game().strategic().tensors()->width();
  }

  const Scenario& scenario_;
  Analysis analysis_;
};

}  // namespace

std::unique_ptr<Job> analysis_job(const Scenario& scenario, const Json& spec) {
  return create_job<AnalysisJob>(scenario, spec);
}

}  // namespace saddle
