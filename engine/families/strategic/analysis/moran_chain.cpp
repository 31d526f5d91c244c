#include "engine/families/strategic/analysis/moran_chain.h"

#include <fmt/format.h>

#include "engine/base/refusal.h"

namespace saddle {
namespace {

constexpr double kMostFixationTerms = 1e8;

double log_of_sum(double a, double b) {
  return a == -kInfinity ? b : std::max(a, b) + softplus(-std::abs(a - b));
}

/// The ways in which so many individuals can share so many strategies.
double ways(Index individuals, Index strategies) {
  double count = 1;
  for (Index k = 1; k < strategies; ++k)
    count = count * static_cast<double>(individuals + k) / static_cast<double>(k);
  return count;
}

/// Numbers the states so that a step changes the number by at most the ways for one strategy fewer.
Index number_of(const Counts& counts) {
  double number = 0;
  for (Index k = 1, sum = 0; k < std::ssize(counts); ++k)
    number += ways((sum += counts[k - 1]) - 1, k + 1);
  return static_cast<Index>(number);
}

/// Goes from (N, 0, …) through every state. Returns false after the last.
bool to_next(Counts& counts) {
  const auto first = std::ranges::find_if(counts, [](int count) { return count > 0; });
  if (first + 1 == counts.end()) return false;
  ++first[1];
  counts[0] = std::exchange(*first, 0) - 1;
  return true;
}

void each_state(const MoranModel& model, const std::function<void(Counts&)>& visit) {
  Counts counts(model.strategies());
  counts[0] = model.spec().size;
  do visit(counts);
  while (to_next(counts));
}

/// The chances of moving between states, which lie in a band about the diagonal.
class Moves {
 public:
  explicit Moves(const MoranModel& model)
      : reach(static_cast<Index>(ways(model.spec().size, model.strategies() - 1))),
        band_(Matrix::Zero(2 * reach + 1,
                           static_cast<Index>(ways(model.spec().size, model.strategies())))) {
    each_state(model, [&](Counts& counts) {
      const Index from = number_of(counts);
      const Vector births = model.births(counts);
      for (int& dying : counts) {
        if (dying == 0) continue;
        const double chance = dying-- / static_cast<double>(model.spec().size);
        for (Index born = 0; born < births.size(); --counts[born++]) {
          ++counts[born];
          (*this)(from, number_of(counts)) += chance * births[born];
        }
        ++dying;
      }
    });
  }

  Index states() const { return band_.cols(); }
  double& operator()(Index from, Index to) { return band_(reach + to - from, from); }

  Index reach;

 private:
  Matrix band_;
};

}  // namespace

void check_population(const MoranModel& model) {
  const auto& [size, beta, kind, mutation] = model.spec();
  const double least = model.payoffs().minCoeff();
  if (kind == Fitness::linear && 1 - beta + beta * least < -1e-12)
    throw Refusal("",
                  fmt::format("a linear fitness 1 − β + βu is negative at the payoff {:g}: lower "
                              "the intensity to {:.3g}, or use exponential fitness",
                              least, std::floor(1e3 / (1 - least)) / 1e3));
  const auto pairs = static_cast<double>(model.strategies() * (model.strategies() - 1));
  if (pairs * static_cast<double>(size) > kMostFixationTerms)
    throw Refusal("", fmt::format("with {} strategies the size is at most {:.0f}",
                                  model.strategies(), std::floor(kMostFixationTerms / pairs)));
}

// 1/(1 + Σₖ Πₗ≤ₖ f_resident/f_mutant), in logarithms.
double fixation_chance(const MoranModel& model, Index mutant, Index resident) {
  const auto& [size, beta, kind, mutation] = model.spec();
  const Matrix& a = model.payoffs();
  const auto payoff = [&, others = static_cast<double>(size - 1)](Index i, Index mutants) {
    return (a(i, mutant) * static_cast<double>(mutants) +
            a(i, resident) * static_cast<double>(size - mutants) - a(i, i)) /
           others;
  };
  double log_product = 0;
  double top = 0;
  double sum = 1;  // over exp(top)
  for (Index mutants = 1; mutants < size; ++mutants) {
    const double own = beta * payoff(mutant, mutants);
    const double rival = beta * payoff(resident, mutants);
    if (kind == Fitness::exponential) log_product += rival - own;
    else if (own != rival && 1 - beta + own <= 0) return 0;
    else if (own != rival)
      log_product += std::log(std::max(1 - beta + rival, 0.0) / (1 - beta + own));
    if (log_product <= top) sum += exponential(log_product - top);
    else sum = sum * exponential(std::exchange(top, log_product) - log_product) + 1;
  }
  return std::exp(-top) / sum;
}

Matrix fixation_chances(const MoranModel& model) {
  Matrix chances(model.strategies(), model.strategies());
  for (Index i = 0; i < chances.rows(); ++i) {
    for (Index j = 0; j < chances.cols(); ++j)
      chances(i, j) =
          i == j ? 1 / static_cast<double>(model.spec().size) : fixation_chance(model, i, j);
  }
  return chances;
}

bool has_few_states(const MoranSpec& spec, Index strategies) {
  return strategies > 1 && ways(spec.size, strategies) * ways(spec.size, strategies - 1) <= 2e6;
}

// The elimination of Grassmann, Taksar and Heyman (1985), which never subtracts. Its last pass is
// in logarithms, since a valley between two peaks may be too deep for a double.
Task find_stationary(const MoranModel& model, Matrix& shares) {
  Moves moves(model);
  for (Index last = moves.states() - 1; last > 0; --last) {
    const Index first = std::max<Index>(last - moves.reach, 0);
    const auto down = Vector::Map(&moves(last, first), last - first);
    const double leaving = std::max(down.sum(), 1e-300);
    for (Index from = first; from < last; ++from)
      Vector::Map(&moves(from, first), down.size()) += (moves(from, last) /= leaving) * down;
    if (last % 256 == 0) co_yield 0;
  }
  Vector logs = Vector::Constant(moves.states(), -kInfinity);
  logs[0] = 0;
  for (Index to = 1; to < logs.size(); ++to) {
    for (Index from = std::max<Index>(to - moves.reach, 0); from < to; ++from)
      logs[to] = log_of_sum(logs[to], logs[from] + std::log(moves(from, to)));
    if (to % 256 == 0) co_yield 0;
  }
  const double top = logs.maxCoeff();
  shares.setZero(model.spec().size + 1, model.strategies());
  each_state(model, [&](const Counts& counts) {
    const double weight = exponential(logs[number_of(counts)] - top);
    for (Index i = 0; i < shares.cols(); ++i) shares(counts[i], i) += weight;
  });
  shares /= shares.col(0).sum();
}

}  // namespace saddle
