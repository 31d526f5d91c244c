#include "engine/families/smooth/smooth_game.h"

namespace saddle {

SmoothGame::SmoothGame(const SmoothLosses& spec, bool soft)
    : TapedGame(spec.slices(), spec.bounds, std::make_shared<LossTape>(spec, soft)) {}

std::unique_ptr<Game<Traced>> SmoothGame::traced(Trace& trace) {
  return std::make_unique<TapedGame<Traced>>(players(), bounds(), tape_, &trace);
}

std::optional<SmoothGame> SmoothGame::with(const Parameters& parameters) const {
  std::optional<SmoothGame> other = *this;
  if (!other->values_.tune(tape_->tape, parameters)) other.reset();
  return other;
}

Matrix SmoothGame::loss_hessian(int player) {
  return matrix_of_map(size(), [&](const Vector& v, Vector& out) {
    run(tape_->hessian(player), tape_->v, v, out.data());
  });
}

}  // namespace saddle
