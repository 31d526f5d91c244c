#include "engine/jobs/job.h"
#include "engine/simulation/simulation.h"

namespace saddle {
namespace {

/// Every run again, to its stop, under every `parts`-th seed from 1 up. One measure is kept.
class SeedsJob final : public TaskJob {
 public:
  SeedsJob(const Scenario& scenario, const Json& spec)
      : scenario_(scenario),
        measure_(spec["measure"]),
        seeds_(spec["seeds"]),
        part_(spec["part"]),
        parts_(spec["parts"]) {}

 private:
  Task run() override {
    const Index runs = std::ssize(scenario_.runs());
    // Seeds go round the parts fastest, so that slow and quick rules are shared out evenly.
    for (Index trial = part_; trial < runs * seeds_; trial += parts_) {
      const Scenario reseeded = scenario_.with({{"seed", trial % seeds_ + 1}});
      Simulation simulation(reseeded, trial / seeds_, {}, false);
      const Step last = simulation.dynamics().final_step();
      while (!simulation.move_to(last, Deadline(0))) {
        const double share =
            static_cast<double>(simulation.learner().steps()) / static_cast<double>(last);
        co_yield (static_cast<double>(trial - part_) + share * static_cast<double>(parts_)) /
            static_cast<double>(runs * seeds_ + parts_ - 1 - part_);
      }
      keep(simulation, numbered(numbered("run", trial / seeds_), trial % seeds_));
    }
  }

  void keep(Simulation& simulation, const std::string& name) {
    const Columns& columns = simulation.columns();
    const auto column = std::ranges::find(columns, measure_) - columns.begin();
    const std::vector<double> series = simulation.series();
    std::vector<double> rows;
    for (std::size_t at = 0; at < series.size(); at += columns.size())
      rows.append_range(std::array{series[at], series[at + column]});
    curves_.add_rows(name, rows, {"step", "value"});
  }

  void describe(Packet& packet) override { packet.include(curves_); }

  const Scenario& scenario_;
  std::string measure_;
  Index seeds_;
  Index part_;
  Index parts_;
  Packet curves_;
};

}  // namespace

std::unique_ptr<Job> seeds_job(const Scenario& scenario, const Json& spec) {
  return create_job<SeedsJob>(scenario, spec);
}

}  // namespace saddle
