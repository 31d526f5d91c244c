#include "engine/rules/rounds.h"

namespace saddle {

void RoundsRule::step(const Turn<double>& turn, const Vector& w, Vector& next) {
  auto& game = dynamic_cast<StrategicGame&>(turn.game);
  const Vector& u = game.gains(w);
  const double width = game.payoffs().tensors().width();
  for (const Slice own : game.players()) {
    auto totals = own.of(turn.remembered());
    increment(own.of(game.play(w)), own.of(u), turn.number, width, own.of(g()));
    totals = (totals + own.of(g())).cwiseMax(floor_);
    const auto score = [](double total) { return total > kRounding ? std::log(total) : kMasked; };
    if (totals.maxCoeff() > kRounding) own.of(next) = totals.unaryExpr(score);
    else own.of(next) = own.of(w);
  }
}

}  // namespace saddle
