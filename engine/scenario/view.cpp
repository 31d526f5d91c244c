#include "engine/scenario/view.h"

#include "engine/rules/run_reader.h"

namespace saddle {
namespace {

/// A list that may be missing, with each entry checked.
Json checked_list(const Node& view, std::string_view key, Index most, const auto& check) {
  if (!view.has(key)) return Json::array();
  const Node list = view[key];
  for (Index i = 0, count = list.expect_list(0, most, "entries"); i < count; ++i) check(list.at(i));
  return list.json();
}

Interval read_range(const Node& range) {
  range.expect_list(2, 2, "numbers");
  const double low = range.at(0).number();
  const double high = range.at(1).number();
  if (!(low < high) || std::max(-low, high) > kMaxMagnitude)
    range.refuse("a range goes from low to high, within ±1e15");
  return {low, high};
}

Json filled_sweep(const Node& sweep) {
  Settings settings = sweep_settings(false);
  settings.append_range(sweep_settings(true));
  Json filled = read_settings(sweep, settings, {"x", "y"});
  for (const char* key : {"x", "y"}) {
    if (!sweep.has(key)) continue;
    const bool log = read_settings(sweep[key], {sweep_log_setting()}, {"setting", "range"}).front();
    const std::string setting = sweep[key]["setting"].text(kMaxLabel);
    const Interval range = read_range(sweep[key]["range"]);
    filled[key] = SweepAxis{setting, range, log && range.low > 0};
  }
  return filled;
}

}  // namespace

const Settings& view_settings() {
  static const Settings settings{
      real("at", "Paused at", "The page opens paused at this time, or step if it counts in steps.",
           0, {0, 1e15}, {}),
      ratio("speed", "Speed", "How fast the page plays, as a multiple of its usual pace.", 1,
            {1e-3, 1e6}, {0.1, 1000}),
      real("turn", "Turn", "The camera's angle about the vertical, in degrees.", 25, {-360, 360},
           {}),
      real("tilt", "Tilt", "The camera's height, in degrees.", 18, {-90, 90}, {}),
      ratio("zoom", "Zoom", "How far a phase portrait is enlarged.", 1, {1e-6, 1e6}, {0.1, 10}),
      whole("focus", "Run in focus", "The run, counted from 0, whose field and analysis are drawn.",
            0, {0, kMaxRuns - 1}, {}),
      whole("step", "Lesson step", "The step of the lesson that is open, counted from 0.", 0,
            {0, 1000}, {}),
      whole("particles", "Particles",
            "How many particles drift along the field of the run in focus.", 20'000, {0, 50'000},
            {0, 20'000}),
      flag("streamlines", "Streamlines",
           "Curves along the field of the run in focus, with arrows."),
      choice("shading", "Shading",
             "What colours the background: the speed of the field, or the end that each start "
             "reaches.",
             {{"none", "None"}, {"speed", "Speed"}, {"basins", "Basins"}}),
      choice("contours", "Contours",
             "Level sets: of the conserved quantity (in a smooth game, ‖ξ‖²/2), or of the players' "
             "losses.",
             {{"none", "None"}, {"conserved", "Conserved quantity"}, {"losses", "Losses"}}),
      ratio("within", "Return within",
            "How near to the start, in Bloch distance, counts as a return.", 0.1, {1e-9, 10},
            {0.005, 1}),
      whole("paths", "Paths", "How many independent noisy paths the ensemble follows.", 2000,
            {10, 20'000}, {100, 10'000}),
      whole("seeds", "Seeds", "How many seeds, from 1 up, the runs are repeated over.", 5, {2, 200},
            {2, 50}),
      whole("trials", "Trials",
            "How many mutants of each kind are tried, at most. The path behind a stationary "
            "distribution is longer in proportion.",
            20'000, {100, 1e6}, {1000, 100'000}),
      whole("crossings", "Crossings", "How many points each orbit leaves on a section, at most.",
            1500, {10, 50'000}, {200, 10'000}),
      choice("banded", "Band of",
             "What is charted over many paths or seeds: the gap or ‖ξ‖, or the first coordinate.",
             {{"residual", "Gap or ‖ξ‖"}, {"coordinate", "First coordinate"}}),
      flag("seconds", "Chart by seconds", "Charts a GAN against computing time in place of steps."),
      flag("presenting", "Presentation mode",
           "Read and ignored: each device chooses presentation mode for itself, under ⋯."),
  };
  return settings;
}

const Setting& view_setting(std::string_view id) {
  return *std::ranges::find(view_settings(), id, &Setting::id);
}

const Settings& sweep_settings(bool sampled) {
  static const Settings of_training{
      whole("trainings", "Values",
            "How many values of each setting a GAN is trained at, each time up to the stop.", 9,
            {2, 65}, {3, 17})};
  static const Settings settings{
      whole("points", "Points", "How many values of each setting are tried.", 48, {2, 200},
            {8, 120}),
      whole("cutoff", "Cut off at",
            "A run that has not converged after this many steps counts as never converging.", 5000,
            {10, 1e7}, {100, 20'000})};
  return sampled ? of_training : settings;
}

const Setting& sweep_log_setting() {
  static const Setting setting = flag("log", "Logarithmic", "Spaces the values by equal ratios.");
  return setting;
}

const ViewSpec& default_view() {
  static const ViewSpec view = read_view(Node(Json::object(), "view"), {});
  return view;
}

ViewSpec read_view(const Node& view, const std::function<void(const Node&)>& check_start) {
  Json filled = read_settings(
      view, view_settings(),
      {"figures", "hidden", "locked", "sliders", "axes", "centre", "orbits", "sweep", "section"});
  for (const char* key : {"at", "zoom"}) {
    if (!view.has(key)) filled.erase(key);
  }
  const auto fill = [&](const char* key, Index most, const auto& check) {
    filled[key] = checked_list(view, key, most, check);
  };
  const auto is_label = [](const Node& label) { label.text(kMaxLabel); };
  for (const char* key : {"hidden", "locked"})
    fill(key, 16, [](const Node& part) { part.one_of(names_of<Part>()); });
  fill("figures", 4, is_label);
  fill("axes", 3, is_label);
  fill("orbits", kMaxOrbits, check_start);
  if (view.has("centre")) filled["centre"] = read_constants(view["centre"], 2);
  filled["sweep"] = filled_sweep(view.object_at("sweep"));
  const Node section = view.object_at("section");
  section.expect_keys({"plane", "axes"});
  filled["section"] = {{"plane", section.has("plane") ? section["plane"].text(2000) : ""},
                       {"axes", checked_list(section, "axes", 2, is_label)}};
  const Node sliders = view.object_at("sliders");
  sliders.expect_object();
  for (const auto& [name, range] : sliders.json().items()) read_range(sliders[name]);
  filled["sliders"] = sliders.json();
  return filled;
}

void drop_device_settings(Json& view) {
  if (view.is_object()) view.erase("presenting");
}

}  // namespace saddle
