#pragma once

#include "engine/base/json_text.h"
#include "engine/compiler/assembler.h"
#include "engine/compiler/scheduler.h"
#include "engine/families/fleet.h"
#include "engine/families/smooth/smooth_game.h"
#include "engine/families/strategic/analysis/exact_game.h"
#include "engine/families/strategic/classical_spec.h"
#include "engine/formats/block.h"
#include "engine/formats/matrix_text.h"
#include "engine/formats/nfg.h"
#include "engine/formats/sheet_scenario.h"
#include "engine/formats/sheet_view.h"
#include "engine/formula/cells.h"
#include "engine/formula/pauli.h"
#include "engine/formula/rule_program.h"
#include "engine/formula/typesetting.h"
#include "engine/simulation/simulation.h"

namespace saddle {

inline void require(bool holds, const char* claim) {
  if (!holds) throw std::logic_error(claim);
}

inline ExactGame exact_game_of(const Scenario& scenario) {
  return {scenario.game().as<ClassicalSpec>(), scenario.written_parameters()};
}

/// A run's first steps, and its traced ones, must agree to the bit.
inline void take_steps(const Scenario& scenario, const RunSpec& run) {
  const auto dynamics = scenario.dynamics(run);
  const auto process = dynamics->process();
  process->advance(3, 3);
  auto* const exact = dynamic_cast<FieldDynamics*>(dynamics.get());
  if (exact == nullptr) return;
  const Blueprint blueprint(*exact, Blueprint::Gauges::unrest);
  if (!blueprint.step) return;
  const auto fleet = Fleet::of(blueprint);
  fleet->add({blueprint, exact->start(), exact->step().size});
  fleet->advance(3);
  require(fleet->position(0) == process->position(), "a traced step is the step itself");
  Routine alone = blueprint.step->kernel.routine();
  alone.alone = true;
  assemble(scheduled(folded(alone).routine));
}

/// A scenario that was accepted must read back the same, take a step, and survive its own files.
inline void exercise(const Scenario& scenario) {
  require(std::ranges::equal(Scenario(parse_json(to_text(scenario.json()))).runs(), scenario.runs(),
                             {}, &RunSpec::json, &RunSpec::json),
          "a scenario reads back the same");
  if (scenario.game().size() > 20) return;
  for (const RunSpec& run : scenario.runs()) take_steps(scenario, run);
  if (scenario.game().kind != Kind::matrix) return;
  const ExactGame game = exact_game_of(scenario);
  Remarks remarks;
  const ExactGame reread = exact_game_of(Scenario(read_nfg(write_nfg(scenario, remarks))));
  require(!game.exact || game.payoffs[0].entries == reread.payoffs[0].entries,
          "a saved .nfg file is the same game");
}

/// A table may be refused, but the page must be able to show it, and what it shows must open.
inline void show_table(std::string_view text) {
  const TableDraft draft{std::string(text)};
  const auto shown = static_cast<Kind>(text.size() % kKindIds.size());
  const TableView view = view_table(draft, shown);
  require(view.summary.empty() != view.fault.empty(),
          "a view says what opens, or why nothing does");
  if (!view.fault.empty()) throw Refusal("", view.fault);
  accept_table(draft, shown, nullptr);
}

/// Gives the text to every reader. Anything but a Refusal is a fault. Returns how many accepted it.
inline int read_every_way(std::string_view text) {
  const std::array<std::function<void()>, 10> readers{
      [&] { exercise(Scenario(parse_json(text))); },
      [&] { exercise(Scenario(read_nfg(text))); },
      [&] { exercise(Scenario(read_table(text))); },
      [&] { show_table(text); },
      [&] { is_block(text), read_block(text); },
      [&] { read_matrix_text(text); },
      [&] {
        const Parameters names{{"a", 2}};
        pauli_sum(Formula(text, pauli_vocabulary(names)), names, 2);
      },
      [&] {
        const Parameters parameters{{"x", 2}, {"y", 0}};
        read_constant(Node(Json(text), ""), parameters);
        ExactReader({{"x", 2}, {"y", 0}}, parameters).read(Json(text));
      },
      [&] {
        const Parameters names{{"x", 0}, {"y", 0}};
        const Formula loss(text, Vocabulary::of(names));
        SmoothGame game({{{{"x"}, loss}, {{"y"}, Formula("xy", Vocabulary::of(names))}}});
        jacobian_at(game, Vector::Ones(2));
        std::vector<std::string> lines;
        add_equation(lines, "", loss);
      },
      [&] {
        const Scenario scenario({{"version", 1},
                                 {"game", {{"kind", "population"}, {"payoffs", {{0, 2}, {1, 0}}}}},
                                 {"parameters", {{"a", 2}}},
                                 {"runs", {{{"rule", "typed"}, {"formula", text}}}}});
        scenario.runs()[0].formula->program->source.tex();
        take_steps(scenario, scenario.runs()[0]);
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
