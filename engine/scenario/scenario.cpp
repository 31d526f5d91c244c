#include "engine/scenario/scenario.h"

#include <format>

#include "engine/scenario/lesson.h"
#include "engine/scenario/runs.h"
#include "engine/scenario/view.h"

namespace saddle {
namespace {

void check_version(const Node& node) {
  const double version = node.number();
  if (version == Scenario::kVersion) return;
  node.refuse(version > Scenario::kVersion
                  ? std::format("format {} needs a later release of Saddle", version)
                  : std::format("there is no format {}", version));
}

Parameters read_parameters(const Node& node) {
  node.expect_object();
  if (std::ssize(node.json()) > Scenario::kMaxParameters)
    node.refuse(std::format("there are at most {}", Scenario::kMaxParameters));
  Parameters parameters;
  for (const auto& [name, value] : node.json().items()) {
    if (!is_free_name(name)) node.refuse(in_quotes(name) + " cannot name a parameter");
    parameters[name] = node[name].constant({});
  }
  return parameters;
}

GameSpec read_game(const Node& node, const Parameters& parameters, std::uint64_t seed) {
  const auto kind = static_cast<Kind>(node["kind"].one_of({kKindIds.begin(), kKindIds.end()}));
  if (kind == Kind::quantum) return read_quantum_game(node, parameters, seed);
  if (kind == Kind::smooth) return read_smooth_game(node, parameters);
  if (kind == Kind::gan) return read_gan_game(node, seed);
  return read_classical_game(node, kind, parameters);
}

Json read_runs(const Node& list, const GameSpec& game) {
  Json runs = Json::array();
  for (Index i = 0, count = list.expect_list(1, kMaxRuns, "runs"); i < count; ++i)
    runs.push_back(read_run(list.at(i), game));
  return runs;
}

bool decays(const Json& run) { return run.value("decay", 0.0) > 0; }

Moment read_stop(const Node& node, const Json& runs) {
  node.expect_keys({"steps", "time"});
  if (node.json().size() != 1) node.refuse("give either \"steps\" or \"time\"");
  const Moment stop{node.has("steps"), stop_setting(node.has("steps")).read(node)};
  if (stop.in_steps) return stop;
  for (const Json& run : runs) {
    if (decays(run))
      node.refuse("a run with a decaying step may never reach a time: give \"steps\"");
    if (stop.amount / run.value("step", 1.0) > stop_setting(true).allowed.high)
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
  json_["lesson"] = opened["lesson"];
  if (view("step") >= json_["lesson"].size())
    root["view"]["step"].refuse("the lesson has no such step");
  check_lesson(earlier != nullptr ? earlier->json_.value("lesson", Json()) : Json());
}

void Scenario::read_parts(const Node& root, const Scenario* earlier) {
  json_ = {{"version", kVersion}};
  if (root.has("title")) json_["title"] = root["title"].text(kMaxLabel);
  if (root.has("notes")) json_["notes"] = root["notes"].text(kMaxNotes);

  seed_ = seed_setting().read(root);
  parameters_ = read_parameters(root.object_at("parameters"));
  const bool same = earlier != nullptr && earlier->seed_ == seed_ &&
                    earlier->parameters_ == parameters_ &&
                    earlier->game_->json == root["game"].json();
  game_ = same ? earlier->game_
               : std::make_shared<const GameSpec>(read_game(root["game"], parameters_, seed_));
  json_["game"] = game_->json;
  if (!parameters_.empty()) json_["parameters"] = root["parameters"].json();

  if (root.has("start") || kind() != Kind::gan) {
    json_["start"] = root.has("start") ? root["start"].json() : default_start(*game_);
    start_ = read_start(Node(json_["start"], "start"), *game_, parameters_, seed_);
  }
  json_["runs"] = root.has("runs") ? read_runs(root["runs"], *game_)
                                   : read_runs(Node(default_runs(*game_), "runs"), *game_);
  if (root.has("stop")) {
    stop_ = read_stop(root["stop"], runs());
    json_["stop"] = root["stop"].json();
  }
  json_["seed"] = seed_;
  check_view(root.object_at("view"), *game_, parameters_, seed_);
  Json view = root.object_at("view").json();
  drop_device_settings(view);
  if (!view.empty()) json_["view"] = std::move(view);
}

void Scenario::check_lesson(const Json& sound) const {
  for (Index step = 0; step < std::ssize(json_["lesson"]); ++step) {
    if (same_scene(json_["lesson"], sound, step)) continue;
    Json scene = at_lesson_step(json_, step);
    scene.erase("lesson");
    try {
      const Scenario checked(scene, this);
    } catch (const Refusal& refusal) {
      throw refusal.at(std::format("lesson[{}].changes{}{}", step, refusal.place.empty() ? "" : ".",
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

const Json& Scenario::view() const { return Node(json_, "").object_at("view").json(); }

const Json& Scenario::view(std::string_view id) const {
  return view().contains(id) ? view()[id] : view_setting(id).fallback;
}

bool Scenario::lists(std::string_view list, std::string_view part) const {
  return view().contains(list) &&
         std::ranges::any_of(view()[list], [&](const Json& entry) { return entry == part; });
}

bool Scenario::counts_steps() const {
  if (stop_) return stop_->in_steps;
  return kind() == Kind::gan || std::ranges::any_of(runs(), [](const Json& run) {
           return decays(run) || !run.contains("step");
         });
}

bool Scenario::same_numbers(const Scenario& other) const {
  const auto same = [&](const char* key) {
    return json_.value(key, Json()) == other.json_.value(key, Json());
  };
  return same_game(other) && same("start") && same("runs") && same("stop");
}

}  // namespace saddle
