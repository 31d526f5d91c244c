#include "engine/studies/study.h"

#include <map>

namespace saddle {
namespace {

std::map<std::string_view, JobStarter>& starters() {
  static std::map<std::string_view, JobStarter> all;
  return all;
}

}  // namespace

std::string_view enrol_study(std::string_view name, JobStarter start) {
  starters()[name] = start;
  return name;
}

std::unique_ptr<AnyJob> start_job(std::string_view study, const Scenario& scenario,
                                  const Bytes& request) {
  return starters().at(study)(scenario, request);
}

}  // namespace saddle
