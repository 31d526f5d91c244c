#include "web/session/fault.h"

#include <boost/algorithm/string/trim.hpp>

#include "engine/scenario/places.h"

namespace saddle {
namespace {

/// None if the text was refused before it got into the scenario.
std::optional<Json> changed_json(const Scenario& scenario, const Change& change) {
  try {
    Edit edit(scenario);
    change(edit);
    return std::move(edit.json);
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

bool a_parameter_helps(const Refusal& refusal, const Revision& from, const Change& change) {
  if (refusal.undefined.empty()) return false;
  Revision defined;
  try {
    defined =
        revised(from, [&](Edit& edit) { set_parameter(edit.json, refusal.undefined, 1); }, {});
    revised(defined, change, {});
    return true;
  } catch (const Refusal& next) {
    return defined.scenario && next.undefined != refusal.undefined;
  }
}

}  // namespace

Fault explained(const Refusal& refusal, const Revision& from, const Change& change,
                const std::string& text) {
  Fault fault{.formula = boost::trim_copy(text), .offset = refusal.offset};
  if (a_parameter_helps(refusal, from, change)) fault.undefined = refusal.undefined;
  // A place in words, such as "row 2", is within the text. A path is within the scenario.
  const std::string part =
      refusal.place.contains(' ') ? refusal.place : part_in_words(refusal.place);
  if (const auto json = changed_json(*from.scenario, change)) {
    const Json value = value_at(*json, refusal.place);
    fault.own = value != value_at(from.scenario->json(), refusal.place);
    fault.formula = value.is_string() ? value.get<std::string>() : "";
  } else if (!part.empty()) {
    fault.formula.clear();
  }
  fault.message = fault.own ? part + (part.empty() ? "" : ": ") + refusal.cause
                            : refusal_in_words(*from.scenario, refusal);
  return fault;
}

}  // namespace saddle
