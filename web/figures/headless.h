#pragma once

#include <map>

#include "engine/studies/study.h"
#include "web/figures/shared/scene.h"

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

/// A figure at the view's paused moment, or else at the end. An empty id means the main figure.
std::string figure_svg(const Scenario& scenario, std::string_view id, bool dark,
                       bool thumbnail = false);

}  // namespace saddle
