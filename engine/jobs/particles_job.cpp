#include "engine/jobs/job.h"
#include "engine/jobs/region.h"

namespace saddle {
namespace {

/// Particles that drift along a run's field as the clock runs. They are for the eye alone.
class ParticlesJob final : public Job {
 public:
  ParticlesJob(const Scenario& scenario, const Json& spec)
      : field_(scenario, spec),
        time_per_tick_(spec["inSteps"] ? field_.dynamics().step() : 1),
        particles_(spec["count"].get<std::size_t>()) {}

  bool work(double goal, const Deadline& deadline) override {
    if (next_ == 0) begin_round(goal);
    while (next_ < particles_.size()) {
      move(particles_[next_++]);
      if (next_ % 512 == 0 && deadline.passed()) return false;
    }
    next_ = 0;
    return true;
  }

  // Each row holds the point, its velocity in typical speeds, and its opacity.
  Packet report() override {
    Packet packet;
    float* out = packet.add("particles", std::ssize(particles_), 7).data();
    for (const Particle& particle : particles_) {
      Eigen::Vector3f::Map(out) = particle.q.cast<float>();
      Eigen::Vector3f::Map(out + 3) = (particle.velocity / field_.typical_speed()).cast<float>();
      out[6] = particle.life == 0
                   ? 0
                   : static_cast<float>(std::min(
                         {1.0, particle.age / kFade, (particle.life - particle.age) / kFade}));
      out += 7;
    }
    return packet;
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

std::unique_ptr<Job> particles_job(const Scenario& scenario, const Json& spec) {
  return create_job<ParticlesJob>(scenario, spec);
}

}  // namespace saddle
