#pragma once

#include "engine/base/json_text.h"
#include "engine/families/smooth/smooth_game.h"
#include "engine/families/strategic/analysis/exact_game.h"
#include "engine/families/strategic/classical_spec.h"
#include "engine/formats/matrix_text.h"
#include "engine/formats/nfg.h"
#include "engine/formats/sheet.h"
#include "engine/formula/cells.h"
#include "engine/formula/pauli.h"
#include "engine/simulation/simulation.h"

namespace saddle {

inline void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

inline ExactGame exact_game_of(const Scenario& scenario) {
  return {scenario.game().as<ClassicalSpec>(), scenario.written_parameters()};
}

/// A scenario that was accepted must read back the same, take a step, and survive its own files.
inline void exercise(const Scenario& scenario) {
  require(std::ranges::equal(Scenario(parse_json(to_text(scenario.json()))).runs(), scenario.runs(),
                             {}, &RunSpec::json, &RunSpec::json),
          "a scenario reads back the same");
  if (scenario.game().size() > 20) return;
  for (const RunSpec& run : scenario.runs()) scenario.dynamics(run)->process()->advance(1, 1);
  if (scenario.game().kind != Kind::matrix) return;
  const ExactGame game = exact_game_of(scenario);
  const ExactGame reread = exact_game_of(Scenario(read_nfg(write_nfg(scenario))));
  require(!game.exact || game.payoffs[0].entries == reread.payoffs[0].entries,
          "a saved .nfg file is the same game");
}

inline Sheet::Rows split_at_tabs(std::string_view text) {
  Sheet::Rows rows{{""}};
  for (const char letter : text) {
    if (letter == '\n') rows.push_back({""});
    else if (letter == '\t') rows.back().emplace_back();
    else rows.back().back() += letter;
  }
  return rows;
}

/// Gives the text to every reader. Anything but a Refusal is a fault. Returns how many accepted it.
inline int read_every_way(std::string_view text) {
  const std::array<std::function<void()>, 7> readers{
      [&] { exercise(Scenario(parse_json(text))); },
      [&] { exercise(Scenario(read_nfg(text))); },
      [&] { exercise(Scenario(Sheet(split_at_tabs(text), false).scenario(TableUse::players))); },
      [&] { read_matrix_text(text); },
      [&] { pauli_sum(Formula(text), {{"a", 2}}, 2); },
      [&] {
        const Parameters parameters{{"x", 2}, {"y", 0}};
        read_constant(Node(Json(text), ""), parameters);
        ExactReader({{"x", 2}, {"y", 0}}, parameters).read(Json(text));
      },
      [&] {
        SmoothGame game({{{{"x"}, Formula(text)}, {{"y"}, Formula("x*y")}}});
        jacobian_at(game, Vector::Ones(2));
      }};
  int accepted = 0;
  for (const auto& read : readers) {
    try {
      read();
      ++accepted;
    } catch (const Refusal& refusal) {
      require(!refusal.cause.empty(), "a refusal has a cause");
    }
  }
  return accepted;
}

}  // namespace saddle
