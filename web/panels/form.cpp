#include "web/panels/form.h"

#include <fmt/format.h>

#include <boost/algorithm/string.hpp>

#include "engine/formula/typesetting.h"
#include "web/panels/slider_scale.h"
#include "web/plot/numbers.h"

namespace saddle {
namespace {

constexpr float kWidestRow = 420;

/// Throws a Refusal if a slider's setting does not allow what was typed.
Json typed_value(const Form::Slider& slider, const std::string& text) {
  const Json cell = cell_value(text);
  if (slider.takes_formula) return cell;
  const Json number = cell.is_number() ? cell : Json(read_constant(Node(cell, "")));
  return slider.shape.read(Node(Json{{slider.shape.id, number}}, ""));
}

}  // namespace

Form::Form(Controls& controls, Session& session, FormMemory& memory, const std::string& name,
           Box box)
    : ui_(controls),
      session_(session),
      memory_(memory),
      scenario_(session.document().current()),
      height_(box.height()) {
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
  Box box = wide_row(height, gap);
  return box.cut_left(std::min(box.width(), kWidestRow));
}

Box Form::wide_row(float height, float gap) {
  const Box box = rest_.cut_top(height);
  rest_.cut_top(gap);
  return box;
}

bool Form::section(Part part, const std::string& title) {
  if (scenario().hides(part)) return false;
  locked_ = scenario().locks(part);
  if (title_)
    ui_.paint().fill(wide_row(15, 0).inset(-kMargin, 8, -kMargin, 6), ui_.theme().rule, 0);
  const Box box = title_.emplace(row(24, 3));
  ui_.paint().line(box, title, TextStyle::strong, ui_.theme().ink);
  if (locked_) ui_.paint().line(box, "locked", TextStyle::small, ui_.theme().muted, 1);
  ui_.lock(locked_);
  return true;
}

bool Form::section_button(const Named& id) {
  return title_ && !locked_ &&
         ui_.button(id, title_->inset(0, 0, -3, 0).cut_right(ui_.button_width(id.label) - 6),
                    Look::quiet);
}

void Form::caption(const std::string& text) {
  ui_.paint().line(row(20, 1), text, TextStyle::body, ui_.theme().muted);
}

void Form::note(const std::string& text, std::optional<Colour> colour) {
  const Box box = row(ui_.paint().measure(text, TextStyle::small, row(0, 0).width()).y());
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

bool Form::remover(const Named& id, Box box) {
  return ui_.button(id, box, Look::quiet, Icon::close);
}

void Form::setting(const std::string& prefix, const Setting& setting, const Json& value,
                   const Setter& set, const std::function<double(double)>& snap) {
  const Named id{fmt::format("{}.{}", prefix, setting.id), std::string(setting.label),
                 std::string(setting.help)};
  if (setting.type == Setting::Type::flag) {
    if (ui_.checkbox(id, row(24), value))
      session_.edit([&](Edit& edit) { set(edit, !value.get<bool>()); });
  } else if (setting.type == Setting::Type::choice) {
    Options options;
    for (const auto& option : setting.options)
      options.push_back({std::string(option.id), std::string(option.label)});
    select(id, options, value, set);
  } else {
    slider({.id = id, .shape = setting, .value = value, .set = set, .snap = snap});
  }
}

std::optional<std::string> Form::choice(const Named& id, const Options& options,
                                        const std::string& value) {
  Box box = row();
  const float label_width =
      std::max(0.36F * box.width(), ui_.paint().measure(id.label, TextStyle::body).x() + 8);
  ui_.paint().line(box.cut_left(std::min(label_width, 0.55F * box.width())), id.label,
                   TextStyle::body, ui_.theme().muted);
  return ui_.select(id, box, options, value);
}

void Form::select(const Named& id, const Options& options, const std::string& value,
                  const Setter& set) {
  if (const auto chosen = choice(id, options, value))
    session_.edit([&](Edit& edit) { set(edit, *chosen); });
}

Box Form::slider(const Slider& slider, float spare) {
  Box top = row(22, 0);
  const Box extra = top.cut_right(spare);
  const Box number = top.cut_right(84);
  ui_.paint().line(top, slider.id.label, TextStyle::body, ui_.theme().muted);
  slider_parts(slider, row(touching() ? 22 : 18), number);
  return extra;
}

void Form::slider_in_row(const Slider& slider, float height) {
  Box box = wide_row(height, 0);
  const Box number = box.cut_right(60).inset(0, 4, 0, 4);
  const float label =
      std::clamp(ui_.paint().measure(slider.id.label, TextStyle::body).x() + 8, 32.0F, 80.0F);
  ui_.paint().line(box.cut_left(label), slider.id.label, TextStyle::body, ui_.theme().muted);
  slider_parts(slider, box, number);
}

void Form::slider_parts(const Slider& slider, Box track, Box number) {
  const Named typed{slider.id.name + ".value", slider.id.label + ", typed"};
  const double value =
      slider.value.is_number() ? slider.value.get<double>() : read_constant(Node(slider.value, ""));
  const std::string text =
      slider.value.is_number() ? number_text(value, 15) : cell_text(slider.value);
  const SliderScale scale{slider.shape.slider, slider.shape.type};
  if (const auto position =
          ui_.track(slider.id, track, scale.position(value), text, scale.notch())) {
    session_.drafts().drop(typed.name);
    const double moved = slider.snap ? slider.snap(scale.value(*position)) : scale.value(*position);
    const Json next = scale.type == Setting::Type::whole ? Json(std::llround(moved)) : Json(moved);
    if (moved != value) session_.preview([&](Edit& edit) { slider.set(edit, next); });
  }
  field(typed, number, text, {.align = 1, .bare = true},
        [slider](Edit& edit, const std::string& entered) {
          slider.set(edit, typed_value(slider, entered));
        });
  faults();
}

void Form::text(const Named& id, const std::string& value, const TextSetter& set, Text kind) {
  const Drafts::Draft* draft = session_.drafts().show(id.name, value, set, holds_formulas(kind));
  const std::string_view shown = kind == Text::matrix ? ""
                                 : draft == nullptr   ? std::string_view(value)
                                                      : draft->text;
  const float height =
      ui_.paint()
          .measure(first_characters(shown, 1000), TextStyle::body, row(0, 0).width() - 14)
          .y();
  field(id, row(std::min(height, 152.0F) + 8), value, {.text = kind}, set);
  faults();
}

void Form::typeset(const std::string& field,
                   const std::function<std::vector<std::string>()>& lines) {
  if (field == last_wrong_) return;
  FormMemory::Typeset& known = memory_.formulas[field];
  if (known.read_from.lock() != scenario_) known = {scenario_, lines()};
  for (int line = 0; const std::string& tex : known.lines) {
    const float rows = std::ceil(9.0F * static_cast<float>(glyphs_in(tex)) / row(0, 0).width());
    const Box box = row(std::max(rows, 1.0F) * (tex.contains("\\frac") ? 30.0F : 22.0F), 2);
    const float above = Controls::in_sight(box).low.y() - box.low.y();
    ui_.describe({fmt::format("{}.read.{}", field, line++)},
                 {.role = Role::math,
                  .value = tex,
                  .span = {static_cast<int>(above), static_cast<int>(box.height())}},
                 box);
  }
}

Box Form::labelled_text(const Named& id, const std::string& value, const TextSetter& set,
                        float spare) {
  Box box = row();
  ui_.paint().line(box.cut_left(0.36F * box.width()), id.label, TextStyle::body, ui_.theme().muted);
  const Box extra = box.cut_right(spare);
  field(id, box, value, {}, set);
  faults();
  return extra;
}

void Form::field(const Named& id, Box box, const std::string& value, Controls::FieldLook look,
                 const TextSetter& set) {
  const Drafts::Draft* draft =
      session_.drafts().show(id.name, value, set, holds_formulas(look.text));
  look.faulty = draft != nullptr && !draft->plays;
  if (look.faulty) {
    last_wrong_ = id.name;
    Fault& fault = wrong_.emplace_back(id.name, draft->fault).fault;
    // A table's messages stand together under it, so each names its cell.
    if (look.text == Text::cell && fault.own) fault.message = id.label + ": " + fault.message;
  }
  if (auto typed = ui_.field(id, box, draft != nullptr ? draft->text : value, look))
    session_.drafts().type(id.name, value, set, std::move(*typed));
}

void Form::faults() {
  std::set<std::string> said;
  for (const WrongField& field : std::exchange(wrong_, {})) {
    if (!said.insert(field.fault.message).second) continue;
    point_at(field.fault);
    const Box before = row(0, 0);
    note(field.fault.message, ui_.theme().alarm);
    ui_.describe({field.name + ".fault", field.fault.message}, {Role::fault},
                 {before.low, {before.high.x(), rest_.low.y()}});
    offer_parameter(field);
  }
}

// The text around a formula's mistake, with the mistake underlined.
void Form::point_at(const Fault& fault) {
  const std::string text = boost::replace_all_copy(fault.formula, "\n", " ");
  if (fault.offset < 0 || fault.offset > std::ssize(text) || text.size() < 4) return;
  const std::size_t at = fault.offset;
  const Box box = row(20, 0);
  Painter& paint = ui_.paint();
  const auto is_too_long = [&](std::size_t from) {
    return paint.measure(text.substr(from, at - from), TextStyle::body).x() > 0.7F * box.width();
  };
  std::size_t from = at > 100 ? at - 100 : 0;
  while ((text[from] & 0xC0) == 0x80 || is_too_long(from)) ++from;
  const std::string before = (from > 0 ? "…" : "") + text.substr(from, at - from);
  const std::string word = text.substr(
      at, std::max<std::size_t>(leading_name(std::string_view(text).substr(at)).size(), 1));

  paint.line(box, before + text.substr(at), TextStyle::body, ui_.theme().muted);
  const Point corner(box.low.x() + paint.measure(before, TextStyle::body).x(), box.high.y() - 2);
  paint.fill(Box::at(corner, {std::max(paint.measure(word, TextStyle::body).x(), 7.0F), 2}),
             ui_.theme().alarm, 1);
}

void Form::offer_parameter(const WrongField& field) {
  const std::string& name = field.fault.undefined;
  if (name.empty() || !scenario().can_edit(Part::parameters)) return;
  if (buttons({{field.name + ".define", fmt::format("Make {} a slider", name),
                "Adds a parameter of this name, with the value 1."}}))
    session_.edit([&](Edit& edit) { set_parameter(edit.json, name, 1); });
}

}  // namespace saddle
