#include "web/widgets/controls.h"

#include <imgui_internal.h>

#include <boost/algorithm/string/replace.hpp>

#include "engine/base/text.h"
#include "web/plot/numbers.h"

namespace saddle {

void Controls::begin_frame(const Theme& theme, float scale) {
  gestures_ = GestureMap(scale);
  theme_ = &theme;
  described_.clear();
  floating_.clear();
  restless_ = typing_ = false;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = style.ItemSpacing = {0, 0};
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.PopupRounding = style.ScrollbarRounding = 8;
  style.ScrollbarSize = 10;
  style.HoverDelayNormal = 0.45F;
  style.DisplaySafeAreaPadding = {6, 6};
  style.CircleTessellationMaxError = 0.1F;
  for (const auto& [slot, colour] : {std::pair{ImGuiCol_PopupBg, theme.card},
                                     {ImGuiCol_Border, theme.faint},
                                     {ImGuiCol_ScrollbarBg, Colour()},
                                     {ImGuiCol_ScrollbarGrab, theme.faint.faded(0.5)},
                                     {ImGuiCol_ScrollbarGrabHovered, theme.faint},
                                     {ImGuiCol_ScrollbarGrabActive, theme.muted}}) {
    style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(im(colour));
  }
}

void Controls::focus(const std::string& name) {
  focused_ = name;
  reveal_ = !name.empty();
}

Box Controls::in_sight(Box box) {
  const ImRect clip = ImGui::GetCurrentWindow()->ClipRect;
  return {box.low.cwiseMax(from_im(clip.Min)), box.high.cwiseMin(from_im(clip.Max))};
}

Json Controls::describe(const Named& id, Control control, Box box) {
  if (id.name == focused_ && std::exchange(reveal_, false))
    ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {im(box.low), im(box.high)});
  const Box shown = in_sight(box);
  const auto pixels = [](float length) { return static_cast<int>(std::lround(length)); };
  if (shown.size().minCoeff() > 0)
    control.box = {pixels(shown.low.x()), pixels(shown.low.y()), pixels(shown.width()),
                   pixels(shown.height())};
  typing_ |= id.name == focused_ && (control.role == Role::text || control.role == Role::slider);
  control.name = id.name;
  control.label = id.label;
  control.help = id.help;
  control.disabled = locked_;
  control.in_menu = in_popup_;
  described_.push_back(std::move(control));

  auto action = actions_.extract(id.name);
  return action && !locked_ ? action.mapped() : Json();
}

Controls::Pointer Controls::interact(const Named& id, Control control, Box box) {
  const bool is_text = control.role == Role::text;
  Json action = describe(id, std::move(control), box);
  ImGui::SetCursorScreenPos(im(box.low));
  const bool released = ImGui::InvisibleButton(id.name.c_str(), im(Point(box.size().cwiseMax(1))));
  const bool hovered = ImGui::IsItemHovered() && (!touching() || ImGui::IsItemActive());
  const Pointer pointer{hovered, ImGui::IsItemActivated(), ImGui::IsItemActive(), released,
                        std::move(action)};
  if (hovered && !id.help.empty() && !touching() && !ImGui::IsAnyMouseDown()) {
    if (ImGui::IsItemHovered(ImGuiHoveredFlags_DelayNormal | ImGuiHoveredFlags_NoSharedDelay))
      tooltip({{id.help}});
    else restless_ = true;
  }
  if (locked_) return {};
  if (hovered) ImGui::SetMouseCursor(is_text ? ImGuiMouseCursor_TextInput : ImGuiMouseCursor_Hand);
  return pointer;
}

void Controls::float_window(Box box) {
  ImGui::SetNextWindowPos(im(box.low));
  ImGui::SetNextWindowSize(im(box.size()));
  floating_.push_back(box);
}

void Controls::tooltip(const std::vector<Readout::Line>& lines, Point clear_of) {
  constexpr float wrap = 300;
  const auto indent = [](const Readout::Line& line) { return line.swatch.a > 0 ? 15.0F : 0.0F; };
  Point size = Point::Zero();
  for (const auto& line : lines) {
    const Point extent = painter_.measure(line.text, TextStyle::body, wrap);
    size = {std::max(size.x(), extent.x() + indent(line)), size.y() + extent.y()};
  }
  size += Point(20, 14);
  if (lines.empty()) return;
  // Placed by hand, so that it is right on its first frame and clear of a finger.
  const Point screen = from_im(ImGui::GetIO().DisplaySize);
  const Point pointer = from_im(ImGui::GetMousePos());
  Point corner = pointer + (touching() ? Point(-size.x() / 2, -size.y() - 36) : Point(16, 18));
  if (clear_of.x() > 0 && !touching()) corner.x() = pointer.x() - size.x() - 16;
  if (clear_of.y() > 0 || corner.y() + size.y() > screen.y() - 4)
    corner.y() = std::min(corner.y(), pointer.y() - size.y() - 12);
  corner = corner.cwiseMin(screen - size - Point(4, 4)).cwiseMax(4).array().round();
  float_window(Box::at(corner, size));
  ImGui::Begin("tooltip", nullptr,
               ImGuiWindowFlags_Tooltip | ImGuiWindowFlags_NoInputs |
                   ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground);
  ImGui::PushClipRect({0, 0}, im(screen), false);
  painter_.fill(Box::at(corner, size), theme_->card, 7);
  painter_.outline(Box::at(corner, size), theme_->faint, 7);
  Point pen = corner + Point(10, 7);
  for (const auto& line : lines) {
    if (indent(line) > 0) painter_.disc(pen + Point(4, 10.5F), 4, line.swatch);
    painter_.text(
        {line.text, pen + Point(indent(line), 0), Point::Zero(), theme_->ink, TextStyle::body},
        wrap);
    pen.y() += painter_.measure(line.text, TextStyle::body, wrap).y();
  }
  ImGui::PopClipRect();
  ImGui::End();
}

bool Controls::button(const Named& id, Box box, Look look, Icon icon) {
  const bool was_locked = std::exchange(locked_, locked_ || look == Look::disabled);
  const Pointer pointer = interact(id, {Role::button, look == Look::chosen}, box);
  const Theme& colours = *theme_;
  const bool filled = look == Look::primary && !locked_;
  Colour back = filled                                        ? colours.accent
                : look == Look::plain || look == Look::chosen ? colours.well
                                                              : colours.well.faded(0);
  if (pointer.hovered)
    back = filled ? back.mixed(colours.ink, 0.18)
                  : colours.well.mixed(colours.ink, back.a > 0 ? 0.08 : 0);
  painter_.fill(box, back, icon == Icon::play || icon == Icon::pause ? box.height() / 2 : 7);

  const Colour front =
      filled ? colours.card
             : ink(look == Look::quiet && !pointer.hovered ? colours.muted : colours.ink);
  if (icon != Icon::none) painter_.icon(icon, box.centre(), front);
  else
    painter_.line(box.inset(3, 0, 3, 0), id.label,
                  filled || look == Look::chosen ? TextStyle::strong : TextStyle::body, front,
                  0.5F);
  locked_ = was_locked;
  return pointer.released || !pointer.action.is_null();
}

bool Controls::checkbox(const Named& id, Box box, bool value) {
  const Pointer pointer = interact(id, {Role::checkbox, value}, box);
  const Box mark = Box::around(box.cut_left(16).centre(), {16, 16});
  if (value) painter_.fill(mark, ink(theme_->accent), 4);
  else painter_.outline(mark, pointer.hovered ? theme_->ink : theme_->faint, 4, 1.2F);
  if (value) painter_.icon(Icon::check, mark.centre(), theme_->card);
  painter_.line(box.inset(8, 0, 0, 0), id.label, TextStyle::body, ink(theme_->ink));
  return pointer.released || !pointer.action.is_null();
}

std::optional<std::string> Controls::popup(const Named& id, Box below, bool open,
                                           const Options& options, const std::string& value) {
  // ImGui keeps a popup hidden for its first frame.
  restless_ |= open;
  if (open) ImGui::OpenPopup(id.name.c_str());
  if (!ImGui::IsPopupOpen(id.name.c_str())) return std::nullopt;
  const float row = touching() ? 36 : 28;
  const Point screen = from_im(ImGui::GetIO().DisplaySize);
  Point size(below.width(), row * static_cast<float>(options.size()) + 10);
  const float heading = 24;
  const auto begins_group = [&](const Option& option) {
    return option.group != (&option == options.data() ? "" : (&option)[-1].group);
  };
  for (const Option& option : options) {
    size.x() = std::max(size.x(), painter_.measure(option.label, TextStyle::body).x() + 56);
    if (begins_group(option)) size.y() += heading;
  }
  size = size.cwiseMin(screen - Point(12, 12));
  Point corner(below.low.x(), below.high.y() + 4);
  if (corner.y() + size.y() > screen.y() - 6 && below.low.y() > size.y() + 10)
    corner.y() = below.low.y() - size.y() - 4;
  float_window(Box::at(corner.cwiseMin(screen - size - Point(6, 6)).array().round(), size));
  if (!ImGui::BeginPopup(id.name.c_str(), ImGuiWindowFlags_NoMove)) return std::nullopt;

  std::optional<std::string> chosen;
  in_popup_ = true;
  scroll_by_touch();
  Box list = Box::at(from_im(ImGui::GetCursorScreenPos()), {ImGui::GetContentRegionAvail().x, 0})
                 .inset(5, 5, 5, 0);
  for (const Option& option : options) {
    if (begins_group(option))
      painter_.line(list.cut_top(heading).inset(8, 5, 0, 0), option.group, TextStyle::small,
                    theme_->accent);
    Box box = list.cut_top(row);
    const Pointer pointer =
        interact({id.name + "." + option.id, option.label, option.help}, {Role::button}, box);
    if (pointer.hovered) painter_.fill(box, theme_->well, 5);
    const Box mark = box.cut_left(value.empty() ? 10 : 26);
    if (option.id == value) painter_.icon(Icon::check, mark.centre(), theme_->accent);
    painter_.line(box, option.label, TextStyle::body, theme_->ink);
    if (pointer.released || !pointer.action.is_null()) chosen = option.id;
  }
  in_popup_ = false;
  if (chosen || actions_.erase("escape") > 0) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return chosen;
}

std::optional<std::string> Controls::select(const Named& id, Box box, const Options& options,
                                            const std::string& value, Look look) {
  Control control{Role::select, value};
  for (const Option& option : options)
    control.options.push_back({option.id, option.label, option.group});
  const auto current = std::ranges::find(options, value, &Option::id);
  const std::string text = current == options.end() ? value : current->label;
  const TextStyle type = look == Look::title ? TextStyle::strong : TextStyle::body;
  if (look == Look::title)
    box.high.x() = std::min(box.high.x(), box.low.x() + painter_.measure(text, type).x() + 32);

  const Pointer pointer = interact(id, std::move(control), box);
  if (look == Look::plain || pointer.hovered)
    painter_.fill(
        box, theme_->well.mixed(theme_->ink, pointer.hovered && look == Look::plain ? 0.08 : 0));
  painter_.line(box.inset(8, 0, 22, 0), text, type, locked_ ? theme_->muted : theme_->ink);
  painter_.icon(Icon::open, {box.high.x() - 13, box.centre().y()}, ink(theme_->muted));
  const auto chosen = pointer.action.is_string()
                          ? std::optional<std::string>(pointer.action.get<std::string>())
                          : popup(id, box, pointer.released, options, value);
  return chosen == value ? std::nullopt : chosen;
}

std::optional<std::string> Controls::menu(const Named& id, Box box, const Options& options,
                                          Icon icon) {
  const std::size_t opener = described_.size();
  const bool pressed = button(id, box, Look::quiet, icon);
  described_[opener].expanded = ImGui::IsPopupOpen(id.name.c_str());
  return popup(id, box, pressed, options, "");
}

std::optional<double> Controls::track(const Named& id, Box box, double position,
                                      const std::string& spoken, double notch) {
  position = std::clamp(position, 0.0, 1.0);
  const Pointer pointer = interact(id,
                                   {.role = Role::slider,
                                    .value = std::round(position / notch) * notch,
                                    .spoken = spoken,
                                    .notch = notch},
                                   box);
  const Box rail = Box::around(box.centre(), {box.width() - 14, 4});
  const Point knob = on_track(box, position);
  painter_.fill(rail.inset(-6, 0, -6, 0), theme_->well.mixed(theme_->ink, 0.05), 2);
  painter_.fill({rail.low - Point(6, 0), {knob.x(), rail.high.y()}}, ink(theme_->accent), 2);
  if (pointer.hovered || pointer.held) painter_.disc(knob, 11, theme_->accent.faded(0.2));
  painter_.disc(knob, 7, ink(theme_->accent));
  painter_.disc(knob, 3, theme_->card);
  if (pointer.action.is_number()) return pointer.action.get<double>();

  // A finger may only be scrolling past, so it must move sideways, or tap.
  if (pointer.pressed) sliding_ = !touching();
  if (pointer.held && std::abs(ImGui::GetMouseDragDelta(0, 0).x) > 6) sliding_ = true;
  const bool moved = pointer.pressed || ImGui::GetIO().MouseDelta.x != 0;
  if (!(pointer.held && sliding_ && moved) && !(pointer.released && !sliding_)) return std::nullopt;
  return std::clamp((ImGui::GetMousePos().x - rail.low.x()) / rail.width(), 0.0F, 1.0F);
}

// A finger that drags up or down scrolls the window, and lets go of whatever it had pressed.
void Controls::scroll_by_touch() {
  const ImGuiIO& io = ImGui::GetIO();
  ImGuiWindow* window = ImGui::GetCurrentWindow();
  gestures_.add_scroller(
      {from_im(window->OuterRectClipped.Min), from_im(window->OuterRectClipped.Max)},
      from_im(window->Scroll), from_im(window->ScrollMax));
  if (!io.MouseDown[0]) sliding_ = false;
  if (!touching() || !io.MouseDown[0] || sliding_ ||
      !window->Rect().Contains(io.MouseClickedPos[0]))
    return;
  if (!in_popup_ && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
  const Point travel = from_im(ImGui::GetMouseDragDelta(0, 0)).cwiseAbs();
  if (!(travel.y() > 8 && window->ScrollMax.y > 0) && !(travel.x() > 8 && window->ScrollMax.x > 0))
    return;
  ImGui::ClearActiveID();
  ImGui::SetScrollX(window->Scroll.x - io.MouseDelta.x);
  ImGui::SetScrollY(window->Scroll.y - io.MouseDelta.y);
}

std::optional<std::string> Controls::field(Named id, Box box, const std::string& text,
                                           const FieldLook& look) {
  const bool wraps = holds_formulas(look.text);
  const float padding = look.align == 0.5F ? 1 : 7;
  const std::string line = boost::replace_all_copy(text, "\n", "; ");
  std::string shown(first_characters(wraps ? text : line, wraps ? 4000 : 400));
  if (!wraps && painter_.measure(shown, TextStyle::body).x() > box.width() - 2 * padding) {
    if (id.help.empty()) id.help = shown;
    shown = abridged(shown);
  }
  const Pointer pointer = interact(id,
                                   {.role = Role::text,
                                    .value = wraps || look.text == Text::matrix ? text : line,
                                    .align = look.align,
                                    .text = look.text,
                                    .faulty = look.faulty},
                                   box);
  if (!look.bare || pointer.hovered) painter_.fill(box, theme_->well.faded(0.6), 5);
  if (look.faulty) painter_.outline(box, theme_->alarm, 5, 1.4F);
  // What is locked must still be read.
  const Colour colour = locked_ ? theme_->muted : look.colour.value_or(theme_->ink);
  if (wraps) {
    ImGui::PushClipRect(im(box.low), im(Point(box.high - Point(0, 3))), true);
    painter_.text({shown, box.low + Point(7, 4), Point::Zero(), colour, TextStyle::body},
                  box.width() - 14);
    ImGui::PopClipRect();
  } else {
    painter_.line(box.inset(padding, 0, padding, 0), shown, TextStyle::body, colour, look.align);
  }
  return pointer.action.is_string() ? std::optional<std::string>(pointer.action.get<std::string>())
                                    : std::nullopt;
}

}  // namespace saddle
