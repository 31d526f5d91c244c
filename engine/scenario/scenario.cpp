#include "engine/scenario/scenario.h"

#include <fmt/format.h>

#include "engine/families/catalogue.h"
#include "engine/rules/run_reader.h"

namespace saddle {
namespace {

void check_version(const Node& node) {
  const double version = node.number();
  if (version == Scenario::kVersion) return;
  node.refuse(version > Scenario::kVersion
                  ? fmt::format("format {} needs a later release of Saddle", version)
                  : fmt::format("there is no format {}", version));
}

WrittenParameters read_parameters(const Node& node) {
  node.expect_object();
  if (std::ssize(node.json()) > Scenario::kMaxParameters)
    node.refuse(fmt::format("there are at most {}", Scenario::kMaxParameters));
  Parameters parameters;
  for (const auto& [name, value] : node.json().items()) {
    if (!is_free_name(name)) node.refuse(in_quotes(name) + " cannot name a parameter");
    parameters[name] = read_constant(node[name]);
  }
  return {std::move(parameters), node.json()};
}

Moment read_stop(const Node& node, const std::vector<RunSpec>& runs) {
  node.expect_keys({"steps", "time"});
  if (node.json().size() != 1) node.refuse("give either \"steps\" or \"time\"");
  const Moment stop{node.has("steps"), stop_setting(node.has("steps")).read(node)};
  if (stop.in_steps) return stop;
  for (const RunSpec& run : runs) {
    if (run.decays())
      node.refuse("a run with a decaying step may never reach a time: give \"steps\"");
    if (stop.amount / (run.guarantee ? 1 : run.step.size) > stop_setting(true).allowed.high)
      node.refuse("this time is over 1e15 steps away");
  }
  return stop;
}

}  // namespace

const Setting& seed_setting() {
  static const Setting setting =
      whole("seed", "Seed",
            "Fixes every random number: random games and starts, noise, weights and batches.", 1,
            {0, 9e15}, {1, 20});
  return setting;
}

const Setting& stop_setting(bool in_steps) {
  static const Setting steps =
      whole("steps", "Stop at step", "The page pauses here, and Play goes on.", 1000, {0, 1e15},
            {100, 20'000});
  static const Setting time =
      ratio("time", "Stop at time", "The page pauses here, and Play goes on.", 100, {0, 1e15},
            {1, 10'000});
  return in_steps ? steps : time;
}

Scenario::Scenario(const Json& json, const Scenario* earlier) {
  const Node root(json, "");
  if (!json.is_object()) root.refuse("a scenario is a JSON object, { … }");
  check_version(root["version"]);
  root.expect_keys({"version", "title", "notes", "game", "parameters", "start", "runs", "stop",
                    "seed", "view", "lesson"});
  if (!root.has("lesson")) {
    read_parts(root, earlier);
    return;
  }
  // A lesson that is not yet open at a step opens at its first.
  Json opened = json;
  opened["lesson"] = read_lesson(root);
  if (!root.object_at("view").has("step")) opened = at_lesson_step(std::move(opened), 0);
  read_parts(Node(opened, ""), earlier);
  steps_ = words_of_steps(json_["lesson"] = opened["lesson"]);
  if (view_.step >= std::ssize(steps_)) root["view"]["step"].refuse("the lesson has no such step");
  check_lesson(earlier);
}

void Scenario::read_parts(const Node& root, const Scenario* earlier) {
  json_ = {{"version", kVersion}};
  if (root.has("title")) json_["title"] = title_ = root["title"].text(kMaxLabel);
  if (root.has("notes")) json_["notes"] = notes_ = root["notes"].text(kMaxNotes);

  conditions_.seed = seed_setting().read(root);
  parameters_ = read_parameters(root.object_at("parameters"));
  const Node game = root["game"];
  const bool same = earlier != nullptr && earlier->seed() == seed() &&
                    earlier->parameters() == parameters() && earlier->game_->json == game.json();
  game_ = same ? earlier->game_ : read_game(game, parameters(), seed());
  json_["game"] = game_->json;
  if (!parameters().empty()) json_["parameters"] = parameters_.cells;
  read_start(root);
  read_runs_and_stop(root);
  json_["seed"] = seed();

  const Node view = root.object_at("view");
  const auto check_start = [&](const Node& start) {
    game_->read_start(start, parameters(), seed());
  };
  // A sweep reads thousands of scenarios, none of which has a view.
  view_ = view.json() == Json::object() ? default_view() : read_view(view, check_start);
  Json written = view.json();
  drop_device_settings(written);
  if (!written.empty()) json_["view"] = std::move(written);
}

void Scenario::read_start(const Node& root) {
  if (!root.has("start") && game_->can.sampled) return;
  const Json& written = json_["start"] =
      root.has("start") ? root["start"].json() : game_->state_json(game_->centre());
  Start start = game_->read_start(Node(written, "start"), parameters(), seed());
  conditions_.start = std::move(start.x);
  start_was_moved_ = start.moved_inside;
  start_is_seeded_ = start.seeded;
}

void Scenario::read_runs_and_stop(const Node& root) {
  const Json usual = root.has("runs") ? Json() : Json::array({game_->default_run()});
  const Node list = root.has("runs") ? root["runs"] : Node(usual, "runs");
  for (Index i = 0, count = list.expect_list(1, kMaxRuns, "runs"); i < count; ++i) {
    json_["runs"].push_back(runs_.emplace_back(read_run(list.at(i), context())).json);
    list.at(i).placing([&] { game_->check_run(runs_.back()); });
  }
  if (root.has("stop")) {
    conditions_.stop = read_stop(root["stop"], runs_);
    json_["stop"] = root["stop"].json();
  }
  conditions_.counts_steps =
      stop() ? stop()->in_steps
             : game_->can.sampled || std::ranges::any_of(runs_, [](const RunSpec& run) {
                 return run.decays() || run.guarantee;
               });
}

void Scenario::check_lesson(const Scenario* sound) const {
  for (Index step = 0; step < std::ssize(steps_); ++step) {
    if (sound != nullptr && same_scene(json_, sound->json_, step)) continue;
    Json scene = at_lesson_step(json_, step);
    scene.erase("lesson");
    try {
      const Scenario checked(scene, this);
    } catch (const Refusal& refusal) {
      throw refusal.at(fmt::format("lesson[{}].changes{}{}", step, refusal.place.empty() ? "" : ".",
                                   refusal.place));
    }
  }
}

Json Scenario::experiment() const {
  Json bare = json_;
  bare.erase("view");
  bare.erase("lesson");
  return bare;
}

Scenario Scenario::with(const Json& changes) const {
  Json changed = experiment();
  changed.update(changes);
  return Scenario(changed, this);
}

Scenario Scenario::with_only(const Json& run, Step steps) const {
  return with({{"runs", Json::array({run})}, {"stop", {{"steps", steps}}}});
}

std::vector<std::string> Scenario::parameter_names() const {
  std::vector<std::string> names;
  for (const auto& [name, cell] : parameters_.cells.items()) names.push_back(name);
  return names;
}

const Json& Scenario::written_start() const {
  static const Json none;
  return game_->can.sampled ? none : json_["start"];
}

RunSpec Scenario::run_from(const Json& run) const { return read_run(Node(run, "run"), context()); }

bool Scenario::is_random() const {
  return game_->can.sampled || game_->seeded || start_is_seeded_ ||
         std::ranges::any_of(runs_, &RunSpec::is_random);
}

bool Scenario::same_numbers(const Scenario& other) const {
  const auto same = [&](const char* key) {
    return json_.value(key, Json()) == other.json_.value(key, Json());
  };
  return same_game(other) && same("start") && same("runs") && same("stop");
}

}  // namespace saddle
