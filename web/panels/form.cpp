#include "web/panels/form.h"

#include <boost/algorithm/string.hpp>
#include <format>

#include "engine/scenario/edits.h"
#include "web/plot/plot.h"

namespace saddle {
namespace {

constexpr float kMargin = 14;

/// Maps a setting's values to a slider's positions, from 0 to 1.
struct Scale {
  Interval range;
  Setting::Type type;

  double position(double value) const {
    if (type != Setting::Type::ratio) return (value - range.low) / range.width();
    return std::log(std::max(value, 1e-300) / range.low) / std::log(range.high / range.low);
  }

  Json value(double position) const {
    if (type == Setting::Type::whole)
      return std::llround(three_digits(range.low + position * range.width()));
    if (type == Setting::Type::ratio)
      return three_digits(range.low * std::pow(range.high / range.low, position));
    // A hundred round values or more, however narrow the range, and its two ends.
    if (position <= 0 || position >= 1) return position <= 0 ? range.low : range.high;
    const int decimals = static_cast<int>(std::ceil(std::log10(100 / range.width())));
    const double exact = range.low + position * range.width();
    const double per_unit = std::pow(10, std::abs(decimals));
    const double rounded = decimals > 0 ? std::round(exact * per_unit) / per_unit
                                        : std::round(exact / per_unit) * per_unit;
    return std::clamp(rounded + 0.0, range.low, range.high);
  }

  /// How far an arrow key moves it: about a hundredth, and on an even scale a round amount.
  double notch() const {
    if (type == Setting::Type::whole) return std::max(0.01, 1 / range.width());
    return type == Setting::Type::ratio ? 0.01 : tick_step(range, 100) / range.width();
  }
};

Json typed_number(const std::string& text) {
  const Json cell = cell_value(text);
  return cell.is_number() ? cell : Json(read_constant(Node(cell, "")));
}

}  // namespace

Form::Form(Controls& controls, Session& session, FormMemory& memory, const std::string& name,
           Box box)
    : ui_(controls), session_(session), memory_(memory), scenario_(session.document().current()) {
  ImGui::SetCursorScreenPos(im(box.low));
  ImGui::BeginChild(name.c_str(), im(box.size()), ImGuiChildFlags_None,
                    ImGuiWindowFlags_NoBackground);
  ui_.describe({name, name}, {Role::region}, box);
  ui_.scroll_by_touch();
  rest_ = Box::at(from_im(ImGui::GetCursorScreenPos()), box.size()).inset(kMargin, 6, kMargin, 0);
}

Form::~Form() {
  ui_.lock(false);
  ImGui::SetCursorScreenPos(im(rest_.low));
  ImGui::Dummy({1, 6});
  ImGui::EndChild();
}

Box Form::row(float height, float gap) {
  const Box box = rest_.cut_top(height);
  rest_.cut_top(gap);
  return box;
}

bool Form::section(Part part, const std::string& title) {
  if (scenario().hides(part)) return false;
  const bool locked = scenario().locks(part);
  if (!std::exchange(first_section_, false))
    ui_.paint().fill(row(15, 0).inset(-kMargin, 8, -kMargin, 6), ui_.theme().rule, 0);
  const Box box = row(24, 3);
  ui_.paint().line(box, title, TextStyle::strong, ui_.theme().ink);
  if (locked) ui_.paint().line(box, "locked", TextStyle::small, ui_.theme().muted, 1);
  ui_.lock(locked);
  return true;
}

void Form::caption(const std::string& text) {
  ui_.paint().line(row(20, 1), text, TextStyle::body, ui_.theme().muted);
}

void Form::note(const std::string& text, std::optional<Colour> colour) {
  const Box box = row(ui_.paint().measure(text, TextStyle::small, rest_.width()).y());
  ui_.paint().text({text, box.low, Point::Zero(), colour.value_or(ui_.theme().muted)}, box.width());
}

bool Form::fold(const std::string& name, const std::string& label) {
  const bool open = memory_.unfolded.contains(name);
  Box box = row(24, 2);
  const Controls::Pointer pointer =
      ui_.interact({name, label}, {.role = Role::button, .expanded = open}, box);
  if ((pointer.released || !pointer.action.is_null()) && memory_.unfolded.erase(name) == 0)
    memory_.unfolded.insert(name);
  const Colour colour = pointer.hovered ? ui_.theme().ink : ui_.theme().muted;
  ui_.paint().icon(open ? Icon::open : Icon::folded, box.cut_left(16).centre() - Point(3, 0),
                   colour);
  ui_.paint().line(box, label, TextStyle::body, colour);
  return open;
}

std::optional<int> Form::buttons(const std::vector<Named>& ids) {
  Box rest = row().inset(0, 0, -6, 0);
  const float width = rest.width() / static_cast<float>(ids.size());
  std::optional<int> pressed;
  for (int i = 0; i < std::ssize(ids); ++i) {
    if (ui_.button(ids[i], rest.cut_left(width).inset(0, 0, 6, 0))) pressed = i;
  }
  return pressed;
}

void Form::setting(const std::string& prefix, const Setting& setting, const Json& value,
                   const Setter& set) {
  const Named id{std::format("{}.{}", prefix, setting.id), std::string(setting.label),
                 std::string(setting.help)};
  if (setting.type == Setting::Type::flag) {
    if (ui_.checkbox(id, row(24), value))
      session_.try_edit([&](Json& scenario) { set(scenario, !value.get<bool>()); });
  } else if (setting.type == Setting::Type::choice) {
    Options options;
    for (const auto& option : setting.options)
      options.push_back({std::string(option.id), std::string(option.label)});
    select(id, options, value, set);
  } else {
    slider(id, setting, value, set);
  }
}

void Form::select(const Named& id, const Options& options, const std::string& value,
                  const Setter& set) {
  Box box = row();
  const float label_width =
      std::max(0.36F * box.width(), ui_.paint().measure(id.label, TextStyle::body).x() + 8);
  ui_.paint().line(box.cut_left(std::min(label_width, 0.55F * box.width())), id.label,
                   TextStyle::body, ui_.theme().muted);
  if (const auto chosen = ui_.select(id, box, options, value))
    session_.try_edit([&](Json& scenario) { set(scenario, *chosen); });
}

Box Form::slider(const Named& id, const Setting& shape, double value, const Setter& set,
                 float spare) {
  Box top = row(22, 0);
  const Box extra = top.cut_right(spare);
  const Box number = top.cut_right(84);
  ui_.paint().line(top, id.label, TextStyle::body, ui_.theme().muted);
  slider_parts(id, shape, value, set, row(touching() ? 22 : 18), number);
  return extra;
}

void Form::slider_in_row(const Named& id, const Setting& shape, double value, const Setter& set,
                         float height) {
  Box box = row(height, 0);
  const Box number = box.cut_right(60).inset(0, 4, 0, 4);
  const float label =
      std::clamp(ui_.paint().measure(id.label, TextStyle::body).x() + 8, 32.0F, 80.0F);
  ui_.paint().line(box.cut_left(label), id.label, TextStyle::body, ui_.theme().muted);
  slider_parts(id, shape, value, set, box, number);
}

void Form::slider_parts(const Named& id, const Setting& shape, double value, const Setter& set,
                        Box track, Box number) {
  const std::string text =
      shape.type == Setting::Type::whole ? std::format("{:.0f}", value) : number_text(value, 6);
  const Scale scale{shape.slider, shape.type};
  if (const auto position = ui_.track(id, track, scale.position(value), text, scale.notch())) {
    memory_.drafts.erase(id.name + ".value");
    if (scale.value(*position) != value)
      session_.try_edit([&](Json& scenario) { set(scenario, scale.value(*position)); });
  }
  field({id.name + ".value", id.label + ", typed"}, number, text, {.align = 1, .bare = true},
        [set](Json& scenario, const std::string& typed) { set(scenario, typed_number(typed)); });
  faults();
}

void Form::text(const Named& id, const std::string& value, const TextSetter& set) {
  const auto draft = memory_.drafts.find(id.name);
  const std::string_view shown = draft == memory_.drafts.end() ? value : draft->second.text;
  const float height =
      ui_.paint().measure(first_characters(shown, 1000), TextStyle::body, rest_.width() - 14).y();
  field(id, row(std::min(height, 160.0F) + 8), value, {.lines = true}, set);
  faults();
}

void Form::labelled_text(const Named& id, const std::string& value, const TextSetter& set) {
  Box box = row();
  ui_.paint().line(box.cut_left(0.36F * box.width()), id.label, TextStyle::body, ui_.theme().muted);
  field(id, box, value, {}, set);
  faults();
}

void Form::field(const Named& id, Box box, const std::string& value, Controls::FieldLook look,
                 const TextSetter& set) {
  const auto draft = memory_.drafts.find(id.name);
  look.faulty = draft != memory_.drafts.end();
  if (const auto typed = ui_.field(id, box, look.faulty ? draft->second.text : value, look))
    apply(id.name, *typed, set);
  if (memory_.drafts.contains(id.name)) faults_.push_back({id.name, set});
}

void Form::apply(const std::string& name, const std::string& text, const TextSetter& set) {
  try {
    session_.edit([&](Json& scenario) { set(scenario, text); });
    memory_.drafts.erase(name);
  } catch (const Refusal& refusal) {
    memory_.drafts.insert_or_assign(name, FormMemory::Draft{text, refusal});
  }
}

void Form::faults() {
  for (const Fault& fault : std::exchange(faults_, {})) {
    const FormMemory::Draft draft = memory_.drafts.at(fault.name);
    point_at(draft);
    const Box before = rest_;
    note(draft.refusal.cause, ui_.theme().alarm);
    ui_.describe({fault.name + ".fault", draft.refusal.cause}, {Role::fault},
                 {before.low, {before.high.x(), rest_.low.y()}});
    offer_parameter(fault, draft);
  }
}

// The text around a formula's mistake, with the mistake underlined.
void Form::point_at(const FormMemory::Draft& draft) {
  const std::string text = boost::replace_all_copy(boost::trim_copy(draft.text), "\n", " ");
  if (draft.refusal.offset < 0 || draft.refusal.offset > std::ssize(text) || text.size() < 4)
    return;
  const std::size_t at = draft.refusal.offset;
  std::size_t from = at > 22 ? at - 22 : 0;
  while ((text[from] & 0xC0) == 0x80) ++from;
  const std::string before = (from > 0 ? "…" : "") + text.substr(from, at - from);
  const std::string word = text.substr(
      at, std::max<std::size_t>(leading_name(std::string_view(text).substr(at)).size(), 1));

  const Box box = row(20, 0);
  Painter& paint = ui_.paint();
  paint.line(box, before + text.substr(at), TextStyle::body, ui_.theme().muted);
  const Point corner(box.low.x() + paint.measure(before, TextStyle::body).x(), box.high.y() - 2);
  paint.fill(Box::at(corner, {std::max(paint.measure(word, TextStyle::body).x(), 7.0F), 2}),
             ui_.theme().alarm, 1);
}

void Form::offer_parameter(const Fault& fault, const FormMemory::Draft& draft) {
  const std::string& name = draft.refusal.undefined;
  if (name.empty() || !scenario().can_edit(Part::parameters)) return;
  if (!buttons({{fault.name + ".define", std::format("Make {} a slider", name),
                 "Adds a parameter of this name, with the value 1."}}))
    return;
  session_.try_edit([&](Json& scenario) { set_parameter(scenario, name, 1); });
  apply(fault.name, draft.text, fault.set);
}

}  // namespace saddle
