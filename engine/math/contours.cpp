#include "engine/math/contours.h"

#include <array>
#include <map>

namespace saddle {
namespace {

/// The two lattice points at the ends of an edge, as linear indices: the one below the level first.
using Edge = std::pair<Index, Index>;

/// For each edge that the line enters a triangle by, the edge that it leaves by. Corners go
/// anticlockwise, so the line keeps higher values on the same side throughout.
std::map<Edge, Edge> crossings(const Matrix& values, double level) {
  std::map<Edge, Edge> next;
  const auto cross = [&](std::array<Index, 3> corners) {
    if (std::isnan(values(corners[0]) + values(corners[1]) + values(corners[2]))) return;
    Edge enter{-1, -1};
    Edge leave;
    for (int k = 0; k < 3; ++k) {
      const Index from = corners[k];
      const Index to = corners[(k + 1) % 3];
      if (values(from) < level && values(to) >= level) enter = {from, to};
      if (values(from) >= level && values(to) < level) leave = {to, from};
    }
    if (enter.first >= 0) next[enter] = leave;
  };
  const Index rows = values.rows();
  for (Index at = 0; at + rows < values.size(); ++at) {
    if (at % rows == rows - 1) continue;
    cross({at, at + 1, at + rows});
    cross({at + 1, at + rows + 1, at + rows});
  }
  return next;
}

}  // namespace

std::vector<Polyline> level_lines(const Matrix& values, double level) {
  std::map<Edge, Edge> next = crossings(values, level);
  const auto point = [&](Edge edge) -> Eigen::Vector2d {
    const auto corner = [&](Index at) {
      return Eigen::Vector2i(at % values.rows(), at / values.rows()).cast<double>().eval();
    };
    const double share = (level - values(edge.first)) / (values(edge.second) - values(edge.first));
    return (1 - share) * corner(edge.first) + share * corner(edge.second);
  };
  std::vector<Polyline> lines;
  const auto follow = [&](Edge edge) {
    Polyline& line = lines.emplace_back(1, point(edge));
    while (auto step = next.extract(edge)) line.push_back(point(edge = step.mapped()));
  };

  // Open lines first, from their beginnings. What is left are loops.
  std::map<Edge, Edge> beginnings = next;
  for (const auto& [from, to] : next) beginnings.erase(to);
  for (const auto& [from, to] : beginnings) follow(from);
  while (!next.empty()) follow(next.begin()->first);
  return lines;
}

}  // namespace saddle
