#include "web/panels/tiles.h"

#include <fmt/format.h>

#include "engine/scenario/view_edits.h"
#include "web/panels/exports.h"

namespace saddle {
namespace {

/// How far from a handle a finger, and a mouse, can take hold of it.
constexpr float kFingerReach = 26;
constexpr float kMouseReach = 14;

const Figure::Handle* handle_near(const Figure& figure, Point point) {
  const auto distance = [&](const Figure::Handle& handle) { return (handle.at - point).norm(); };
  const auto nearest = std::ranges::min_element(figure.handles, {}, distance);
  return nearest != figure.handles.end() &&
                 distance(*nearest) < (touching() ? kFingerReach : kMouseReach)
             ? &*nearest
             : nullptr;
}

/// Shows a figure in a slot. If it is in another already, the two change places.
void put_figure(Json& scenario, std::vector<const FigureInfo*> shown, std::size_t slot,
                const std::string& id) {
  std::vector<std::string> ids;
  for (const FigureInfo* info : shown)
    ids.emplace_back(info->id == id ? shown[slot]->id : info->id);
  ids[slot] = id;
  set_view(scenario, &ViewSpec::figures, ids);
}

/// A figure that cannot be drawn says why, and the rest of the frame goes on.
Figure built(const FigureInfo& info, const Scene& scene, Point size) {
  try {
    return info.build(scene, size);
  } catch (const Refusal& refusal) {
    return message(scene.theme, size, refusal.what());
  }
}

}  // namespace

void Tiles::draw(const Scene& scene, const std::vector<const FigureInfo*>& shown, std::size_t slot,
                 Box card) {
  if (slot == 0) {
    drawn_.clear();
    moving_ = false;
  }
  if (const Document::Shared now = session_.document().current(); offered_in_.lock() != now) {
    offered_in_ = now;
    offered_ = figures_for(*now);
    std::ranges::stable_sort(offered_, {}, &FigureInfo::question);
  }
  card = {card.low.array().round(), card.high.array().round()};
  ui_.paint().fill(card, ui_.theme().card, 10);
  Box box = card.inset(6, 4, 6, 4);
  const Box title = box.cut_top(28);
  if (box.size().minCoeff() < 40) return;
  Scene live = scene;
  live.on_page = true;
  live.elapsed = seconds_now() - pressed_at_;
  Figure figure = built(*shown[slot], live, box.size());
  moving_ = moving_ || figure.moving;
  drawn_.emplace_back(shown[slot], box.size());
  title_row(scene, shown, slot, title, figure.progress < 1 ? 64 : 0);
  const std::string name = fmt::format("figure.{}", slot);
  draw_buttons(name, figure, box);
  follow_pointer(name, *shown[slot], figure, box);
  follow_keys(name, figure, box);
  claim_gestures(figure, box);
  show(std::move(figure.marks), box);
  if (figure.progress < 1) progress_row(name, figure.progress, card);
}

void Tiles::ask_again(const Scene& scene) const {
  const auto shown = shown_figures(scene.scenario);
  for (const auto& [info, size] : drawn_) {
    if (std::ranges::contains(shown, info)) built(*info, scene, size);
  }
}

void Tiles::title_row(const Scene& scene, const std::vector<const FigureInfo*>& shown,
                      std::size_t slot, Box row, float spare) {
  const FigureInfo& info = *shown[slot];
  const std::string name = fmt::format("figure.{}", slot);
  Options actions{{"figure", "Export…"},
                  {"svg", "Save as SVG"},
                  {"png", "Save as PNG"},
                  {"pdf", "Save as PDF"},
                  {"csv", "Save its numbers as CSV"}};
  if (slot > 0 && scene.scenario.can_edit(Part::figures))
    actions.insert(actions.begin(), {"enlarge", "Make it the main figure"});
  const auto action = ui_.menu(
      {name + ".menu", fmt::format("Menu of {}", info.title), "Enlarge or save this figure."},
      row.cut_right(28).inset(1), actions, Icon::more);
  if (action == "enlarge")
    session_.edit([&](Edit& edit) { put_figure(edit.json, shown, 0, std::string(info.id)); });
  else if (action) export_figure(session_, info, *action);

  row.cut_right(spare);
  Options figures;
  for (const FigureInfo* other : offered_)
    figures.push_back({std::string(other->id), std::string(other->title), std::string(other->help),
                       std::string(question_text(other->question))});
  if (!scene.scenario.can_edit(Part::figures))
    return ui_.paint().line(row.inset(8, 0, 0, 0), std::string(info.title), TextStyle::strong,
                            ui_.theme().ink);
  const Named id{name + ".choice", slot == 0 ? "Main figure" : fmt::format("Figure {}", slot + 1),
                 std::string(info.help)};
  if (const auto chosen =
          ui_.select(id, row.inset(0, 1, 0, 1), figures, std::string(info.id), Look::title)) {
    session_.edit([&](Edit& edit) { put_figure(edit.json, shown, slot, *chosen); });
  }
}

void Tiles::progress_row(const std::string& name, double progress, Box card) {
  const Theme& theme = ui_.theme();
  const Box bar = card.inset(10, 0, 10, 1).cut_bottom(3);
  ui_.paint().fill(bar, theme.well, 1.5F);
  ui_.paint().fill(bar.inset(0, 0, static_cast<float>(1 - progress) * (bar.width() - 3), 0),
                   theme.accent, 1.5F);
  const bool held = session_.jobs().held();
  const Box box = card.inset(0, 6, 36, 0).cut_top(24).cut_right(60);
  if (ui_.button({name + ".cancel", held ? "Go on" : "Cancel",
                  "Stops the long work behind the figures where it is, or lets it go on."},
                 box)) {
    session_.jobs().hold(!held);
  }
}

void Tiles::perform(const Figure::Gesture& gesture, Point point) {
  if (gesture) session_.edit([&](Edit& edit) { gesture(edit.json, point); });
}

void Tiles::follow_pointer(const std::string& name, const FigureInfo& info, Figure& figure,
                           Box box) {
  const ImGuiIO& io = ImGui::GetIO();
  const Controls::Pointer pointer =
      ui_.interact({name, std::string(info.title)},
                   {.role = Role::figure, .movable = figure.drag != nullptr}, box);
  const Point at = from_im(io.MousePos) - box.low;
  const Point moved = from_im(io.MouseDelta);
  const Figure::Handle* near = handle_near(figure, at);
  const bool dragged = io.MouseDragMaxDistanceSqr[0] > 25;
  if (pointer.hovered)
    ImGui::SetMouseCursor(near != nullptr                ? ImGuiMouseCursor_Hand
                          : figure.drag && !figure.paint ? ImGuiMouseCursor_ResizeAll
                                                         : ImGuiMouseCursor_Arrow);
  if (pointer.pressed) {
    grabbed_ = near != nullptr ? near->name : "";
    grip_ = near != nullptr ? Point(near->at - at) : Point::Zero();
  }

  const auto held = std::ranges::find(figure.handles, grabbed_, &Figure::Handle::name);
  if (pointer.held && !pointer.pressed && !moved.isZero()) {
    if (held != figure.handles.end()) perform(held->move, at + grip_);
    else if (figure.paint) perform(figure.paint, at);
    else if (dragged) perform(figure.drag, moved);
  }
  if (pointer.released && !dragged && grabbed_.empty()) perform(figure.click, at);
  if (pointer.action.is_array()) perform(figure.drag, vector_from(pointer.action).cast<float>());
  if (figure.zoom && zoom != 0 && ImGui::IsItemHovered()) {
    const double factor = std::pow(1.15, std::exchange(zoom, 0));
    session_.edit([&](Edit& edit) { figure.zoom(edit.json, at, factor); });
  }

  const bool busy = pointer.held && (!grabbed_.empty() || figure.paint || (figure.drag && dragged));
  if (!pointer.hovered || busy || !figure.probe) return;
  Readout readout =
      near != nullptr ? Readout{{{near->label + ": drag to move it"}}} : figure.probe(at);
  figure.marks.append_range(readout.marks);
  ui_.tooltip(readout.lines, readout.clear_of);
}

void Tiles::follow_keys(const std::string& name, const Figure& figure, Box box) {
  for (const Figure::Handle& handle : figure.handles) {
    const Json nudge = ui_.describe({name + "." + handle.name, handle.label}, {Role::handle},
                                    Box::around(box.low + handle.at, {24, 24}));
    if (nudge.is_array()) perform(handle.move, handle.at + vector_from(nudge).cast<float>());
  }
}

void Tiles::draw_buttons(const std::string& name, const Figure& figure, Box box) {
  for (const auto& [id, label, place, press] : figure.buttons) {
    if (!ui_.button({name + "." + id, label}, Box::at(box.low + place.low, place.size()))) continue;
    session_.edit([&](Edit& edit) { press(edit.json); });
    pressed_at_ = seconds_now();
  }
}

void Tiles::claim_gestures(const Figure& figure, Box box) {
  GestureMap& gestures = ui_.gestures();
  if (figure.zoom) gestures.add_zoom(Controls::in_sight(box));
  if (figure.paint) gestures.add_drag(Controls::in_sight(box));
  for (const Figure::Handle& handle : figure.handles)
    gestures.add_drag(
        Controls::in_sight(Box::around(box.low + handle.at, Point::Constant(2 * kFingerReach))));
}

void Tiles::show(std::vector<Mark> marks, Box box) {
  std::vector<Label> labels;
  for (Mark& mark : marks) {
    if (auto* label = std::get_if<Label>(&mark)) labels.push_back(std::move(*label));
  }
  ImGui::PushClipRect(im(box.inset(-4).low), im(box.inset(-4).high), true);
  screen_.add(std::move(marks), box.low);
  for (Label& label : labels) {
    label.at += box.low;
    ui_.paint().text(std::move(label));
  }
  ImGui::PopClipRect();
}

}  // namespace saddle
