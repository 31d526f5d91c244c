#include <map>

#include "engine/jobs/job.h"

namespace saddle {

std::unique_ptr<Job> make_job(const Scenario& scenario, const Json& spec) {
  static const std::map<std::string, JobFactory*> factories{
      {"analysis", analysis_job},       {"run", run_job},      {"orbit", orbit_job},
      {"particles", particles_job},     {"speed", speed_job},  {"contours", contours_job},
      {"streamlines", streamlines_job}, {"basins", basins_job}};
  return factories.at(spec["job"])(scenario, spec);
}

}  // namespace saddle
