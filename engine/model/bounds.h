#pragma once

#include "engine/compiler/traced.h"

namespace saddle {

/// The box within which the variables must stay.
struct Bounds {
  Vector low;  ///< Empty if no variable has a bound. Otherwise −∞ for one that has none.
  Vector high;

  bool any() const { return low.size() > 0; }

  bool contains(const Vector& w) const {
    return !any() || (w.array() >= low.array() && w.array() <= high.array()).all();
  }

  template <class Entries>
  void clip(Entries&& w) const {
    using std::max, std::min;
    using S = std::remove_cvref_t<Entries>::Scalar;
    for (Index i = 0; i < low.size(); ++i)
      w[i] = min(max(w[i], static_cast<S>(low[i])), static_cast<S>(high[i]));
  }
  Vector clipped(Vector w) const {
    clip(w);
    return w;
  }

  /// Whether variable i is on a bound, and this rate would take it out.
  bool holds(Index i, double at, double rate) const {
    return any() && ((at <= low[i] && rate < 0) || (at >= high[i] && rate > 0));
  }
  /// Leaves the part of a rate that slides along the bounds.
  template <class S = double>
  void slide(const std::type_identity_t<ConstViewOf<S>>& w,
             std::type_identity_t<ViewOf<S>> rate) const {
    using std::max, std::min;
    for (Index i = 0; i < low.size(); ++i) {
      rate[i] = choose(w[i] <= low[i], max(rate[i], S(0)), rate[i]);
      rate[i] = choose(high[i] <= w[i], min(rate[i], S(0)), rate[i]);
    }
  }
};

}  // namespace saddle
