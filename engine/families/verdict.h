#pragma once

#include "engine/base/fields.h"

// What the analyses of every family say of a point.
namespace saddle {

enum class Verdict : std::uint8_t { no, yes, undecided };

inline Verdict verdict_of(bool holds) { return holds ? Verdict::yes : Verdict::no; }
inline void to_json(Json& json, Verdict verdict) {
  json = verdict == Verdict::undecided ? Json("undecided") : Json(verdict == Verdict::yes);
}

enum class Stability : std::uint8_t { attracting, unstable, neutral, undecided };
BOOST_DESCRIBE_ENUM(Stability, attracting, unstable, neutral, undecided)

/// A state at which a rule stays, and what the rule does near it.
struct Rest {
  Vector x;
  Stability stability = Stability::undecided;
  bool nash = false;  ///< In a smooth game, a local Nash equilibrium.
};

struct Spectrum {
  std::vector<Complex> values;

  /// With each part that is no larger than `dust` made 0.
  static Spectrum cleaned(const ComplexVector& exact, double dust) {
    const auto clean = [&](double part) { return std::abs(part) > dust ? part : 0; };
    Spectrum spectrum;
    for (const Complex value : exact)
      spectrum.values.emplace_back(clean(value.real()), clean(value.imag()));
    return spectrum;
  }
};

inline void to_json(Json& json, const Spectrum& spectrum) {
  json = Json::array();
  for (const Complex value : spectrum.values) json.push_back({value.real(), value.imag()});
}

}  // namespace saddle
