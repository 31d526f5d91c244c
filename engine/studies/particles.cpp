#include "engine/studies/particles.h"

namespace saddle {
namespace {

class ParticlesJob final : public Job<Particles> {
 public:
  ParticlesJob(const Scenario& scenario, const Request& request)
      : field_(scenario, request.view),
        time_per_tick_(request.in_steps ? field_.dynamics().step().size : 1),
        particles_(request.count) {}

  bool work(double goal, const Deadline& deadline) override {
    if (next_ == 0) begin_round(goal);
    while (next_ < particles_.size()) {
      move(particles_[next_++]);
      if (next_ % 512 == 0 && deadline.passed()) return false;
    }
    next_ = 0;
    return true;
  }

  Report report() override {
    const Index count = std::ssize(particles_);
    Report report{Eigen::Matrix3Xf(3, count), Eigen::Matrix3Xf(3, count), Eigen::VectorXf(count)};
    for (Index i = 0; i < count; ++i) {
      const auto& [q, velocity, age, life] = particles_[i];
      report.points.col(i) = q.cast<float>();
      report.velocities.col(i) = (velocity / field_.typical_speed()).cast<float>();
      report.opacities[i] =
          life == 0 ? 0 : static_cast<float>(std::min({1.0, age / kFade, (life - age) / kFade}));
    }
    return report;
  }

 private:
  struct Particle {
    Region::Point q = Region::Point::Zero();
    Region::Point velocity = Region::Point::Zero();
    double age = 0;  // in rounds
    double life = 0;
  };

  static constexpr double kFade = 12;
  /// The share of the region that a typical particle may cross in a round, however fast the clock.
  static constexpr double kLongestStride = 0.008;

  void begin_round(double goal) {
    h_ = std::min(std::abs(goal - clock_.value_or(goal)) * time_per_tick_,
                  kLongestStride / field_.typical_speed());
    clock_ = goal;
  }

  // The midpoint rule, with the last round's velocity standing in for the first evaluation.
  void move(Particle& particle) {
    const Region& region = field_.region();
    const Region::Point middle = particle.q + h_ / 2 * particle.velocity;
    if (particle.age < particle.life && region.contains(middle)) {
      particle.velocity = field_.at(middle);
      particle.q += h_ * particle.velocity;
      ++particle.age;
      if (region.contains(particle.q)) return;
    }
    const bool first = particle.life == 0;
    particle.q = region.sample(random_);
    particle.velocity = field_.at(particle.q);
    particle.life = std::floor(random_.uniform(60, 180));
    particle.age = first ? std::floor(random_.uniform() * particle.life) : 0;
  }

  RegionField field_;
  double time_per_tick_;
  std::vector<Particle> particles_;
  Random random_{0, Purpose::display};
  std::optional<double> clock_;
  double h_ = 0;
  std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<AnyJob> Particles::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<ParticlesJob>(scenario, request);
}

}  // namespace saddle
