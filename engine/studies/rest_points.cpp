#include "engine/studies/rest_points.h"

#include "engine/simulation/costly_measures.h"

namespace saddle {
namespace {

class RuleRestsJob final : public TaskJob<RuleRests> {
 public:
  RuleRestsJob(const Scenario& scenario, const Request& request)
      : scenario_(scenario), run_(scenario.run_from(request.run)) {}

 private:
  Task run() override {
    std::vector<Rest> rests;
    for (Task search = find_rests_of(scenario_, run_, rests); search.resume();)
      co_yield search.progress();
    report_.rests = std::move(rests);
  }

  const Scenario& scenario_;
  RunSpec run_;
};

}  // namespace

std::unique_ptr<AnyJob> RuleRests::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<RuleRestsJob>(scenario, request);
}

}  // namespace saddle
