#pragma once

#include "web/figures/shared/portrait.h"

namespace saddle {

/// What a portrait marks in a classical game: its equilibria, and the rest points of the rule in
/// focus.
class Landmarks {
 public:
  /// Rest points are marked only on a portrait of the `whole` state. On one player's, they overlap.
  Landmarks(const Scene& scene, bool whole);

  Legend legend() const;
  void draw(Figure& figure, const Portrait& portrait) const;

 private:
  void join_equilibria(const BimatrixEquilibria& found, const std::vector<Vector>& states);
  void join_all(const std::vector<Vector>& corners);

  const Scene& scene_;
  std::span<const Rest> rests_;
  std::vector<Vector> equilibria_;  // those that are not among the rest points
  std::vector<std::pair<Vector, Vector>> segments_;
  std::string continuum_ = "a continuum of equilibria";
};

}  // namespace saddle
