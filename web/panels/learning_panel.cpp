#include "web/panels/learning_panel.h"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "engine/formats/matrix_text.h"
#include "engine/formats/quantum_text.h"
#include "engine/formula/rule_program.h"
#include "engine/rules/run_reader.h"
#include "engine/scenario/edits.h"
#include "engine/scenario/run_edits.h"
#include "engine/scenario/view_edits.h"
#include "web/figures/shared/names.h"
#include "web/panels/figure_settings.h"
#include "web/panels/matrix_editor.h"
#include "web/panels/players_editor.h"

namespace saddle {
namespace {

void notation(Form& form) {
  if (!form.fold("run.notation", "What a rule may use")) return;
  for (const char* line :
       {"Lines of name = formula. The last is next w = …, or dw/dt = … for a flow.",
        "w, its start w0, the step eta, and t: the step's number, or the time.",
        "xi is the field at w, and xi(v) at v. J(v), JT(v), S(v), A(v) and AT(v) are products with "
        "the Jacobian and its parts.",
        "prev(e) is e at the last step. prev(m, 0) is too, from 0, even if m is defined later.",
        "dot(a, b) and norm(a) go over all players; sum(v) and softmax(v) over each player's own. "
        "All else acts on each entry.",
        "In matrix and population games, dx/dt = … moves the shares x, given the payoffs u.",
        "Any other name becomes a slider."})
    form.note(line);
}

class RunEditor {
 public:
  RunEditor(Form& form, Index index)
      : form_(form),
        index_(index),
        name_(fmt::format("run.{}", index)),
        edited_(form, index),
        run_(edited_.spec),
        situation_(form.scenario().situation(run_)) {}

  // Only the run in focus shows all of its settings.
  void draw() {
    heading();
    const bool focused = index_ == form_.scenario().focus();
    if (focused && run_.formula && !run_.guarantee && (run_.own_rules.empty() || run_.rule->typed))
      formula();
    const Settings settings = run_settings(*run_.rule, situation_.can, run_.json);
    for (const Setting& setting : settings) {
      const bool leading = &setting == settings.data() && form_.scenario().runs().size() <= 3;
      if (!setting.rare && (focused || leading)) draw(setting);
    }
    if (focused && situation_.can.sampled) penalty();
    if (focused && std::ranges::any_of(settings, &Setting::rare) &&
        form_.fold("run.more", "More settings")) {
      for (const Setting& setting : settings) {
        if (setting.rare) draw(setting);
      }
      noise_form();
      form_.labelled_text(
          {name_ + ".label", "Name", "What the run is called in legends and exports."},
          form_.scenario().runs()[index_].label,
          [run = index_](Edit& edit, const std::string& text) {
            set_run_setting(edit, run, kLabelKey, boost::trim_copy(text));
          });
    }
    if (focused && run_.noise) noise_size();
    if (focused && (!run_.players.empty() || situation_.can.sampled ||
                    form_.memory().unfolded.contains("run.more")))
      players_editor(form_, edited_);
    change_list(form_, index_);
  }

 private:
  void draw(const Setting& setting) {
    form_.setting(name_, setting, run_.json.value(setting.id, setting.fallback),
                  edited_.setter(setting.id));
  }

  Change rule_setter(std::string_view rule) const {
    return edited_.timed<>([this, rule](Edit& edit) { set_rule(edit, index_, rule); });
  }

  void penalty() {
    const Json written = run_.json.value(kPenaltyKey, Json::object());
    for (Setting setting : penalty_settings()) {
      if (setting.type == Setting::Type::choice)
        setting.options.insert(setting.options.begin(), {"none", "None"});
      else if (written.empty()) continue;
      form_.setting(
          name_ + ".penalty", setting, written.value(setting.id, Json("none")),
          edited_.timed<Json>([run = index_, id = setting.id](Edit& edit, const Json& value) {
            set_penalty(edit, run, id, value == "none" ? Json() : value);
          }));
    }
  }

  void heading() {
    Controls& ui = form_.ui();
    const Scenario& scenario = form_.scenario();
    const bool several = scenario.runs().size() > 1;
    Box box = form_.row(28, 4);
    const Box marker = box.cut_left(26);
    const auto pointer = ui.interact({name_ + ".focus", "Focus on " + run_name(scenario, index_),
                                      "Shows all of this run's settings, and draws its field."},
                                     {Role::button, index_ == scenario.focus()}, marker);
    const Point centre = marker.centre() - Point(3, 0);
    if ((several && index_ == scenario.focus()) || pointer.hovered)
      ui.paint().disc(centre, 10, ui.theme().series(index_).faded(0.28));
    ui.paint().disc(centre, 6, ui.theme().series(index_));
    if (pointer.released || !pointer.action.is_null())
      form_.session().edit([&](Edit& edit) { set_view(edit.json, &ViewSpec::focus, index_); });

    const auto steps = +[](const RuleInfo& rule) { return rule.motion == Motion::stepped; };
    const Options rules =
        rule_options(situation_, edited_.from ? steps : +[](const RuleInfo&) { return true; });
    const Box remove = box.cut_right(several ? 28 : 0);
    if (const auto rule = ui.select({name_ + ".rule", fmt::format("Rule of run {}", index_ + 1),
                                     std::string(run_.rule->help)},
                                    box, rules, std::string(run_.rule->id))) {
      form_.session().edit([&](Edit& edit) {
        rule_setter (*rule)(edit);
        if (several) set_view(edit.json, &ViewSpec::focus, index_);
      });
    }
    if (several && form_.remover({name_ + ".remove", "Remove " + run_name(scenario, index_),
                                  "Removes this run."},
                                 remove.inset(4, 2, 0, 2))) {
      form_.session().drafts().renumber("run.#", index_);
      form_.session().edit([&](Edit& edit) { remove_run(edit.json, index_); });
    }
  }

  void formula() {
    const RuleText& source = run_.formula->program->source;
    const std::string field = name_ + ".formula";
    if (run_.rule->typed) {
      form_.text(
          {field, fmt::format("Formula of run {}", index_ + 1), "Enter starts another line."},
          source.text, edited_.setter(kFormulaKey), Text::rows);
    }
    form_.typeset(field, [&] { return source.tex(); });
    if (run_.rule->typed) return notation(form_);
    const Named edit{name_ + ".edit", "Edit as a formula",
                     "Makes this a typed rule with the same numbers, for you to change."};
    if (form_.ui().button(
            edit,
            form_.row(22, 2).inset(0, 0, -3, 0).cut_right(form_.ui().button_width(edit.label) - 6),
            Look::quiet))
      form_.session().edit(rule_setter(typed_rule("").id));
  }

  void noise_form() {
    const Settings forms = noise_settings(situation_);
    if (forms.empty() || run_.rule->motion != Motion::stepped) return;
    static const std::map<std::string_view, std::string> labels{
        {"amplitude", "Additive"}, {"relative", "Relative"}, {"plays", "Sampled plays"}};
    Options options{{"none", "None"}};
    for (const Setting& form : forms)
      options.push_back({std::string(form.id), labels.at(form.id), std::string(form.help)});
    const std::string value = run_.noise ? name_of(run_.noise->form) : "none";
    form_.select({name_ + ".noise", "Noise", "Added to each evaluation of ξ, before the rule."},
                 options, value, edited_.timed<Json>([&](Edit& edit, const Json& id) {
                   const auto form = std::ranges::find(forms, id.get<std::string>(), &Setting::id);
                   set_noise(edit, index_, form == forms.end() ? nullptr : &*form);
                 }));
  }

  void noise_size() {
    const NoiseSpec& noise = *run_.noise;
    form_.setting(
        name_ + ".noise", noise_setting(noise.form), noise.size,
        edited_.timed<Json>([run = index_, form = noise.form](Edit& edit, const Json& size) {
          set_noise_size(edit.json, run, form, size);
        }));
    if (!edited_.from && noise.form == NoiseForm::amplitude &&
        form_.scenario().game().size() <= 16 && form_.memory().unfolded.contains("run.more"))
      covariance();
  }

  void covariance() {
    const auto get = [run = index_, size = form_.scenario().game().size()](const Json& scenario) {
      return real_matrix(written_covariance(scenario, run, size));
    };
    const auto set = [run = index_](Edit& edit, const Json& matrix) {
      set_noise_covariance(edit.json, run, real_rows(matrix));
    };
    const Named id{name_ + ".noise.covariance", "Covariance",
                   "The covariance of the noise at amplitude 1."};
    const Json matrix = get(form_.scenario().json());
    form_.caption(id.label);
    form_.text(
        id, matrix_cells_text(matrix),
        [set](Edit& edit, const std::string& text) { set(edit, read_matrix_cells(text)); },
        Text::matrix);
    MatrixEditor{id.name, matrix, [get](Edit& edit) { return get(edit.json); }, set}.draw(form_);
  }

  Form& form_;
  Index index_;
  std::string name_;
  EditedRun edited_;
  const RunSpec& run_;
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
              [](Edit& edit, const Json& chosen) {
                if (chosen == "never") remove_stop(edit.json);
                else
                  set_stop(edit.json, chosen == "steps", stop_setting(chosen == "steps").fallback);
              });
  if (stop) {
    form.setting("stop", stop_setting(stop->in_steps), stop->amount,
                 [in_steps = stop->in_steps](Edit& edit, const Json& amount) {
                   set_stop(edit.json, in_steps, amount);
                 });
  }
  form.setting("scenario", seed_setting(), scenario.seed(),
               [](Edit& edit, const Json& seed) { set_seed(edit.json, seed); });
}

}  // namespace

bool has_learning_panel(const Scenario& scenario) {
  return !scenario.hides(Part::runs) || has_figure_settings(scenario);
}

void learning_panel(Form& form, const Scene& scene) {
  if (form.section(Part::runs, "Learning")) {
    const Index count = std::ssize(form.scenario().runs());
    timing_select(form);
    for (Index run = 0; run < count; ++run) RunEditor(form, run).draw();
    if (count < kMaxRuns &&
        form.buttons(
            {{"run.add", "Add a run", "Another rule, played beside these from the same start."}})) {
      form.session().edit(add_run);
    }
    stop_and_seed(form);
  }
  figure_settings(form, scene);
}

}  // namespace saddle
