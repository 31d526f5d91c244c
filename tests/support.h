#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>

#include "engine/base/json_text.h"
#include "engine/families/dynamics.h"
#include "engine/math/random.h"
#include "engine/scenario/scenario.h"

namespace saddle {

inline std::string contents_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

/// A scenario from its keys other than the version.
inline Scenario scenario_of(const std::string& keys) {
  return Scenario(parse_json("{\"version\": 1, " + keys + "}"));
}

/// The message of the refusal that some work ends in, or "" if it ends in none.
inline std::string refusal_of(const auto& work) {
  try {
    work();
  } catch (const Refusal& refusal) {
    return refusal.what();
  }
  return "";
}

inline testing::AssertionResult mentions(const std::string& text, std::string_view part) {
  return text.contains(part)
             ? testing::AssertionSuccess()
             : testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

/// The derivative of a vector function along v, by central differences.
inline Vector difference_along(const auto& function, const Vector& at, const Vector& v,
                               double h = 1e-6) {
  return (function(Vector(at + h * v)) - function(Vector(at - h * v))) / (2 * h);
}

inline Vector field_at(Game<double>& game, const Vector& w) {
  Vector xi(w.size());
  game.field(w, xi);
  return xi;
}

/// Checks J·v against differences, and Jᵀ and Aᵀ against J through ⟨u, Jv⟩ = ⟨Jᵀu, v⟩.
inline void expect_right_products(Game<double>& game, const Vector& w, Random& random) {
  const Vector u = random.normals(w.size());
  const Vector v = random.normals(w.size());
  const auto differenced = [&](const Vector& along) {
    return difference_along([&](const Vector& at) { return field_at(game, at); }, w, along);
  };
  const Vector along_u = differenced(u);
  const Vector along_v = differenced(v);
  const double tolerance = 1e-6 * (1 + along_u.norm() + along_v.norm());

  Vector out(w.size());
  field_at(game, w);
  game.jacobian_times(v, out);
  EXPECT_LT((out - along_v).norm(), tolerance);
  game.jacobian_transpose_times(u, out);
  EXPECT_NEAR(out.dot(v), u.dot(along_v), tolerance);
  game.antisymmetric_transpose_times(u, out);
  EXPECT_NEAR(out.dot(v), (u.dot(along_v) - v.dot(along_u)) / 2, tolerance);
}

}  // namespace saddle
