#include "engine/studies/arrows.h"

namespace saddle {
namespace {

class ArrowsJob final : public Job<Arrows> {
 public:
  ArrowsJob(const Scenario& scenario, const Request& request)
      : field_(scenario, request.view), q_(request.point) {}

  bool work(double /*goal*/, const Deadline& /*deadline*/) override { return true; }

  Report report() override {
    Vector xi(field_.dynamics().game().size());
    field_.dynamics().game().field(field_.region().state(q_), xi);
    const double unit = field_.typical_speed();
    return {(-field_.region().motion(xi) / unit).cast<float>(),
            (field_.at(q_) / unit).cast<float>()};
  }

 private:
  RegionField field_;
  Region::Point q_;
};

}  // namespace

std::unique_ptr<AnyJob> Arrows::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<ArrowsJob>(scenario, request);
}

}  // namespace saddle
