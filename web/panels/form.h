#pragma once

#include <set>

#include "engine/families/strategic/strategic_spec.h"
#include "web/session/session.h"
#include "web/widgets/controls.h"

namespace saddle {

/// What a form remembers between frames.
struct FormMemory {
  /// What is known of a table of fields.
  struct Table {
    std::weak_ptr<const Scenario> measured_on;
    std::string variant;
    float field_width = 0;
    float heading_width = 0;
    std::optional<Index> focus;  ///< A place in the keyboard's order.
  };

  struct Typeset {
    std::weak_ptr<const Scenario> read_from;
    std::vector<std::string> lines;
  };

  std::set<std::string> unfolded;
  std::map<std::string, Typeset> formulas;
  std::map<std::string, Interval> slider_ranges;
  std::map<std::string, Table> tables;
  float wanted_width = 0;  ///< The panel's, that would show its tables whole.
  bool enlarged = false;   ///< Whether tables may take the figures' room.
  /// The later players' strategies, whose table is on show.
  std::array<Index, kMaxPlayers> layer{};
  std::optional<bool> zero_sum_lock;
  struct {
    Document::Shared scenario;    ///< The one that was searched.
    std::optional<double> after;  ///< Set while the search goes on.
    std::string outcome;
  } return_search;
};

/// Rows of labelled controls in a scrolling panel. Each edits the scenario and nothing else.
class Form {
 public:
  /// Puts a value into the scenario. It may throw a Refusal. A slider's may be called after the
  /// frame, so it must not refer to the form or its scenario.
  using Setter = std::function<void(Edit& edit, const Json& value)>;
  using TextSetter = Drafts::Setter;

  struct Slider {
    Named id;
    Setting shape;
    Json value;
    Setter set;
    bool takes_formula = false;          ///< If not, what is typed is worked out first.
    std::function<double(double)> snap;  ///< Where the knob cannot take every value of its shape.
  };

  static constexpr float kMargin = 14;

  Form(Controls& controls, Session& session, FormMemory& memory, const std::string& name, Box box);
  ~Form();

  Controls& ui() { return ui_; }
  Session& session() { return session_; }
  /// As it was when the frame began.
  const Scenario& scenario() const { return *scenario_; }
  const Document::Shared& shared_scenario() const { return scenario_; }
  FormMemory& memory() { return memory_; }

  /// Takes the next row. In a very wide panel, it leaves the rest empty.
  Box row(float height = 28, float gap = 4);
  /// A row that has the panel's whole width.
  Box wide_row(float height, float gap = 4);
  /// The height of the part of the panel in sight.
  float height() const { return height_; }
  /// Starts a part of the page. Returns false if a teacher has hidden it.
  bool section(Part part, const std::string& title);
  /// A button at the right of that section's title, unless the section is locked.
  bool section_button(const Named& id);
  void caption(const std::string& text);
  void note(const std::string& text, std::optional<Colour> colour = {});
  /// Returns whether what follows is unfolded.
  bool fold(const std::string& name, const std::string& label);
  /// A row of buttons. Returns the index of one that was pressed.
  std::optional<int> buttons(const std::vector<Named>& ids);
  /// A small cross that fills a box.
  bool remover(const Named& id, Box box);

  /// The control that suits a setting, named `prefix.id`.
  void setting(const std::string& prefix, const Setting& setting, const Json& value,
               const Setter& set, const std::function<double(double)>& snap = {});
  /// The id of an option that was just chosen.
  std::optional<std::string> choice(const Named& id, const Options& options,
                                    const std::string& value);
  void select(const Named& id, const Options& options, const std::string& value, const Setter& set);
  /// With `spare`, leaves a box at the right of the label's row, and returns it.
  Box slider(const Slider& slider, float spare = 0);
  /// The same on one row of this height: its label, its track and its value.
  void slider_in_row(const Slider& slider, float height);

  /// A field as wide as the form, which grows with a formula or with rows.
  void text(const Named& id, const std::string& value, const TextSetter& set,
            Text kind = Text::formula);
  /// Shows a field's formula as it was read, unless its text is wrong. `lines` gives the TeX, and
  /// is called once for each scenario.
  void typeset(const std::string& field, const std::function<std::vector<std::string>()>& lines);
  /// With `spare`, leaves a box at the right, and returns it.
  Box labelled_text(const Named& id, const std::string& value, const TextSetter& set,
                    float spare = 0);
  /// A field in any box. Call `faults` afterwards, to say what is wrong in such fields.
  void field(const Named& id, Box box, const std::string& value, Controls::FieldLook look,
             const TextSetter& set);
  void faults();

 private:
  struct WrongField {
    std::string name;
    Fault fault;
  };

  void slider_parts(const Slider& slider, Box track, Box number);
  void point_at(const Fault& fault);
  void offer_parameter(const WrongField& field);

  Controls& ui_;
  Session& session_;
  FormMemory& memory_;
  Document::Shared scenario_;
  Box rest_;
  float height_;
  std::optional<Box> title_;  // of the last section
  bool locked_ = false;
  std::vector<WrongField> wrong_;
  std::string last_wrong_;
};

}  // namespace saddle
