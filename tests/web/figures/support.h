#pragma once

#include "engine/scenario/timeline.h"
#include "tests/support.h"
#include "web/figures/headless.h"

namespace saddle {

/// A figure of a scenario at its stop, and the scenario after a gesture on it.
struct Drawn {
  Drawn(const std::string& keys, FigureBuilder* build)
      : scenario(scenario_of(keys)), figure(build(scene, {600, 400})) {}

  Json after(const Figure::Gesture& gesture, Point point) const {
    Json json = scenario.json();
    gesture(json, point);
    return Scenario(json).json();
  }

  Point label(const std::string& text) const {
    for (const Mark& mark : figure.marks) {
      if (const auto* found = std::get_if<Label>(&mark); found != nullptr && found->text == text)
        return found->at;
    }
    throw std::out_of_range(text);
  }

  /// All its labels, a line each.
  std::string words() const {
    std::string text;
    for (const Mark& mark : figure.marks) {
      if (const auto* found = std::get_if<Label>(&mark)) text += found->text + "\n";
    }
    return text;
  }

  /// The lines of the readout at a point.
  std::string reading(Point point) const {
    std::string text;
    for (const Readout::Line& line : figure.probe(point).lines) text += line.text + "\n";
    return text;
  }

  Scenario scenario;
  ImmediateJobs jobs{scenario};
  Scene scene{scenario, jobs, Theme::of(false), natural_end(scenario), natural_end(scenario)};
  Figure figure;
};

}  // namespace saddle
