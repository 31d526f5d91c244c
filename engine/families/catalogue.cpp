#include "engine/families/catalogue.h"

#include "engine/families/gan/gan_spec.h"
#include "engine/families/smooth/smooth_spec.h"
#include "engine/families/strategic/classical_spec.h"
#include "engine/families/strategic/quantum_spec.h"

namespace saddle {
namespace {

std::unique_ptr<GameSpec> read_kind(Kind kind, const Node& node, const Parameters& parameters,
                                    std::uint64_t seed) {
  switch (kind) {
    case Kind::quantum: return std::make_unique<QuantumSpec>(node, parameters, seed);
    case Kind::matrix: return std::make_unique<ClassicalSpec>(node, parameters, false);
    case Kind::population: return std::make_unique<ClassicalSpec>(node, parameters, true);
    case Kind::smooth: return std::make_unique<SmoothSpec>(node, parameters);
    case Kind::gan: return std::make_unique<GanSpec>(node, seed);
  }
  std::unreachable();
}

}  // namespace

std::unique_ptr<GameSpec> read_game(const Node& node, const Parameters& parameters,
                                    std::uint64_t seed) {
  const auto kind = static_cast<Kind>(node["kind"].one_of({kKindIds.begin(), kKindIds.end()}));
  std::unique_ptr<GameSpec> game = read_kind(kind, node, parameters, seed);
  game->kind = kind;
  return game;
}

}  // namespace saddle
