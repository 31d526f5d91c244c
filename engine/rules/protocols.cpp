#include "engine/rules/protocols.h"

namespace saddle {
namespace {

/// Subtracts the level at which the entries sum to 0, once those that may not be negative are cut
/// at 0. This is the nearest such point (Michelot 1986).
void level_off(View values, const auto& bounded) {
  double level = -kInfinity;
  for (Index previous = -1;;) {
    double sum = 0;
    Index count = 0;
    for (Index i = 0; i < values.size(); ++i) {
      if (bounded(i) && values[i] <= level) continue;
      sum += values[i];
      ++count;
    }
    if (count == previous || count == 0) break;
    level = std::max(level, sum / static_cast<double>(count));
    previous = count;
  }
  for (Index i = 0; i < values.size(); ++i) {
    values[i] = bounded(i) ? std::max(values[i] - level, 0.0) : values[i] - level;
  }
}

}  // namespace

void best_reply(const ConstView& u, double width, View reply) {
  const double top = u.maxCoeff();
  reply = (u.array() >= top - tie_margin(top, width)).cast<double>();
  reply /= reply.sum();
}

// ẋ = x∘(u − x·u). Dividing by Σx keeps rounding from carrying x off the simplex.
Protocol replicator(double width) {
  const auto rate = [](const ConstView& x, const ConstView& u, View out) {
    out = x.array() * (u.array() - x.dot(u) / x.sum());
  };
  return {.rate = rate, .speed = width};
}

// ẋᵢ = Σⱼ xⱼ[uᵢ − uⱼ]₊ − xᵢ Σⱼ[uⱼ − uᵢ]₊.
Protocol smith(double width) {
  const auto rate = [](const ConstView& x, const ConstView& u, View out) {
    out.setZero();
    for (Index i = 0; i < x.size(); ++i) {
      for (Index j = 0; j < i; ++j) {
        const double flow = (u[i] - u[j]) * (u[i] > u[j] ? x[j] : x[i]);
        out[i] += flow;
        out[j] -= flow;
      }
    }
  };
  return {.rate = rate, .speed = width};
}

// ẋ is u projected on the directions that stay in the simplex.
Protocol projection(double width) {
  const auto rate = [](const ConstView& x, const ConstView& u, View out) {
    out = u;
    level_off(out, [&](Index i) { return x[i] <= 0; });
  };
  return {rate, projection_flow, width};
}

// ẋ = (best reply) − x.
Protocol best_response(double width) {
  const auto rate = [width](const ConstView& x, const ConstView& u, View out) {
    best_reply(u, width, out);
    out -= x;
  };
  return {rate, best_response_flow};
}

}  // namespace saddle
