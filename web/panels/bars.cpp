#include "web/panels/bars.h"

#include <fmt/format.h>

#include "engine/scenario/view_edits.h"
#include "web/figures/shared/run_charts.h"
#include "web/panels/exports.h"

namespace saddle {
namespace {

struct LabButton {
  Lab lab;
  const char* label;
  const char* help;
  const char* entry;  ///< The gallery entry that it opens with.
};

constexpr std::array<LabButton, 4> kLabs{{
    {Lab::quantum, "Quantum", "Players choose density matrices.", "bloch-orbits"},
    {Lab::matrix, "Matrix", "Payoff tables, for several players or one population.",
     "rock-paper-scissors"},
    {Lab::gradient, "Gradient", "Differentiable games, typed as losses.", "two-players"},
    {Lab::gan, "GAN", "A generator and a discriminator, training in the plane.", "gan-grid"},
}};

/// Each opens a dialog of the page's.
const Options kDialogs{
    {"gallery", "Gallery", "Ready-made experiments."},
    {"lessons", "Lessons", "Short guided tours."},
    {"teach", "Teach",
     "Write notes and lessons, hide or lock controls, or edit the scenario as text."},
    {"open", "Open",
     "A scenario, an exported SVG, a Gambit .nfg file or a table. You can also drop or paste "
     "one."}};

void lab_switch(Controls& ui, Session& session, Box& bar, bool compact) {
  const Lab current = lab_of(session.scenario().game());
  Options options;
  for (const auto& [lab, label, help, entry] : kLabs) {
    options.push_back({name_of(lab), label, help});
    if (compact) continue;
    const Box box = bar.cut_left(ui.button_width(label) + 2).inset(0, 0, 2, 0);
    if (ui.button({"lab." + options.back().id, label, help}, box,
                  lab == current ? Look::chosen : Look::quiet))
      session.visit(lab, entry);
  }
  if (!compact) return;
  const auto chosen = ui.select({"lab", "Lab"}, bar.cut_left(std::min(100.0F, bar.width())),
                                options, name_of(current));
  for (const LabButton& button : kLabs) {
    if (chosen == name_of(button.lab)) session.visit(button.lab, button.entry);
  }
}

/// What does not fit on the bar. On a narrow one, that includes the dialogs and the exports.
void more_menu(Controls& ui, Session& session, const Scene& scene, Box box, bool compact) {
  const bool presenting = session.presenting();
  Options options = compact ? kDialogs : Options();
  if (compact) options.append_range(export_options(scene));
  options.append_range(
      Options{{"present", presenting ? "Leave presentation mode" : "Presentation mode",
               "Larger type and lines, for a projector."},
              {"theme", ui.theme().dark ? "Light theme" : "Dark theme"},
              {"about", "About and licences"}});
  const auto chosen = ui.menu({"more", "More", "Presentation mode, the theme, and licences."}, box,
                              options, Icon::more);
  if (!chosen) return;
  if (chosen == "present") session.set_presenting(!presenting);
  else if (std::ranges::contains(export_options(scene), *chosen, &Option::id))
    perform_export(session, scene, *chosen);
  else session.host().send(DialogWanted{*chosen});
}

std::string clock_text(const Scene& scene) {
  if (scene.scenario.counts_steps()) return "step " + count_text(scene.clock);
  const int decimals =
      std::clamp(3 - static_cast<int>(std::floor(std::log10(scene.horizon))), 0, 9);
  return decimals < 9 ? fmt::format("t = {:.{}f}", scene.clock, decimals)
                      : "t = " + number_text(scene.clock);
}

/// How long the slowest run will take to reach the stop, if that is long enough to matter.
std::string time_left(const Scene& scene) {
  double longest = 0;
  for (const Reported<Run>* run : scene.runs) {
    const Frame& frame = run->frame;
    const double reached = frame.clock(scene.scenario.counts_steps());
    if (run->current() && !frame.diverged && frame.seconds >= 0.5 && reached > 0)
      longest = std::max(longest, frame.seconds * (scene.horizon / reached - 1));
  }
  return longest > 5 && scene.scenario.stop() ? duration_text(longest) + " left" : "";
}

void speed_select(Controls& ui, Session& session, const Scene& scene, Box box) {
  Options speeds;
  for (const char* speed : {"0.1", "0.25", "0.5", "1", "2", "4", "10", "100", "1000"})
    speeds.push_back({fmt::format("{}×", speed), fmt::format("{}×", speed)});
  const auto chosen =
      ui.select({"speed", "Speed", "How fast the clock runs. The numbers do not depend on it."},
                box, speeds, number_text(scene.view().speed) + "×");
  if (chosen)
    session.edit([&](Edit& edit) { set_view(edit.json, &ViewSpec::speed, std::stod(*chosen)); });
}

}  // namespace

void header_bar(Controls& ui, Session& session, const Scene& scene, Box bar) {
  const Theme& theme = ui.theme();
  const bool compact = bar.width() < 940;
  bar = bar.inset(10, 9, 8, 9);
  ui.paint().icon(Icon::logo, bar.cut_left(34).centre(), theme.accent);
  if (bar.width() > 400)
    ui.paint().line(bar.cut_left(compact ? 72 : 88), "Saddle", TextStyle::brand, theme.ink);

  // The bar's right end is laid out first, but its controls come last in the keyboard's order.
  float dialogs_width = compact ? 0 : ui.button_width("Export") + 12;
  for (const Option& dialog : compact ? Options() : kDialogs)
    dialogs_width += ui.button_width(dialog.label);
  Box right = bar.cut_right(64 + dialogs_width + 38 + ui.button_width("Share") + 4);
  lab_switch(ui, session, bar, bar.width() < 300);

  if (ui.button({"undo", "Undo", "Undo (Ctrl+Z)"}, right.cut_left(32),
                session.can_undo() ? Look::quiet : Look::disabled, Icon::undo))
    session.undo();
  if (ui.button({"redo", "Redo", "Redo (Ctrl+Shift+Z)"}, right.cut_left(32),
                session.document().can_redo() ? Look::quiet : Look::disabled, Icon::redo))
    session.redo();
  if (!compact) {
    right.cut_left(12);
    for (const auto& [id, label, help, group] : kDialogs) {
      if (ui.button({id, label, help}, right.cut_left(ui.button_width(label)), Look::quiet))
        session.host().send(DialogWanted{id});
    }
    const auto chosen = ui.menu({"export", "Export", "Figures, series and files."},
                                right.cut_left(ui.button_width("Export")), export_options(scene));
    if (chosen) perform_export(session, scene, *chosen);
  }
  more_menu(ui, session, scene, right.cut_left(38).inset(0, 0, 6, 0), compact);
  if (ui.button({"share", "Share", "Copies a link to exactly this experiment."}, right,
                Look::primary))
    session.host().send(DialogWanted{"share"});
}

void transport_bar(Controls& ui, Session& session, const Scene& scene, Box bar) {
  Playback& playback = session.playback();
  bar = bar.inset(8, 7, 8, 7);
  const float side = bar.height();
  if (ui.button({"restart", "Restart", "Goes back to the start."}, bar.cut_left(side), Look::quiet,
                Icon::restart))
    playback.seek(0);
  const bool playing = playback.playing();
  if (ui.button({"play", playing ? "Pause" : "Play", "Play or pause (Space)"},
                bar.cut_left(side + 4).inset(2, 0, 2, 0), Look::primary,
                playing ? Icon::pause : Icon::play)) {
    playback.toggle();
  }
  if (ui.button({"step", "Step", "Takes one step."}, bar.cut_left(side), Look::quiet, Icon::step))
    playback.step(scene.scenario);

  const Box speed = bar.cut_right(70).inset(0, 3, 0, 3);
  const Box reading =
      bar.cut_right(
             std::max(84.0F, ui.paint().measure(clock_text(scene), TextStyle::body).x() + 12))
          .inset(6, 0, 4, 0);
  const std::string left = playing                                        ? time_left(scene)
                           : scene.game().can.sampled && !scene.arrived() ? "catching up"
                                                                          : "";
  ui.paint().line(reading.inset(0, 0, 0, left.empty() ? 0 : 14), clock_text(scene), TextStyle::body,
                  ui.theme().ink);
  ui.paint().line(reading.inset(0, 18, 0, 0), left, TextStyle::small, ui.theme().muted);
  const Box track = bar.inset(6, 0, 0, 0);
  for (const Event& change : changes_of(scene)) {
    if (change.at <= scene.horizon)
      ui.paint().diamond(Controls::on_track(track, change.at / scene.horizon) - Point(0, 11), 5,
                         change.colour);
  }
  if (const auto position = ui.track({"timeline", "Timeline"}, track, scene.clock / scene.horizon,
                                     playing ? "playing" : clock_text(scene))) {
    playback.pause();
    playback.seek(std::min(three_digits(*position * scene.horizon), scene.horizon));
  }
  speed_select(ui, session, scene, speed);
}

}  // namespace saddle
