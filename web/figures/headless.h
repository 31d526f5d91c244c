#pragma once

#include <map>

#include "engine/studies/study.h"
#include "web/figures/printing.h"

namespace saddle {

/// Does each job at once, to the end. Figures come out as on a page that has been left to settle.
class ImmediateJobs final : public JobSource {
 public:
  explicit ImmediateJobs(const Scenario& scenario) : scenario_(scenario) {}

  Mailbox& fetch(Errand errand) override;
  int workers() const override { return 1; }

 private:
  const Scenario& scenario_;
  std::map<std::tuple<std::string_view, Bytes, double>, Mailbox> reports_;
};

/// The scene at the view's paused moment, or else at the end.
Scene final_scene(const Scenario& scenario, JobSource& jobs);
/// A figure of that scene, computed on the spot.
std::string print_now(const Scenario& scenario, const PrintOptions& options);

}  // namespace saddle
