#include "engine/families/strategic/classical_rests.h"

#include "engine/families/stability.h"
#include "engine/families/strategic/explored_rests.h"
#include "engine/math/decompositions.h"
#include "engine/math/random.h"
#include "engine/math/roots.h"

namespace saddle {
namespace {

/// Stands for a share that dies out. At exactly 0 a rule on scores would not see its strategy.
constexpr double kVanishing = 1e-30;
constexpr std::size_t kMaxFaces = 256;

/// An orthonormal basis of the changes that keep x on its face (Helmert's).
Matrix face_directions(const StrategicGame& game, const Vector& x) {
  Matrix directions = Matrix::Zero(x.size(), (x.array() > 0).count() - game.count());
  Index column = 0;
  for (const Slice own : game.players()) {
    Vector earlier = Vector::Zero(x.size());
    for (Index i = own.begin; i < own.end(); ++i) {
      if (x[i] <= 0) continue;
      if (earlier.sum() > 0)
        directions.col(column++) =
            (earlier - earlier.sum() * Vector::Unit(x.size(), i)).normalized();
      earlier[i] = 1;
    }
  }
  return directions;
}

/// The centre of each face of the players' simplices. None if there are too many.
std::vector<Vector> face_centres(const StrategicGame& game) {
  std::vector<Vector> centres{Vector::Zero(game.size())};
  for (const Slice own : game.players()) {
    if (own.size > 8 || centres.size() * ((1U << own.size) - 1) > kMaxFaces) return {};
    for (const Vector& others : std::exchange(centres, {})) {
      for (unsigned face = 1; face < 1U << own.size; ++face) {
        Vector& x = centres.emplace_back(others);
        for (Index s = 0; s < own.size; ++s)
          x[own.begin + s] = (face >> s & 1) / static_cast<double>(std::popcount(face));
      }
    }
  }
  return centres;
}

class RestSearch {
 public:
  RestSearch(StrategicDynamics& dynamics, std::vector<Rest>& rests)
      : dynamics_(dynamics),
        game_(dynamics.game()),
        rests_(rests),
        rounding_(game_.payoffs().tensors().rounding()) {}

  void add(const Vector& x, Stability stability) {
    const auto same = [&](const Rest& known) { return (known.x - x).norm() < 1e-7; };
    if (std::ranges::none_of(rests_, same))
      rests_.push_back({x, stability, game_.gap(x) <= doubt()});
  }

  bool stays_at(const Vector& x) {
    return velocity(x).norm() * dynamics_.time_scale(x) <= 1e3 * rounding_;
  }

  /// For a rule that leaves every face, as logit does.
  void seek_inside(const Vector& guess) {
    const Matrix directions = face_directions(game_, game_.uniform());
    const auto x = solve(guess, directions, [&](const Vector& at) { return velocity(at); });
    if (!x || x->minCoeff() < -1e-9) return;
    add(x->cwiseMax(0), linear_growth(dynamics_, *x, directions, rounding_)->stability());
  }

  /// For a rule on scores, which rests where all that is played grows alike. With `isolated`, a
  /// point of a continuum is left out.
  void seek_on_face(const Vector& guess, bool isolated) {
    const Matrix directions = face_directions(game_, guess);
    const auto rates = [&](const Vector& at) { return growth_rates(at); };
    const auto x = directions.cols() == 0 ? guess : solve(guess, directions, rates);
    if (!x || (guess.array() > 0 && x->array() < 1e-3 * guess.array().min(1e-2)).any()) return;
    if (isolated && directions.cols() > 0) {
      const Matrix slopes =
          equations(*x, directions, rates).jacobian(Vector::Zero(directions.cols()));
      if (!(eigenvalues(slopes).cwiseAbs().minCoeff() >
            1e-7 * slopes.norm() + 1e7 * rounding_ * width()))
        return;
    }
    add(*x, stability_on_face(*x, directions));
  }

 private:
  double width() const { return game_.payoffs().tensors().width(); }

  /// A difference in gains that may be rounding.
  double doubt() const { return 1e3 * rounding_ * width(); }

  Vector velocity(const Vector& x) {
    Vector rate(x.size());
    dynamics_.velocity(x, rate);
    return rate;
  }

  /// ẋᵢ/xᵢ, also of the strategies that are not played.
  Vector growth_rates(const Vector& x) {
    if (x.minCoeff() < 0) return Vector::Constant(x.size(), kAbsent);
    const Vector near = x.cwiseMax(kVanishing);
    return velocity(near).cwiseQuotient(near);
  }

  Equations equations(const Vector& from, const Matrix& directions,
                      const std::function<Vector(const Vector&)>& rate) const {
    const auto residual = [=](const Vector& z) -> Vector {
      return directions.transpose() * rate(from + directions * z);
    };
    return {residual, [=](const Vector& z) { return differenced(residual, z, 1e-7); },
            100 * rounding_};
  }

  std::optional<Vector> solve(const Vector& guess, const Matrix& directions,
                              const std::function<Vector(const Vector&)>& rate) const {
    const Equations system = equations(guess, directions, rate);
    const Vector origin = Vector::Zero(directions.cols());
    if (system.residual(origin).norm() <= 10 * rounding_ / dynamics_.time_scale(guess))
      return guess;
    const auto z = find_root(system, origin, 60);
    return z ? std::optional<Vector>(guess + directions * *z) : std::nullopt;
  }

  /// The fastest growth of a strategy that is not played. Under the policy gradient a small share
  /// hardly grows at all, but it does so if it earns more.
  double invasion(const Vector& x) {
    Vector rates = growth_rates(x);
    if (dynamics_.run().policy_field) {
      game_.payoffs().gains(x, rates);
      for (const Slice own : game_.players()) own.of(rates).array() -= own.of(rates).dot(own.of(x));
    }
    return (x.array() > 0).select(-kInfinity, rates).maxCoeff();
  }

  Stability stability_on_face(const Vector& x, const Matrix& directions) {
    const Stability across = Growth{invasion(x), doubt()}.stability();
    const auto growth = linear_growth(dynamics_, x.cwiseMax(kVanishing), directions, rounding_);
    const Stability along = growth ? growth->stability() : Stability::undecided;
    if (across == Stability::unstable || along == Stability::unstable) return Stability::unstable;
    if (across != Stability::attracting || along == Stability::attracting) return across;
    // Following the leader conserves a Fenchel coupling if two players are opposed, or mix two
    // each.
    const bool conserved =
        game_.payoffs().tensors().zero_sum || (directions.cols() == 2 && mixers(x) == 2);
    return dynamics_.run().is_leader_flow() && game_.count() <= 2 && conserved
               ? Stability::neutral
               : Stability::undecided;
  }

  Index mixers(const Vector& x) const {
    return std::ranges::count_if(game_.players(),
                                 [&](Slice own) { return own.of(x).maxCoeff() < 1; });
  }

  StrategicDynamics& dynamics_;
  StrategicGame& game_;
  std::vector<Rest>& rests_;
  double rounding_;  // in the gains, as a share of the payoffs' width
};

/// The exact rest points of the replicator where they are known, and else the equilibria.
std::vector<Vector> known_rests(const StrategicFindings& findings) {
  if (!findings.population) return findings.equilibria();
  std::vector<Vector> points;
  for (const RestPoint& rest : findings.population->rest_points) points.push_back(rest.point);
  return points;
}

Task seek_rests(StrategicDynamics& dynamics, const StrategicFindings& findings,
                RestSearch& search) {
  StrategicGame& game = dynamics.game();
  const RunSpec& run = dynamics.run();
  std::vector<Vector> guesses = known_rests(findings);
  for (int k = 0; k < 40 && run.traits.perturbed; ++k)
    guesses.push_back(
        game.play(Vector((1 + k % 3) * Random(0, Purpose::search, k).normals(game.size()))));
  if (run.keeps_faces()) {
    for (const bool isolated : {false, true}) {
      for (const Vector& guess : isolated ? face_centres(game) : guesses) {
        search.seek_on_face(guess, isolated);
        co_yield 0;
      }
    }
  } else if (run.traits.perturbed) {
    for (const Vector& guess : guesses) {
      search.seek_inside(guess);
      co_yield 0;
    }
  } else {
    for (const Vector& x : findings.equilibria()) {
      if (run.rule->moves_w() && x.minCoeff() > 0) search.seek_on_face(x, false);
      else if (!run.formula || search.stays_at(x)) search.add(x, Stability::undecided);
    }
  }
}

}  // namespace

Task find_classical_rests(StrategicDynamics& dynamics, const StrategicFindings& findings,
                          std::vector<Rest>& rests) {
  if (findings.population && dynamics.run().is_plain_flow()) {
    for (const RestPoint& rest : findings.population->rest_points)
      rests.push_back({rest.point, rest.stability, rest.nash});
    co_return;
  }
  RestSearch search(dynamics, rests);
  std::vector<Vector> scores;
  for (Task work = dynamics.run().scoring.exploration > 0
                       ? find_explored_rests(dynamics, findings.equilibria(), scores)
                       : seek_rests(dynamics, findings, search);
       work.resume();)
    co_yield 0;
  for (const Vector& w : scores) rests.push_back(explored_rest(dynamics, w));

  // The first rounds move too far to say anything of a point, so the flow that they average to
  // does.
  RuleInfo rule = dynamics.rule();
  if (rule.protocol != nullptr) {
    rule.motion = Motion::protocol;
    rule.make = nullptr;
  }
  RunSpec run = dynamics.run();
  run.rule = &rule;
  const auto probing = dynamics.with(run);
  for (Task work = probe_undecided(*probing, rests); work.resume();) co_yield 0;
}

}  // namespace saddle
