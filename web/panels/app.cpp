#include "web/panels/app.h"

#include <fmt/format.h>
#include <imgui_internal.h>

#include "engine/formula/cells.h"
#include "engine/scenario/lesson.h"
#include "engine/scenario/sweep_axis.h"
#include "web/figures/printing.h"
#include "web/panels/bars.h"
#include "web/panels/exports.h"
#include "web/panels/game_panel.h"
#include "web/panels/learning_panel.h"

namespace saddle {

namespace {

/// ImGui takes a press and its release in frames of their own.
bool input_waiting() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

Contents contents_of(const Scenario& scenario, std::size_t figures) {
  const std::size_t sliders =
      scenario.can_edit(Part::parameters) ? scenario.parameters().size() : 0;
  return {.small_figures = figures - 1,
          .game = has_game_panel(scenario),
          .learning = has_learning_panel(scenario),
          .sliders = sliders,
          .lesson = !scenario.steps().empty()};
}

Json slider_ranges(const Scenario& scenario) {
  Json ranges = Json::object();
  for (const std::string& name : scenario.parameter_names())
    ranges[name] = parameter_range(scenario, name);
  return ranges;
}

}  // namespace

App::App(int cores, Host host) : session_(cores, std::move(host)) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
}

void App::move_pointer(Point at, bool touch) const {
  ImGui::GetIO().AddMouseSourceEvent(touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  if (at.allFinite()) ImGui::GetIO().AddMousePosEvent(at.x() / zoom_, at.y() / zoom_);
  else ImGui::GetIO().AddMousePosEvent(-FLT_MAX, -FLT_MAX);
}

double App::frame(Point size, float pixel_ratio, bool dark, double seconds) {
  const Theme& theme = Theme::of(dark);
  // An edit replaces the scenario, but this frame goes on showing the one that it began with.
  const Document::Shared shown = session_.document().current();
  const auto standing = [&] {
    return std::tuple(session_.document().current(), session_.playback().playing(), tab_, turn_,
                      session_.presenting(), session_.has_pen(), session_.edits_from_now(),
                      memory_.unfolded, memory_.layer, memory_.zero_sum_lock, memory_.enlarged,
                      table_width_);
  };
  follow_opening();
  session_.playback().advance(session_.scene(theme), session_.is_mid_change() ? 0 : seconds);
  const auto before = standing();
  const double clock = session_.playback().clock();

  prepare(size, pixel_ratio, seconds);
  controls_.begin_frame(theme, zoom_);
  session_.drafts().begin_frame();
  compose(session_.scene(theme));
  screen_.show(theme.page);
  announce(theme);
  if (!input_waiting()) tiles_.zoom = 0;

  session_.try_waiting(theme);
  session_.jobs().sweep();
  using enum Session::Hold;
  const auto hold = ImGui::IsAnyMouseDown()                   ? press
                    : controls_.typing() || typing_in_dialog_ ? focus
                                                              : none;
  const bool unsettled = session_.settle(hold);
  // The panel keeps its width through a drag, or it would move under the pointer.
  if (hold != press) table_width_ = memory_.wanted_width;
  if (memory_.wanted_width == 0) memory_.enlarged = false;
  const bool changed = unsettled || standing() != before || clock != session_.playback().clock();
  if (!session_.scenario().same_numbers(*shown)) {
    tiles_.ask_again(session_.scene(theme));
    return input_waiting() ? 0 : Session::kQuickReply;
  }
  if (changed) session_.scene(theme);
  if (changed || input_waiting() || session_.jobs().waiting() || controls_.restless() ||
      tiles_.moving())
    return 0;
  return session_.playback().playing() ? session_.rest() : kInfinity;
}

// Presentation mode lays the page out on a smaller screen with larger pixels.
void App::prepare(Point size, float pixel_ratio, double seconds) {
  zoom_ =
      session_.presenting() ? std::clamp(std::min(size.x() / 900, size.y() / 570), 1.0F, 1.5F) : 1;
  const float scale = pixel_ratio * zoom_;
  if (scale != controls_.paint().pixel_ratio()) {
    controls_.paint().load_fonts(scale);
    screen_.load_atlas();
  }
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = im(Point(size / zoom_));
  io.DisplayFramebufferScale = {scale, scale};
  io.DeltaTime = static_cast<float>(std::clamp(seconds, 1e-4, 0.25));
  ImGui::NewFrame();
}

void App::compose(const Scene& scene) {
  const Point screen = from_im(ImGui::GetIO().DisplaySize);
  const auto shown = shown_figures(scene.scenario);
  Contents contents = contents_of(scene.scenario, shown.size());
  contents.table_width = table_width_;
  contents.enlarged = memory_.enlarged;
  const Layout layout(screen, contents, tab_);
  memory_.wanted_width = 0;

  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(im(screen));
  ImGui::Begin("page", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoBringToFrontOnFocus);
  header_bar(controls_, session_, scene, layout.header);
  transport_bar(controls_, session_, scene, layout.transport);
  figures(scene, layout, shown);
  if (layout.sheet.width() > 0) sheet(scene, layout, shown);
  ImGui::End();
  pane_.update(scene, layout.pane);
}

void App::figures(const Scene& scene, const Layout& layout,
                  const std::vector<const FigureInfo*>& shown) {
  const bool in_turn = layout.pager.width() > 0;
  const auto slot = [&](std::size_t i) {
    return 1 + (in_turn ? (turn_ + i) % (shown.size() - 1) : i);
  };
  tiles_.draw(scene, shown, 0, layout.main);
  for (std::size_t i = 0; i < layout.small.size(); ++i)
    tiles_.draw(scene, shown, slot(i), layout.small[i]);
  if (in_turn && controls_.button({"figure.next", fmt::format("{} →", shown[slot(1)]->title),
                                   "Shows the step's next figure here."},
                                  layout.pager))
    ++turn_;
}

void App::sheet(const Scene& scene, const Layout& layout,
                const std::vector<const FigureInfo*>& shown) {
  const bool charts = layout.content == "charts";
  controls_.paint().fill(layout.sheet, controls_.theme().card, 10);
  Box tabs = layout.tabs;
  for (const std::string& id : layout.tab_ids) {
    std::string label = static_cast<char>(std::toupper(id[0])) + id.substr(1);
    if (id == "learning" && scene.scenario.hides(Part::runs)) label = "Figures";
    const Box box = tabs.cut_left(layout.tabs.width() / static_cast<float>(layout.tab_ids.size()));
    if (controls_.button({"tab." + id, label}, box,
                         id == layout.content ? Look::chosen : Look::quiet))
      tab_ = id;
  }
  if (layout.panel.height() == 0) return;
  if (layout.content == "notes")
    controls_.paint().fill(Box(layout.panel).cut_top(1), controls_.theme().rule, 0);

  Form form(controls_, session_, memory_, "panel." + layout.content,
            layout.panel.inset(0, 1, 0, 1));
  if (layout.content == "notes") parameter_strip(form);
  if (layout.content == "controls" || layout.content == "game") game_panel(form);
  if (layout.content == "controls" || layout.content == "learning") learning_panel(form, scene);
  for (std::size_t slot = 1; charts && slot < shown.size(); ++slot) {
    tiles_.draw(
        scene, shown, slot,
        form.row(std::clamp(layout.panel.height() - 50, 180.0F, 240.0F), 0).inset(-12, -4, -4, 0));
  }
}

void App::announce(const Theme& theme) {
  const Host& host = session_.host();
  announce_controls_(host, {controls_.described()});
  const ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
  LookChanged look{zoom_, cursor == ImGuiMouseCursor_Hand        ? "pointer"
                          : cursor == ImGuiMouseCursor_TextInput ? "text"
                          : cursor == ImGuiMouseCursor_ResizeAll ? "grab"
                                                                 : "default"};
  for (const auto& [name, colour] : {std::pair{"page", theme.page},
                                     {"card", theme.card},
                                     {"well", theme.well},
                                     {"rule", theme.rule},
                                     {"muted", theme.muted},
                                     {"ink", theme.ink},
                                     {"accent", theme.accent},
                                     {"alarm", theme.alarm}}) {
    look.colours[name] = colour_text(colour);
  }
  announce_look_(host, std::move(look));

  FloatingBoxes floating;
  for (const Box& box : controls_.floating())
    floating.boxes.push_back({box.low.x(), box.low.y(), box.high.x(), box.high.y()});
  announce_floating_(host, std::move(floating));
}

// What the page remembers of one scenario does not hold for the next.
void App::follow_opening() {
  if (std::exchange(openings_, session_.openings()) == session_.openings()) return;
  session_.attempt([&] { check_figure_ids(session_.scenario()); });
  turn_ = 0;
  memory_ = {.unfolded = memory_.unfolded};
  if (!session_.scenario().steps().empty() || !session_.scenario().notes().empty()) tab_ = "notes";
}

void App::move_focus(const std::string& name) {
  if (name != controls_.focused()) session_.commit();
  controls_.focus(name);
}

void App::cancel_gesture() {
  session_.cancel(controls_.focused());
  ImGui::ClearActiveID();
}

void App::pause_at(double moment) {
  session_.playback().pause();
  session_.playback().seek(moment);
}

Json App::print_at_clock(const Json& options) {
  session_.jobs().hold(false);
  return print(session_.scene(Theme::of(false)), read_print_options(options),
               options.value("draft", false));
}

void App::change_lesson(const std::string& change, const Json& value) {
  const Json json = session_.scenario().json();
  const Index step = session_.scenario().view().step;
  if (change == "open") session_.open_step(at_lesson_step(json, value));
  else if (change == "add") session_.add_step();
  else if (change == "remove") session_.open_step(without_lesson_step(json, step));
  else if (change == "move") session_.replace(with_step_moved(json, value));
  else if (change == "pause")
    session_.replace(
        with_step_moment(json, value.is_null() ? std::nullopt : std::optional<double>(value)));
  else if (change == "restoreLast") session_.replace(with_scene_in_step(json, step - 1, value));
  else if (change == "limit") session_.replace(with_limits_in_every_step(json));
  else throw std::logic_error("no change of a lesson is called " + change);
}

Json App::command(const std::string& name, const Json& argument) {
  if (name == "scenario") return session_.scenario().json();
  if (name == "shared") return session_.shared();
  if (name == "atStep") return at_lesson_step(session_.scenario().json(), argument);
  if (name == "stepAsOpened") return session_.step_as_opened();
  if (name == "sliders") return slider_ranges(session_.scenario());
  if (name == "atEnd") return session_.at_end();
  if (name == "clock") return session_.clock();
  if (name == "inputWaiting") return input_waiting();
  if (name == "reported") return session_.reported();
  if (name == "settled") return session_.jobs().settled();
  if (name == "exportChoices") return export_choices(session_.scene(Theme::of(false)));
  if (name == "number") return read_constant(Node(argument, ""));
  if (name == "print") return print_at_clock(argument);
  if (name == "open") session_.open(argument);
  else if (name == "gallery") session_.set_gallery({argument});
  else if (name == "pauseAt") pause_at(argument);
  else if (name == "cancel") cancel_gesture();
  else if (name == "edit") session_.replace(argument);
  else if (name == "step") change_lesson(argument["change"], argument["value"]);
  else if (name == "reveal") session_.set_revealed(argument);
  else if (name == "undo") session_.undo();
  else if (name == "redo") session_.redo();
  else if (name == "toggle") session_.playback().toggle();
  else if (name == "hold") session_.jobs().hold(!session_.jobs().held());
  else if (name == "play") session_.playback().play();
  else if (name == "still") session_.set_still(argument);
  else if (name == "result")
    session_.find_result([this](const Json& result) { session_.host().send(ResultFound{result}); });
  else if (name == "act") controls_.act(argument["name"], argument["value"]);
  else if (name == "typing") typing_in_dialog_ = argument;
  else if (name == "focus") move_focus(argument);
  else if (name == "replaceWorker") session_.jobs().replace(argument["index"], argument["died"]);
  else throw std::logic_error("no command is called " + name);

  return nullptr;
}

}  // namespace saddle
