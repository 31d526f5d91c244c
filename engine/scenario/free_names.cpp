#include "engine/scenario/free_names.h"

#include <fmt/format.h>

#include "engine/formula/cells.h"
#include "engine/scenario/edits.h"

namespace saddle {
namespace {

/// Works out formulas, and gives the value 1 to each name that they lack.
struct NameSearch {
  Parameters values;
  std::vector<std::string> found;
  bool finite = true;

  void visit(const Json& cells) {
    if (cells.is_structured()) {
      for (const Json& part : cells) visit(part);
    } else if (cells.is_string()) {
      while (!work_out(cells)) values[found.back()] = 1;
    }
  }

  /// False if the formula lacks a name, which is then the last one found.
  bool work_out(const std::string& formula) {
    try {
      finite = std::isfinite(Formula(formula, Vocabulary::open()).value(values)) && finite;
    } catch (const Refusal& refusal) {
      if (!is_free_name(refusal.undefined)) return true;
      if (std::ssize(values) == Scenario::kMaxParameters)
        throw Refusal("", fmt::format("there can be at most {} sliders, and {} is one more",
                                      Scenario::kMaxParameters, in_quotes(refusal.undefined)));
      found.push_back(refusal.undefined);
      return false;
    }
    return true;
  }
};

}  // namespace

std::vector<std::string> define_free_names(Json& scenario, const Json& cells) {
  NameSearch search;
  const Json defined = scenario.value("parameters", Json::object());
  for (const auto& [name, cell] : defined.items())
    search.values[name] = read_constant(Node(cell, name));
  search.visit(cells);
  // Values that differ from each other and from 1 are clear of the usual poles.
  for (int hundredths = 50; const std::string& name : search.found)
    set_parameter(scenario, name, search.finite ? Json(1) : Json(hundredths-- / 100.0));
  return search.found;
}

}  // namespace saddle
