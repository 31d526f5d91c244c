#include "engine/scenario/section_plane.h"

namespace saddle {

SectionPlane::SectionPlane(const std::string& text, const Scenario& scenario) {
  if (std::ranges::count(text, '=') > 1) throw Refusal("", "a plane is one equation, with one =");
  const std::vector<Coordinate> coordinates = scenario.game().coordinates();
  inputs_ = tape_.inputs(std::ssize(coordinates));
  Parameters names = scenario.parameters();
  std::map<std::string, Tape::Id> variables;
  for (const Coordinate& coordinate : coordinates) {
    names[coordinate.symbol] = 1;
    variables.emplace(coordinate.symbol, inputs_[variables.size()]);
  }
  bool moves = false;
  const auto side = [&](const std::string& part) {
    const Formula formula(part, Vocabulary::of(names));
    formula.value(names);
    for (const auto& [symbol, id] : variables) moves |= formula.uses(symbol);
    return tape_.add(formula, variables, scenario.parameters());
  };
  // Spaces stand for the left side, so that a mistake on the right keeps its place.
  const std::size_t equals = text.find('=');
  Tape::Id height = side(text.substr(0, equals));
  if (equals != std::string::npos)
    height = tape_.apply(Op::subtract, height,
                         side(std::string(equals + 1, ' ') + text.substr(equals + 1)));
  if (!moves) throw Refusal("", "a plane must use a coordinate, such as " + coordinates[0].symbol);
  program_ = tape_.compile({height});
  values_.follow(tape_);
}

double SectionPlane::height(const ConstView& coordinates) {
  double value = 0;
  values_.set(inputs_, coordinates);
  values_.run(program_, &value);
  return value;
}

}  // namespace saddle
