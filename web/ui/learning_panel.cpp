#include <format>

#include "engine/scenario/edits.h"
#include "engine/scenario/matrix_text.h"
#include "engine/scenario/runs.h"
#include "web/ui/panels.h"

namespace saddle {
namespace {

class RunEditor {
 public:
  RunEditor(Form& form, Index index)
      : form_(form),
        index_(index),
        name_(std::format("run.{}", index)),
        run_(form.scenario().runs()[index]),
        situation_(situation_of(form.scenario().game(), run_)) {}

  // Only the run in focus shows all of its settings.
  void draw() {
    heading();
    const bool focused = index_ == form_.scenario().focus();
    const Settings settings = run_settings(rule_of(run_), situation_.kind, run_);
    for (const Setting& setting : settings) {
      const bool leading = setting.id == "step" && form_.scenario().runs().size() <= 3;
      if (!setting.rare && (focused || leading))
        form_.setting(name_, setting, run_, setter(setting.id));
    }
    if (focused && std::ranges::any_of(settings, &Setting::rare) &&
        form_.fold("run.more", "More settings")) {
      for (const Setting& setting : settings) {
        if (setting.rare) form_.setting(name_, setting, run_, setter(setting.id));
      }
      noise_form();
    }
    if (focused && run_.contains("noise")) noise_size();
  }

 private:
  Form::Setter setter(std::string_view key) const {
    return
        [key, index = index_, &game = form_.scenario().game()](Json& scenario, const Json& value) {
          change_run(scenario, game, index, key, value);
        };
  }

  void heading() {
    Controls& ui = form_.ui();
    const Scenario& scenario = form_.scenario();
    const bool several = scenario.runs().size() > 1;
    Box box = form_.row(28, 4);
    const Box marker = box.cut_left(26);
    const auto pointer = ui.interact({name_ + ".focus", "Focus on " + run_name(scenario, index_),
                                      "Shows all of this run's settings, and draws its field."},
                                     "button", marker, {{"value", index_ == scenario.focus()}});
    const Point centre = marker.centre() - Point(3, 0);
    if ((several && index_ == scenario.focus()) || pointer.hovered)
      ui.paint().disc(centre, 10, ui.theme().series(index_).faded(0.28));
    ui.paint().disc(centre, 6, ui.theme().series(index_));
    if (pointer.released || !pointer.action.is_null())
      form_.session().try_edit([&](Json& json) { json["view"]["focus"] = index_; });

    Options rules;
    for (const RuleInfo& rule : rule_catalogue()) {
      if (rule.objection(situation_).empty())
        rules.push_back(
            {std::string(rule.id), std::string(rule.name(situation_)), std::string(rule.help)});
    }
    const Box remove = box.cut_right(several ? 28 : 0);
    if (const auto rule = ui.select({name_ + ".rule", std::format("Rule of run {}", index_ + 1),
                                     std::string(rule_of(run_).help)},
                                    box, rules, run_["rule"])) {
      form_.session().try_edit([&](Json& json) {
        setter("rule")(json, *rule);
        if (several) json["view"]["focus"] = index_;
      });
    }
    if (several &&
        ui.button({name_ + ".remove", "Remove " + run_name(scenario, index_), "Removes this run."},
                  remove.inset(4, 2, 0, 2), Look::quiet, Icon::close)) {
      form_.session().try_edit([&](Json& json) { remove_run(json, index_); });
    }
  }

  void noise_form() {
    const Settings forms = noise_settings(situation_);
    if (forms.empty() || rule_of(run_).motion != Motion::stepped) return;
    static const std::map<std::string_view, std::string> labels{
        {"amplitude", "Additive"}, {"relative", "Relative"}, {"plays", "Sampled plays"}};
    Options options{{"none", "None"}};
    for (const Setting& form : forms)
      options.push_back({std::string(form.id), labels.at(form.id), std::string(form.help)});
    const std::string value = run_.contains("noise") ? run_["noise"].begin().key() : "none";
    form_.select({name_ + ".noise", "Noise", "Added to each evaluation of ξ, before the rule."},
                 options, value, [&](Json& scenario, const Json& id) {
                   const auto form = std::ranges::find(forms, id.get<std::string>(), &Setting::id);
                   setter("noise")(scenario,
                                   form == forms.end() ? Json() : Json{{form->id, form->fallback}});
                 });
  }

  void noise_size() {
    const std::string pointer = std::format("/runs/{}/noise", index_);
    const Json& noise = run_["noise"];
    for (const Setting& form : noise_settings(situation_)) {
      if (noise.contains(form.id))
        form_.setting(name_ + ".noise", form, noise,
                      Form::at(std::format("{}/{}", pointer, form.id)));
    }
    if (!noise.contains("amplitude") || form_.scenario().game().size() > 16 ||
        !form_.memory().unfolded.contains("run.more"))
      return;
    const Index size = form_.scenario().game().size();
    const Matrix covariance = noise.contains("covariance") ? matrix_from(noise["covariance"])
                                                           : Matrix::Identity(size, size);
    form_.caption("Covariance");
    form_.text(
        {name_ + ".noise.covariance", "Covariance", "The covariance of the noise at amplitude 1."},
        matrix_text(covariance.cast<Complex>()), [=](Json& scenario, const std::string& text) {
          Form::at(pointer + "/covariance")(scenario, to_rows(read_matrix_text(text).real()));
        });
  }

  Form& form_;
  Index index_;
  std::string name_;
  const Json& run_;
  Situation situation_;
};

void stop_and_seed(Form& form) {
  if (!form.fold("stop.fold", "Stop and seed")) return;
  const Scenario& scenario = form.scenario();
  const auto& stop = scenario.stop();
  const std::string unit = !stop ? "never" : stop->in_steps ? "steps" : "time";
  form.select({"stop", "Stop",
               "Where the page pauses. Runs are compared at equal times, or step for step."},
              {{"never", "Never"}, {"time", "At a time"}, {"steps", "At a step"}}, unit,
              [](Json& json, const Json& chosen) {
                json.erase("stop");
                if (chosen != "never")
                  json["stop"] = {{chosen, stop_setting(chosen == "steps").fallback}};
              });
  if (stop)
    form.setting("stop", stop_setting(stop->in_steps), scenario.json()["stop"],
                 Form::at("/stop/" + unit));
  form.setting("scenario", seed_setting(), scenario.json(), Form::at("/seed"));
}

}  // namespace

bool has_learning_panel(const Scenario& scenario) {
  return !scenario.lists("hidden", "runs") || has_figure_settings(scenario);
}

void learning_panel(Form& form, const Scene& scene) {
  if (form.section("runs", "Learning")) {
    const Index count = std::ssize(form.scenario().runs());
    for (Index run = 0; run < count; ++run) RunEditor(form, run).draw();
    if (count < kMaxRuns &&
        form.buttons(
            {{"run.add", "Add a run", "Another rule, played beside these from the same start."}})) {
      form.session().try_edit([&](Json& json) {
        json["runs"].push_back(another_run(form.scenario()));
        json["view"]["focus"] = count;
      });
    }
    stop_and_seed(form);
  }
  figure_settings(form, scene);
}

}  // namespace saddle
