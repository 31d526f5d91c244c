#pragma once

#include "engine/scenario/edits.h"
#include "engine/scenario/scenario.h"

namespace saddle {

/// The view's first or second axis.
using SweepSlot = std::optional<SweepAxis> SweepSpec::*;

/// The view's range for a parameter, or else a round one about its value.
Interval parameter_range(const Scenario& scenario, const std::string& name);
/// What can be swept in one of a scenario's runs, or in any, each over its usual range.
std::vector<SweepAxis> sweep_choices(const Scenario& scenario, std::optional<Index> only = {});
/// The run that a sweep along so many axes is about: the one in focus, if it has that many
/// settings, or else the first that has. Spare ones count only if no run has enough without.
std::optional<Index> swept_run(const Scenario& scenario, std::size_t axes);
/// The run in focus if it suits, and otherwise the first that does.
std::optional<Index> first_run(const Scenario& scenario, const std::function<bool(Index)>& suits);
/// The view's axis, if it is among those choices; else a choice that suits.
std::optional<SweepAxis> sweep_axis(const Scenario& scenario, SweepSlot slot,
                                    std::optional<Index> run = {}, bool parameters_first = false);

bool is_parameter(const SweepAxis& axis);
/// The part of the page that it belongs to.
Part part_of(const SweepAxis& axis);
/// The name of the parameter that it is.
std::string parameter_of(const SweepAxis& axis);
/// Whether the axis's value changes this run.
bool affects(const SweepAxis& axis, const Scenario& scenario, Index run);
/// The value that it now has, in a run that it affects.
double present_value(const SweepAxis& axis, const Scenario& scenario, Index run);
/// Sets its value in the parameters, the start, or this run alone.
void choose_swept_value(Edit& edit, const SweepAxis& axis, Index run, double value);

/// What a sweep needs of a scenario beside its game: the start, the parameters and some runs.
Json sweep_base(const Scenario& scenario, const std::vector<Index>& runs);
/// Makes that ready for the axis, which must affect each of its runs. The value becomes 0, so that
/// choosing one on a figure does not start its sweep again.
void blank_swept_value(Json& base, const Scenario& scenario, const SweepAxis& axis);
void set_swept_value(Json& base, const SweepAxis& axis, double value);
/// From that, the changes that leave one of the runs, stopping after so many steps.
Json one_run_of(const Json& base, Index run, Step steps);

}  // namespace saddle
