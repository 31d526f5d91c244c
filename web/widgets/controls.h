#pragma once

#include <map>

#include "web/session/messages.h"
#include "web/widgets/gesture_map.h"
#include "web/widgets/painter.h"

namespace saddle {

/// What a control is called: by tests, by people, and in its tooltip.
struct Named {
  std::string name;
  std::string label;
  std::string help;
};

struct Option {
  std::string id;
  std::string label;
  std::string help;
  std::string group;  ///< A heading, which is shown above the first of the options that share it.
};
using Options = std::vector<Option>;

enum class Look : std::uint8_t { quiet, plain, primary, chosen, disabled, title };

/// The page's controls, each in a box of the current ImGui window.
///
/// ImGui is invisible to keyboards and screen readers, so every control is also described to the
/// page, which lays a real, transparent, DOM control over it. What is done to that one comes back
/// through `act`. Text is edited there too, with the browser's own clipboard and keyboard.
class Controls {
 public:
  /// `scale` is the CSS pixels to a unit of the layout.
  void begin_frame(const Theme& theme, float scale);
  /// Every control of this frame, for the page.
  const std::vector<Control>& described() const { return described_; }
  /// Whether something is about to appear without further input.
  bool restless() const { return restless_; }
  /// The menus and tooltips of this frame, which nothing of the page may cover.
  const std::vector<Box>& floating() const { return floating_; }
  GestureMap& gestures() { return gestures_; }

  void act(const std::string& name, Json value) { actions_[name] = std::move(value); }
  /// Scrolls to the control that the keyboard has reached, or to none if the name is empty.
  void focus(const std::string& name);
  const std::string& focused() const { return focused_; }
  /// Whether the focus is on a field or a slider, where a gesture lasts until it is left.
  bool typing() const { return typing_; }
  /// While locked, controls are shown but cannot be used. Returns how it was.
  bool lock(bool locked) { return std::exchange(locked_, locked); }

  const Theme& theme() const { return *theme_; }
  Painter& paint() { return painter_; }

  bool button(const Named& id, Box box, Look look = Look::plain, Icon icon = Icon::none);
  float button_width(std::string_view label) const {
    return std::ceil(painter_.measure(label, TextStyle::strong).x()) + 20;
  }
  bool checkbox(const Named& id, Box box, bool value);
  /// The id of an option that was just chosen.
  std::optional<std::string> select(const Named& id, Box box, const Options& options,
                                    const std::string& value, Look look = Look::plain);
  std::optional<std::string> menu(const Named& id, Box box, const Options& options,
                                  Icon icon = Icon::none);
  /// A position from 0 to 1 that was just set. `spoken` is the value in words; `notch`, a key's
  /// step.
  std::optional<double> track(const Named& id, Box box, double position, const std::string& spoken,
                              double notch = 0.01);

  /// Where a position lies on a track.
  static Point on_track(Box box, double position) {
    return {box.low.x() + 7 + static_cast<float>(position) * (box.width() - 14), box.centre().y()};
  }

  struct FieldLook {
    float align = 0;
    Text text = Text::line;
    bool bare = false;  ///< No frame until the pointer is on it.
    bool faulty = false;
    std::optional<Colour> colour;
  };
  /// The text that was just typed.
  std::optional<std::string> field(Named id, Box box, const std::string& text,
                                   const FieldLook& look);

  struct Pointer {
    bool hovered;
    bool pressed;
    bool held;
    bool released;
    Json action;  ///< From the DOM control, or null.
  };
  /// The base of every control: describes it, and follows the pointer on it.
  Pointer interact(const Named& id, Control control, Box box);
  /// Describes something that the pointer is followed on elsewhere, and returns any action on it.
  Json describe(const Named& id, Control control, Box box);
  /// The part of a box that the current window shows.
  static Box in_sight(Box box);
  /// Call first in a window that scrolls.
  void scroll_by_touch();
  void tooltip(const std::vector<Readout::Line>& lines, Point clear_of = Point::Zero());

 private:
  std::optional<std::string> popup(const Named& id, Box below, bool open, const Options& options,
                                   const std::string& value);
  void float_window(Box box);
  Colour ink(Colour usual) const { return locked_ ? theme_->faint : usual; }

  Painter painter_;
  const Theme* theme_ = nullptr;
  std::vector<Control> described_;
  std::vector<Box> floating_;
  GestureMap gestures_;
  std::map<std::string, Json> actions_;
  std::string focused_;
  bool reveal_ = false;
  bool typing_ = false;
  bool locked_ = false;
  bool in_popup_ = false;
  bool restless_ = false;
  bool sliding_ = false;
};

inline bool touching() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

}  // namespace saddle
