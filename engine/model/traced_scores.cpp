#include "engine/model/traced_scores.h"

#include "engine/math/gibbs_maps.h"

namespace saddle {
namespace {

/// It keeps nothing to save work, since a trace shares whatever is computed twice.
template <class Map>
class TracedScores final : public Game<Traced> {
 public:
  TracedScores(std::shared_ptr<const PayoffTensors> tensors, double exploration)
      : Game(slices_of(tensors->axes)),
        payoffs_(std::move(tensors)),
        exploration_(exploration),
        x_(size()),
        gains_(size()) {
    for (const Slice own : players()) maps_.push_back({own.size});
  }

  ConstViewOf<Traced> strategies(In w) override {
    w_ = w;
    for (std::size_t i = 0; const Slice own : players())
      maps_[i++].mirror(&w_[own.begin], &x_[own.begin]);
    return x_;
  }
  const TracedVector& gains(In w) override {
    strategies(w);
    payoffs_.gains(x_, gains_);
    return gains_;
  }

  void field(In w, Out xi) override { xi = explored(each_player(&Map::descent, gains(w)), w); }
  void jacobian_times(In v, Out out) override {
    out = explored(
        each_player(&Map::descent, gains_rate(each_player(&Map::mirror_derivative, v), false)), v);
  }
  void jacobian_transpose_times(In v, Out out) override {
    out = explored(
        each_player(&Map::mirror_derivative, gains_rate(each_player(&Map::descent, v), true)), v);
  }

  Traced squared_residual(In w) override {
    const Traced* const u = gains(w).data();
    Traced gap = -0.0;
    for (std::size_t i = 0; const auto [first, count] : players())
      gap += max(0, maps_[i++].top(u + first) - ordered_dot(&x_[first], u + first, count));
    return gap * gap;
  }

 private:
  TracedVector each_player(auto function, In from) {
    TracedVector out(size());
    for (std::size_t i = 0; const Slice own : players())
      (maps_[i++].*function)(from.data() + own.begin, out.data() + own.begin);
    return out;
  }

  TracedVector explored(TracedVector field, In v) {
    if (exploration_ == 0) return field;
    const TracedVector pull = each_player(&Map::descent, v);
    for (Index i = 0; i < size(); ++i) field[i] -= exploration_ * pull[i];
    return field;
  }

  TracedVector gains_rate(const TracedVector& v, bool transposed) {
    TracedVector out(size());
    payoffs_.derivative_times(x_, v, transposed, out);
    return out;
  }

  PayoffsOf<Traced> payoffs_;
  double exploration_;
  std::vector<Map> maps_;
  TracedVector w_;
  TracedVector x_;
  TracedVector gains_;
};

}  // namespace

std::unique_ptr<Game<Traced>> traced_scores(std::shared_ptr<const PayoffTensors> tensors,
                                            bool qubits, double exploration) {
  if (qubits)
    return std::make_unique<TracedScores<QubitMap<Traced>>>(std::move(tensors), exploration);
  return std::make_unique<TracedScores<SimplexMap<Traced>>>(std::move(tensors), exploration);
}

}  // namespace saddle
