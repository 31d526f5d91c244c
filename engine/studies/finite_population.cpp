#include "engine/studies/finite_population.h"

#include "engine/families/strategic/analysis/moran_chain.h"
#include "engine/families/strategic/strategic_spec.h"

namespace saddle {
namespace {

const PayoffTensors& tensors_of(const Scenario& scenario) {
  return *scenario.game().as<StrategicSpec>().tensors();
}

MoranSpec without_mutation(MoranSpec spec) {
  spec.mutation = 0;
  return spec;
}

class FixationJob final : public TaskJob<Fixation> {
 public:
  FixationJob(const Scenario& scenario, const Request& request)
      : model_(without_mutation(request.population), tensors_of(scenario)),
        seed_(scenario.seed()),
        trials_(request.trials) {}

 private:
  Task run() override {
    const Index count = std::min(model_.strategies(), Fixation::kMostStrategies);
    for (Index mutant = 0; mutant < count; ++mutant) {
      for (Index resident = 0; resident < count; ++resident) {
        if (mutant != resident)
          report_.pairs.push_back({mutant, resident, fixation_chance(model_, mutant, resident)});
      }
    }
    const auto pairs = static_cast<double>(report_.pairs.size());
    for (double done = 0; Fixation::Pair& pair : report_.pairs) {
      for (Task work = try_out(pair, 6000 * trials_ / pairs); work.resume();)
        co_yield (done + work.progress()) / pairs;
      ++done;
    }
  }

  Task try_out(Fixation::Pair& pair, double budget) {
    constexpr Step stride = 1024;
    Counts start(model_.strategies());
    start[pair.resident] = model_.spec().size - 1;
    start[pair.mutant] = 1;
    const std::uint64_t first_path = (1 + pair.mutant * Fixation::kMostStrategies + pair.resident)
                                     << 20;
    Population population(model_, start, {});
    for (double spent = 0; pair.trials < trials_;) {
      population.restart(start,
                         Random::path_of(seed_, Purpose::noise,
                                         first_path + static_cast<std::uint64_t>(pair.trials)));
      while (!population.is_absorbed()) {
        // The first trial to go over is let end, unless it is very long, or long ones would count
        // less.
        if (spent > 2 * budget) co_return;
        const Step before = population.births();
        population.breed(before + stride);
        spent += static_cast<double>(population.births() - before);
        co_yield std::min(std::max(spent / budget, pair.trials / trials_), 1.0);
      }
      ++pair.trials;
      if (population.counts()[pair.mutant] > 0) ++pair.takeovers;
      if (spent > budget) break;
    }
  }

  MoranModel model_;
  std::uint64_t seed_;
  double trials_;
};

class StationaryJob final : public TaskJob<Stationary> {
 public:
  StationaryJob(const Scenario& scenario, const Request& request)
      : model_(request.population, tensors_of(scenario)),
        population_(model_, model_.counts_near(scenario.start()),
                    Random::path_of(scenario.seed(), Purpose::noise, 0)),
        births_(Step{10'000} * request.trials / (2 + model_.strategies())) {}

 private:
  Task run() override {
    const Index size = model_.spec().size;
    const Index band = report_.band = size / Stationary::kMostBands + 1;
    const Matrix none = Matrix::Zero(size / band + 1, model_.strategies());
    if (has_few_states(model_.spec(), model_.strategies())) {
      Matrix shares;
      for (Task work = find_stationary(model_, shares); work.resume();) co_yield 0;
      report_.exact = none;
      for (Index count = 0; count <= size; ++count)
        report_.exact.row(count / band) += shares.row(count);
    }
    // The first twentieth of the path is left out, since it remembers the start.
    const Step stride = std::max<Step>(size / 16, 16);
    Matrix visits = none;
    for (Step look = 1; look * stride <= births_; ++look) {
      population_.breed(look * stride);
      for (Index i = 0; i < visits.cols() && 20 * look * stride > births_; ++i)
        ++visits(population_.counts()[i] / band, i);
      if (look % (1 + 65536 / stride) != 0 && (look + 1) * stride <= births_) continue;
      if (const double looks = visits.col(0).sum(); looks > 0) report_.simulated = visits / looks;
      report_.generations = static_cast<double>(look * stride) / static_cast<double>(size);
      co_yield static_cast<double>(look * stride) / static_cast<double>(births_);
    }
  }

  MoranModel model_;
  Population population_;
  Step births_;
};

}  // namespace

std::unique_ptr<AnyJob> Fixation::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<FixationJob>(scenario, request);
}

std::unique_ptr<AnyJob> Stationary::start(const Scenario& scenario, const Request& request) {
  return std::make_unique<StationaryJob>(scenario, request);
}

}  // namespace saddle
