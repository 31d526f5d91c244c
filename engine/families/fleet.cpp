#include "engine/families/fleet.h"

namespace saddle {
namespace {

class LaneFleet final : public Fleet {
 public:
  explicit LaneFleet(const CompiledStep& step) : lanes_(step) {}

  bool suits(const Blueprint& blueprint) const override {
    return blueprint.step && blueprint.step->kernel.shares_code_with(lanes_.step().kernel);
  }
  Index room() const override { return Lanes::kMost; }
  void add(const Launch& launch) override {
    lanes_.add(*launch.blueprint.step, launch.start, launch.step_size,
               noise_path(launch.blueprint.dynamics.conditions().seed, launch.path), launch.dials);
  }
  void remove(Index run) override { lanes_.remove(run); }
  void advance(int steps) override { lanes_.advance(steps); }
  bool diverged(Index run) override { return lanes_.diverged(run); }
  Lanes::Entries position(Index run) override { return lanes_.position(run); }
  Lanes::Log gauges(Index run) override { return lanes_.log(run); }

 private:
  Lanes lanes_;
};

class ProcessFleet final : public Fleet {
 public:
  bool suits(const Blueprint& blueprint) const override { return !blueprint.step; }
  Index room() const override { return 1; }

  void add(const Launch& launch) override {
    launch.blueprint.dynamics.set_path(launch.path);
    runs_.push_back({&launch.blueprint, launch.blueprint.dynamics.process_at(launch.start)});
  }
  void remove(Index run) override {
    std::swap(runs_[run], runs_.back());
    runs_.pop_back();
  }

  void advance(int steps) override {
    for (Run& run : runs_) {
      run.gauges.resize(run.blueprint->gauge_count(), steps);
      run.begun = 0;
      if (run.gauges.size() == 0 && !run.blueprint->dynamics.rule().is_continuous()) {
        run.process->advance(run.process->steps() + steps, steps);
        continue;
      }
      for (int step = 0; step < steps; ++step) {
        if (run.gauged < run.process->steps()) gauge(run);
        if (!try_step(*run.process)) break;
      }
    }
  }

  bool diverged(Index run) override { return runs_[run].process->diverged(); }
  Lanes::Entries position(Index run) override {
    const Vector& w = runs_[run].process->position();
    return {w.data(), w.size(), Eigen::InnerStride<>(1)};
  }
  Lanes::Log gauges(Index run) override {
    const Matrix& all = runs_[run].gauges;
    return {all.data(), all.rows(), runs_[run].begun, {all.rows(), 1}};
  }

 private:
  struct Run {
    const Blueprint* blueprint;
    std::unique_ptr<Process> process;
    Matrix gauges;
    Index begun = 0;
    Step gauged = -1;
  };

  static void gauge(Run& run) {
    FieldDynamics& dynamics = run.blueprint->dynamics;
    const Vector& w = run.process->position();
    auto column = run.gauges.col(run.begun++);
    if (column.size() > 0) column[0] = std::pow(dynamics.unrest(w), 2);
    if (column.size() > 1) dynamics.game().losses(w, column.tail(column.size() - 1));
    run.gauged = run.process->steps();
  }

  std::vector<Run> runs_;
};

}  // namespace

// The unrest of a rule that rests away from the solutions is its speed, which is not traced.
// And a lane takes one kind of step from start to end.
Blueprint::Blueprint(FieldDynamics& dynamics, Gauges gauges) : dynamics(dynamics), gauges(gauges) {
  if (dynamics.run().next || (gauges != Gauges::none && dynamics.run().traits.perturbed)) return;
  const bool unmasked = CompiledStep::is_unmasked(dynamics.start());
  step = CompiledStep::of(dynamics.game(), dynamics.run(), {.unmasked = unmasked},
                          [&](const CompiledStep::Moment& now) {
                            TracedVector values(gauge_count());
                            if (values.size() > 0) values[0] = now.game.squared_residual(now.w);
                            if (values.size() > 1)
                              now.game.losses(now.w, values.tail(values.size() - 1));
                            for (const Traced& value : values) now.trace.log(value);
                          });
  if (step && step->kernel.routine().slots > Lanes::kMostSlots) step.reset();
}

Index Blueprint::gauge_count() const {
  return gauges == Gauges::unrest_and_losses ? 1 + dynamics.spec().count()
                                             : std::to_underlying(gauges);
}

std::unique_ptr<Fleet> Fleet::of(const Blueprint& blueprint) {
  if (blueprint.step) return std::make_unique<LaneFleet>(*blueprint.step);
  return std::make_unique<ProcessFleet>();
}

std::vector<std::unique_ptr<Fleet>> fleets_of_paths(const Blueprint& blueprint, Index first_path,
                                                    Index count) {
  std::vector<std::unique_ptr<Fleet>> fleets;
  for (Index path = 0; path < count; ++path) {
    if (path % Lanes::kMost == 0) fleets.push_back(Fleet::of(blueprint));
    fleets.back()->add({blueprint, blueprint.dynamics.start(), blueprint.dynamics.step().size,
                        static_cast<std::uint64_t>(first_path + path)});
  }
  return fleets;
}

}  // namespace saddle
