#include "engine/studies/speeds.h"

namespace saddle {
namespace {

class SpeedJob final : public TaskJob<Speeds> {
 public:
  SpeedJob(const Scenario& scenario, const Request& view)
      : field_(scenario, view), line_(field_.region().dimension() == 1) {}

 private:
  Task run() override {
    Matrix values(kLatticeSide, line_ ? 1 : kLatticeSide);
    for (Index j = 0; j < values.cols(); ++j) {
      for (Index i = 0; i < kLatticeSide; ++i) {
        const Region::Point velocity =
            field_.at(field_.region().pulled_inside(lattice_point(i, j), 1e-9));
        values(i, j) = line_ ? velocity.x() : field_.region().length(velocity);
      }
      co_yield static_cast<double>(j) / kLatticeSide;
    }
    if (!line_) values /= std::max(values.maxCoeff(), 1e-300);
    report_.values = values.cast<float>();
  }

  RegionField field_;
  bool line_;
};

}  // namespace

std::unique_ptr<AnyJob> Speeds::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<SpeedJob>(scenario, request);
}

}  // namespace saddle
