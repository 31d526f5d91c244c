#include "engine/jobs/job.h"
#include "engine/jobs/region.h"

namespace saddle {

namespace {

/// At one point of a portrait: the direction of descent, −ξ, and that of the rule, −g.
class ArrowsJob final : public Job {
 public:
  ArrowsJob(const Scenario& scenario, const Json& spec)
      : field_(scenario, spec), q_(vector_from(spec["point"])) {}

  bool work(double /*goal*/, const Deadline& /*deadline*/) override { return true; }

  Packet report() override {
    Vector xi(field_.dynamics().game().size());
    field_.dynamics().game().field(field_.region().state(q_), xi);
    Eigen::Matrix3d columns;
    columns << q_, -field_.region().motion(xi), field_.at(q_);
    columns.rightCols<2>() /= field_.typical_speed();
    Packet packet;
    packet.add_points("arrows", columns);
    return packet;
  }

 private:
  RegionField field_;
  Region::Point q_;
};

}  // namespace

std::unique_ptr<Job> arrows_job(const Scenario& scenario, const Json& spec) {
  return create_job<ArrowsJob>(scenario, spec);
}

}  // namespace saddle
