#include "engine/families/gan/data_scale.h"

#include "engine/formula/cells.h"

namespace saddle {

DataScale scale_to_fit(const Eigen::Matrix2Xd& points) {
  const Eigen::Vector2d low = points.rowwise().minCoeff();
  const Eigen::Vector2d extents = points.rowwise().maxCoeff() - low;
  const double longest = extents.maxCoeff();
  // A drawing has steps of 0.01, and what is finer would be lost in the Gaussians' spread.
  const bool resolved =
      (longest >= 0.1 || longest == 0) && (extents.array() > 0.009 || extents.array() == 0).all();
  if (points.cwiseAbs().maxCoeff() <= 2.5 && resolved) return {};

  DataScale scale{low + extents / 2, Eigen::Vector2d::Constant(longest > 1e-100 ? longest / 3 : 1)};
  // Sides of like length share a unit, which keeps the shape. A much shorter one is another
  // quantity, and one that never varies is judged by its value.
  for (Index i = 0; i < 2; ++i) {
    const double side = extents[i] > 1e-100 ? extents[i] : std::abs(scale.origin[i]);
    if (side > 1e-100 && side < longest / 3) scale.unit[i] = side / 3;
  }
  return scale;
}

DataScale read_scale(const Node& node) {
  node.expect_keys({"origin", "unit"});
  const DataScale scale{read_constants(node["origin"], 2), read_constants(node["unit"], 2)};
  if (!(scale.unit.minCoeff() >= 1e-101)) node["unit"].refuse("a unit is a positive number");
  return scale;
}

}  // namespace saddle
