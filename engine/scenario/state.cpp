#include "engine/scenario/state.h"

#include <format>

#include "engine/games/observables.h"
#include "engine/math/hermitian.h"
#include "engine/math/space.h"

namespace saddle {
namespace {

Vector normalised(const Node& node, const Vector& x, double total, std::string_view what) {
  if (std::abs(total - 1) > 0.02 + 1e-12) node.refuse(std::format("{} {:.4g}, not 1", what, total));
  return x / total;
}

Vector read_shares(const Node& node, Index count, const Parameters& parameters) {
  const Vector shares = node.constants(count, parameters);
  if (shares.minCoeff() < 0) node.refuse("a probability cannot be negative");
  return normalised(node, shares, shares.sum(), "the probabilities sum to");
}

Vector read_density(const Node& node, Index n, const Parameters& parameters, Random random) {
  if (node.json().is_string()) {
    node.one_of({"random"});
    return coordinates_of(random_state(n, random, 2.5));
  }
  if (n == 2 && node.json().is_array()) {
    const Vector bloch = node.constants(3, parameters);
    if (bloch.norm() > 1.002)
      node.refuse(
          std::format("this lies outside the Bloch ball: its length is {:.4g}", bloch.norm()));
    return qubit_state(bloch);
  }
  const Vector state = coordinates_of(read_hermitian_matrix(node, n, parameters));
  return normalised(node, state, state.head(n).sum(), "the trace is");
}

/// Lifts eigenvalues of 0 to a millionth, and says whether there were any.
bool move_inside(const Node& node, Index n, View state) {
  const auto space = Space::density_matrices(n);
  const double least = space->spectrum(state)[0];
  if (least < -0.002)
    node.refuse(std::format("a state has no negative eigenvalue, but this has {:.3g}", least));
  if (least > 1e-12) return false;
  state = space->apply([](double p) { return p > 1e-12 ? p : 1e-6; }, state);
  state /= state.head(n).sum();
  return true;
}

Json player_json(const GameSpec& game, const ConstView& x) {
  if (game.kind != Kind::quantum) return to_list(x);
  return x.size() == 4 ? to_list(bloch_vector(x, 2)) : complex_matrix_json(matrix_of(x));
}

}  // namespace

Start read_start(const Node& node, const GameSpec& game, const Parameters& parameters,
                 std::uint64_t seed) {
  if (game.kind == Kind::gan) node.refuse("a GAN starts from weights drawn from the seed");
  node.expect_list(game.count(), game.count(), "entries, one for each player,");
  Start start{Vector(game.size())};
  for (int i = 0; i < game.count(); ++i) {
    auto own = game.slices[i].of(start.x);
    if (game.kind == Kind::smooth) {
      own = node.at(i).constants(own.size(), parameters);
    } else if (game.kind != Kind::quantum) {
      own = read_shares(node.at(i), own.size(), parameters);
    } else {
      const Index n = game.strategic().dimensions[i];
      own = read_density(node.at(i), n, parameters, Random(seed, Purpose::start, i));
      start.moved_inside |= move_inside(node.at(i), n, own);
    }
  }
  return start;
}

Json default_start(const GameSpec& game) {
  Vector x = Vector::Ones(game.size());
  for (int i = 0; i < game.count() && is_strategic(game.kind); ++i) {
    const Index n = game.strategic().dimensions[i];
    game.slices[i].of(x).setZero().head(n).setConstant(1 / static_cast<double>(n));
  }
  return state_json(game, x);
}

Json off_centre_start(const GameSpec& game, std::uint64_t seed) {
  Json start = Json::array();
  for (int i = 0; i < game.count(); ++i) {
    Random random(seed, Purpose::start, i);
    const Index size = game.slices[i].size;
    if (game.kind == Kind::smooth) {
      start.push_back(to_list(random.normals(size).unaryExpr(&three_digits)));
    } else if (game.kind != Kind::quantum) {
      const Vector weights =
          (0.7 * random.normals(size).normalized() * std::sqrt(size)).array().exp();
      start.push_back(rounded_shares(weights / weights.sum()));
    } else if (size == 4) {
      start.push_back(to_list((0.6 * random.normals(3).normalized()).unaryExpr(&three_decimals)));
    } else {
      start.push_back("random");
    }
  }
  return start;
}

Json state_json(const GameSpec& game, const ConstView& x) {
  Json state = Json::array();
  for (const Slice own : game.slices) state.push_back(player_json(game, own.of(x)));
  return state;
}

Json rounded_shares(const ConstView& shares) {
  Vector rounded = shares.unaryExpr(&three_decimals);
  Index largest = 0;
  rounded.maxCoeff(&largest);
  rounded[largest] = three_decimals(rounded[largest] + 1 - rounded.sum());
  return to_list(rounded);
}

}  // namespace saddle
