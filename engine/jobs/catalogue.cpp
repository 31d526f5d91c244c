#include <map>

#include "engine/jobs/job.h"

namespace saddle {

std::unique_ptr<Job> make_job(const Scenario& scenario, const Json& spec) {
  static const std::map<std::string, JobFactory*> factories{{"analysis", analysis_job},
                                                            {"run", run_job},
                                                            {"orbit", orbit_job},
                                                            {"particles", particles_job},
                                                            {"speed", speed_job},
                                                            {"contours", contours_job},
                                                            {"streamlines", streamlines_job},
                                                            {"basins", basins_job},
                                                            {"arrows", arrows_job},
                                                            {"limit", limit_job},
                                                            {"cloud", cloud_job},
                                                            {"records", records_job},
                                                            {"next-return", next_return_job},
                                                            {"sweep", sweep_job},
                                                            {"ensemble", ensemble_job},
                                                            {"mechanics", mechanics_job},
                                                            {"seeds", seeds_job}};
  return factories.at(spec["job"])(scenario, spec);
}

}  // namespace saddle
