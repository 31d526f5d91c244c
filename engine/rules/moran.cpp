#include "engine/rules/moran.h"

#include <numeric>

namespace saddle {
namespace {

/// Replaces payoffs by fitness. An exponential one is scaled to 1 at the payoff `top`.
void to_fitness(const MoranSpec& spec, double top, View payoffs) {
  const double beta = spec.intensity;
  for (double& u : payoffs)
    u = spec.fitness == Fitness::linear ? 1 - beta + beta * u
                                        : exponential(std::min(beta * (u - top), 300.0));
}

/// Replaces fitness by the chances of the child's strategy. Where nobody is fit, all are alike.
void to_births(const MoranSpec& spec, const ConstView& shares, View fitness) {
  fitness = shares.cwiseProduct(fitness).cwiseMax(0);
  if (fitness.sum() == 0) fitness = shares;
  fitness = fitness.array() * ((1 - spec.mutation) / fitness.sum()) +
            spec.mutation / static_cast<double>(shares.size());
}

}  // namespace

MoranModel::MoranModel(const MoranSpec& spec, const PayoffTensors& tensors)
    : spec_(spec),
      payoffs_(
          Matrix::Map(tensors.tensors[0].data(), tensors.axes[0], tensors.axes[0]).transpose()) {}

// The individuals that rounding down leaves over go to the largest remainders.
Counts MoranModel::counts_near(const ConstView& shares) const {
  Vector wanted = static_cast<double>(spec_.size) * shares;
  Counts counts;
  for (double& part : wanted) part -= counts.emplace_back(static_cast<int>(part + 1e-9));
  for (Index left = spec_.size - std::reduce(counts.begin(), counts.end()); left > 0; --left) {
    const auto largest = std::ranges::max_element(wanted);
    ++counts[largest - wanted.begin()];
    *largest -= 1;
  }
  return counts;
}

void MoranModel::fitness(const Counts& counts, Vector& out) const {
  out.resize(strategies());
  double top = -kInfinity;
  for (Index i = 0; i < strategies(); ++i) {
    double total = -payoffs_(i, i);
    for (Index j = 0; j < strategies(); ++j) total += payoffs_(i, j) * counts[j];
    out[i] = total / static_cast<double>(spec_.size - 1);
    if (counts[i] > 0) top = std::max(top, out[i]);
  }
  to_fitness(spec_, top, out);
}

Vector MoranModel::births(const Counts& counts) const {
  Vector chances;
  fitness(counts, chances);
  to_births(spec_, Eigen::VectorXi::Map(counts.data(), strategies()).cast<double>(), chances);
  return chances;
}

Protocol infinite_population(const MoranSpec& spec) {
  return {[spec](const ConstView& x, const ConstView& u, View rate) {
    to_fitness(spec, (x.array() > 0).select(u, -kInfinity).maxCoeff(), rate = u);
    to_births(spec, x, rate);
    rate -= x;
  }};
}

// A birth changes each payoff by a fixed amount, so fitness is updated from a table. It is worked
// out anew before rounding can build up, or an exponential overflow.
Population::Population(const MoranModel& model, Counts counts, Random::Path path)
    : model_(&model), counts_(std::move(counts)), path_(path) {
  const MoranSpec& spec = model.spec();
  const Matrix& payoffs = model.payoffs();
  const Matrix each =
      spec.intensity / static_cast<double>(spec.size - 1) * (payoffs.array() - payoffs.minCoeff());
  changes_.resize(each.rows(), 2 * each.cols());
  changes_ << each, -each;
  const bool linear = spec.fitness == Fitness::linear;
  for (double& change : changes_.reshaped()) change = linear ? change : exponential(change);
  const double reach = each.maxCoeff() * static_cast<double>(spec.size + 1);
  refresh_ = !linear && reach > 300
                 ? 1
                 : static_cast<Step>(std::min(64 / (each.maxCoeff() + 1e-9) + 1, 256.0));
}

void Population::restart(const Counts& counts, Random::Path path) {
  counts_ = counts;
  path_ = path;
  births_ = 0;
}

bool Population::is_absorbed() const {
  return model_->spec().mutation == 0 && std::ranges::contains(counts_, model_->spec().size);
}

void Population::breed(Step goal) {
  const auto breed_with = [&]<Fitness Kind>(Step end) {
    if (counts_.size() == 2) breed_briefly<Kind, 2>(end);
    else if (counts_.size() == 3) breed_briefly<Kind, 3>(end);
    else breed_briefly<Kind, Eigen::Dynamic>(end);
  };
  while (births_ < goal && !is_absorbed()) {
    if (births_ % refresh_ == 0) model_->fitness(counts_, fitness_);
    const Step end = std::min(goal, (births_ / refresh_ + 1) * refresh_);
    if (model_->spec().fitness == Fitness::linear) breed_with.operator()<Fitness::linear>(end);
    else breed_with.operator()<Fitness::exponential>(end);
  }
}

// Choices are made by counting thresholds, since a branch on them could not be predicted. A few
// strategies' numbers stay in registers.
template <Fitness Kind, int Strategies>
void Population::breed_briefly(Step goal) {
  constexpr bool in_registers = Strategies != Eigen::Dynamic;
  Eigen::Vector<double, Strategies> fitness = fitness_;
  Eigen::Vector<int, Strategies> counts = Eigen::VectorXi::Map(counts_.data(), fitness_.size());
  const auto n = static_cast<int>(fitness.size());
  const auto size = static_cast<double>(model_->spec().size);
  const double mutation = model_->spec().mutation;
  const double stretch = 1 / (1 - mutation);
  const double* const changes = changes_.data();
  for (Step number = std::exchange(births_, goal) + 1; number <= goal; ++number) {
    Random random(path_, number);
    const double choice = random.uniform();
    const auto victim = static_cast<int>(random.uniform() * size);
    double total = -0.0;
    for (int i = 0; i < n; ++i) total += counts[i] * fitness[i];
    // Where nobody is fit, all are alike.
    const bool barren = Kind == Fitness::linear && total < 1e-9;
    const double parent = std::min((choice - mutation) * stretch, 1.0) * (barren ? size : total);
    int born = 0;
    int died = 0;
    double weight = -0.0;
    for (int i = 0, people = 0; i < n - 1; ++i) {
      born += static_cast<int>((weight += counts[i] * (barren ? 1 : fitness[i])) < parent);
      died += static_cast<int>((people += counts[i]) <= victim);
    }
    if (choice <= mutation) born = std::min(static_cast<int>(choice / mutation * n), n - 1);
    for (int i = 0; i < n; ++i) {
      const double more = changes[born * n + i];
      const double fewer = changes[(n + died) * n + i];
      fitness[i] = Kind == Fitness::linear ? fitness[i] + fewer + more : fitness[i] * fewer * more;
      if (in_registers) counts[i] += static_cast<int>(i == born) - static_cast<int>(i == died);
    }
    if (in_registers) continue;
    ++counts[born];
    --counts[died];
  }
  fitness_ = fitness;
  std::ranges::copy(counts, counts_.begin());
}

}  // namespace saddle
