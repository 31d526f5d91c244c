#include "engine/families/lyapunov.h"

#include "engine/families/strategic/strategic_spec.h"

namespace saddle {
namespace {

/// In one stretch the hair may grow or shrink by e to this power, and stay linear and resolved.
constexpr double kMostGrowth = 5;

/// It must be far longer than the errors of the integrator, and of rounding in the payoffs.
double hair_for(const FieldDynamics& dynamics) {
  const GameSpec& game = dynamics.spec();
  const double rounding = game.can.scores ? game.as<StrategicSpec>().tensors()->rounding() : 0;
  return std::clamp(1e3 * std::max(dynamics.accuracy().tolerance, rounding), 1e-7, 1e-3);
}

}  // namespace

Lyapunov::Lyapunov(FieldDynamics& dynamics, double end)
    : dynamics_(dynamics),
      method_(dynamics.method()),
      in_shares_(dynamics.rule().motion == Motion::protocol && !dynamics.run().traits.keeps_faces),
      end_(end),
      hair_(hair_for(dynamics)),
      shortest_(method_ != nullptr ? 1 : dynamics.time_scale(dynamics.conditions().start) / 64),
      stretch_(method_ != nullptr ? 1 : 64 * shortest_),
      state_(in_shares_ ? dynamics.conditions().start : dynamics.start()) {
  direction_ = Random(0, Purpose::search).normals(state_.size());
  if (method_ == nullptr) return;
  const Matrix memory = method_->blank_memory();
  state_ = (Vector(state_.size() + memory.size()) << state_, memory.reshaped()).finished();
  direction_.conservativeResizeLike(Vector::Zero(state_.size()));
}

bool Lyapunov::advance() {
  if (is_at_a_jump()) growth_ = -kInfinity;
  if (diverged_ || clock_ >= end_ || growth_ == -kInfinity) return false;
  const double length = std::min(stretch_, end_ - clock_);
  const Vector beside = neighbour();
  const auto next = moved(state_, length);
  const auto next_beside = next ? moved(beside, length) : std::nullopt;
  const double hair = (beside - state_).norm();
  const double growth = !next_beside ? kInfinity
                        : hair > 0   ? std::log(traceless(*next_beside - *next).norm() / hair)
                                     : -kInfinity;
  if (std::abs(growth) > kMostGrowth && stretch_ > shortest_) {
    stretch_ /= 2;
    return true;
  }
  if (diverged_ = !next_beside; diverged_) return false;
  if (std::abs(growth) < kMostGrowth / 4 &&
      stretch_ < (method_ != nullptr ? 256 : 4096) * shortest_)
    stretch_ *= 2;
  for (Step step = 1; method_ != nullptr && step <= length; ++step)
    time_ += method_->schedule.decayed(method_->schedule.size, clock_ + step);
  clock_ = length == end_ - clock_ ? end_ : clock_ + length;
  if (method_ == nullptr) time_ = clock_;
  growth_ += growth;
  direction_ = *next_beside - *next;
  state_ = *next;
  return true;
}

Vector Lyapunov::neighbour() {
  const GameSpec& game = dynamics_.spec();
  // Scores have a scale of their own, and far out their rounding sets the least hair.
  const auto w = state_.head(game.size()).array();
  const double size = (w > kMasked).select(w.abs(), 0).maxCoeff();
  const Vector hair =
      hair_ * (1 + (game.can.scores ? 1e-3 : 1) * size) * traceless(direction_).normalized();
  Vector forward = state_ + hair;
  Vector backward = state_ - hair;
  make_possible(forward);
  make_possible(backward);
  return 2 * (forward - state_).norm() >= (backward - state_).norm() ? forward : backward;
}

Vector Lyapunov::traceless(Vector change) const {
  const GameSpec& game = dynamics_.spec();
  for (int i = 0; game.can.scores && i < game.count(); ++i) {
    const Index first = game.slices[i].begin;
    const Index count = game.as<StrategicSpec>().dimensions[i];
    SimplexMap<double>{count, state_.data() + first}.descent(&change[first], &change[first]);
    change.segment(first, count) *= -1;
  }
  return change;
}

// There the switches are closer together than the two runs.
bool Lyapunov::is_at_a_jump() {
  const GameSpec& game = dynamics_.spec();
  return dynamics_.run().traits.jumps_at_rest && state_.squaredNorm() < game.count() - 0.01 &&
         dynamics_.residual(dynamics_.position_of(state_)) < 1e-3 * game.width();
}

void Lyapunov::make_possible(Vector& state) {
  if (in_shares_) state = dynamics_.game().strategies(dynamics_.position_of(state));
  else dynamics_.game().bounds().clip(state);
}

std::optional<Vector> Lyapunov::moved(const Vector& state, double length) {
  if (method_ != nullptr) return stepped(state, static_cast<Step>(length));
  const auto flow =
      dynamics_.flow_resumed(in_shares_ ? dynamics_.position_of(state) : state, clock_, length);
  while (flow->steps() == 0 && !flow->diverged()) flow->advance(1, 1000);
  if (flow->diverged()) return std::nullopt;
  return in_shares_ ? Vector(dynamics_.game().strategies(flow->position())) : flow->position();
}

std::optional<Vector> Lyapunov::stepped(const Vector& state, Step steps) {
  const Index size = dynamics_.spec().size();
  Vector w = state.head(size);
  Vector next(size);
  Matrix memory = Matrix::Map(state.data() + size, size, method_->memories());
  for (auto number = static_cast<Step>(clock_) + 1; steps > 0; --steps, ++number) {
    method_->step({method_->game, method_->optimizer, memory, number, method_->schedule.at(number),
                   static_cast<double>(number), dynamics_.start()},
                  w, next);
    w.swap(next);
  }
  if (!std::isfinite(w.squaredNorm())) return std::nullopt;
  return (Vector(state.size()) << w, memory.reshaped()).finished();
}

}  // namespace saddle
