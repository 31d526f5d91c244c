#pragma once

#include <set>

#include "engine/families/strategic/strategic_spec.h"
#include "web/session/session.h"
#include "web/widgets/controls.h"

namespace saddle {

/// What a form remembers between frames.
struct FormMemory {
  /// Text that the scenario would not take. It stays in its field, with the reason.
  struct Draft {
    std::string text;
    Refusal refusal;
  };
  std::map<std::string, Draft> drafts;
  std::set<std::string> unfolded;
  std::map<std::string, Interval> slider_ranges;
  std::array<Index, kMaxPlayers>
      layer{};  ///< The later players' strategies, whose table is on show.
  std::optional<bool> zero_sum_lock;
  struct {
    std::optional<double> after;  ///< Set while the search goes on.
    std::string outcome;
  } return_search;
};

/// Rows of labelled controls in a scrolling panel. Each edits the scenario and nothing else.
class Form {
 public:
  /// Puts a value into the scenario. It may throw a Refusal.
  using Setter = std::function<void(Json& scenario, const Json& value)>;
  using TextSetter = std::function<void(Json& scenario, const std::string& text)>;

  Form(Controls& controls, Session& session, FormMemory& memory, const std::string& name, Box box);
  ~Form();

  Controls& ui() { return ui_; }
  Session& session() { return session_; }
  /// As it was when the frame began.
  const Scenario& scenario() const { return *scenario_; }
  FormMemory& memory() { return memory_; }

  /// Takes the next row.
  Box row(float height = 28, float gap = 4);
  /// Starts a part of the page. Returns false if a teacher has hidden it.
  bool section(Part part, const std::string& title);
  void caption(const std::string& text);
  void note(const std::string& text, std::optional<Colour> colour = {});
  /// Returns whether what follows is unfolded.
  bool fold(const std::string& name, const std::string& label);
  /// A row of buttons. Returns the index of one that was pressed.
  std::optional<int> buttons(const std::vector<Named>& ids);

  /// The control that suits a setting, named `prefix.id`.
  void setting(const std::string& prefix, const Setting& setting, const Json& value,
               const Setter& set);
  void select(const Named& id, const Options& options, const std::string& value, const Setter& set);
  /// With `spare`, leaves a box at the right of the label's row, and returns it.
  Box slider(const Named& id, const Setting& shape, double value, const Setter& set,
             float spare = 0);
  /// The same on one row of this height: its label, its track and its value.
  void slider_in_row(const Named& id, const Setting& shape, double value, const Setter& set,
                     float height);

  /// A field as wide as the form, which grows with its text.
  void text(const Named& id, const std::string& value, const TextSetter& set);
  void labelled_text(const Named& id, const std::string& value, const TextSetter& set);
  /// A field in any box. Call `faults` afterwards, to say what is wrong in such fields.
  void field(const Named& id, Box box, const std::string& value, Controls::FieldLook look,
             const TextSetter& set);
  void faults();

 private:
  struct Fault {
    std::string name;
    TextSetter set;
  };

  void slider_parts(const Named& id, const Setting& shape, double value, const Setter& set,
                    Box track, Box number);
  void apply(const std::string& name, const std::string& text, const TextSetter& set);
  void point_at(const FormMemory::Draft& draft);
  void offer_parameter(const Fault& fault, const FormMemory::Draft& draft);

  Controls& ui_;
  Session& session_;
  FormMemory& memory_;
  Document::Shared scenario_;
  Box rest_;
  bool first_section_ = true;
  std::vector<Fault> faults_;
};

}  // namespace saddle
