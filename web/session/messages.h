#pragma once

#include <functional>
#include <map>

#include "engine/base/wire.h"
#include "web/figures/shared/finding_text.h"

// What the C++ tells the page. `make reference` writes web/page/events.ts from these.
namespace saddle {

enum class Role : std::uint8_t {
  button,
  checkbox,
  select,
  slider,
  text,
  figure,
  handle,
  region,
  fault,
  math,  ///< A formula as it was read, which the page typesets. Its value is TeX.
};
BOOST_DESCRIBE_ENUM(Role, button, checkbox, select, slider, text, figure, handle, region, fault,
                    math)

/// What a field of text holds.
enum class Text : std::uint8_t {
  line,
  cell,     ///< One of a table's. A block of cells may be pasted into it.
  formula,  ///< It wraps.
  rows,     ///< Enter starts another.
  matrix,   ///< Rows, which are shown on one line until the field has the focus.
};
BOOST_DESCRIBE_ENUM(Text, line, cell, formula, rows, matrix)

inline bool holds_formulas(Text kind) { return kind == Text::formula || kind == Text::rows; }

/// A control on the canvas, for the page to lay its twin over.
struct Control {
  Role role;
  Json value;
  std::vector<std::array<std::string, 3>> options;  ///< Each id, label and group.
  std::string spoken;                               ///< The value in words.
  double notch = 0;                                 ///< An arrow key's step.
  float align = 0;
  Text text = Text::line;
  bool faulty = false;
  bool movable = false;
  std::optional<bool> expanded;
  std::string name;
  std::string label;
  std::string help;
  std::optional<std::array<int, 4>> box;  ///< Left, top, width and height of the part in sight.
  std::array<int, 2>
      span{};  ///< Of a typeset formula: how much is above that part, and its whole height.
  bool disabled = false;
  bool in_menu = false;

  bool operator==(const Control&) const = default;
};
BOOST_DESCRIBE_STRUCT(Control, (),
                      (role, value, options, spoken, notch, align, text, faulty, movable, expanded,
                       name, label, help, box, span, disabled, in_menu))

struct ControlsShown {
  static constexpr std::string_view kType = "controls";
  std::vector<Control> controls;

  bool operator==(const ControlsShown&) const = default;
};
BOOST_DESCRIBE_STRUCT(ControlsShown, (), (controls))

struct LookChanged {
  static constexpr std::string_view kType = "look";
  float zoom;
  std::string cursor;
  std::map<std::string, std::string> colours;

  bool operator==(const LookChanged&) const = default;
};
BOOST_DESCRIBE_STRUCT(LookChanged, (), (zoom, cursor, colours))

/// The menu and the tooltip, where there is one, each as left, top, right and bottom.
struct FloatingBoxes {
  static constexpr std::string_view kType = "floating";
  std::vector<std::array<float, 4>> boxes;

  bool operator==(const FloatingBoxes&) const = default;
};
BOOST_DESCRIBE_STRUCT(FloatingBoxes, (), (boxes))

struct PanePlaced {
  static constexpr std::string_view kType = "pane";
  float left;
  float top;
  float width;
  float height;

  bool operator==(const PanePlaced&) const = default;
};
BOOST_DESCRIBE_STRUCT(PanePlaced, (), (left, top, width, height))

struct LessonWords {
  Index index;
  Index count;
  std::string title;
  std::string notes;
  std::string question;
  std::string answer;

  bool operator==(const LessonWords&) const = default;
};
BOOST_DESCRIBE_STRUCT(LessonWords, (), (index, count, title, notes, question, answer))

struct WordsShown {
  static constexpr std::string_view kType = "words";
  std::string title;
  std::string notes;
  int opening;  ///< Counts the scenarios and steps opened so far. An edit leaves it as it is.
  std::optional<LessonWords> lesson;

  bool operator==(const WordsShown&) const = default;
};
BOOST_DESCRIBE_STRUCT(WordsShown, (), (title, notes, opening, lesson))

struct FindingsShown {
  static constexpr std::string_view kType = "findings";
  Sections sections;
  double progress;
  bool held;
  bool concealable;  ///< A teacher has hidden the analysis.
  bool concealed;    ///< The reader has not yet revealed it.

  bool operator==(const FindingsShown&) const = default;
};
BOOST_DESCRIBE_STRUCT(FindingsShown, (), (sections, progress, held, concealable, concealed))

struct RunStanding {
  std::string name;
  std::string colour;
  std::string text;

  bool operator==(const RunStanding&) const = default;
};
BOOST_DESCRIBE_STRUCT(RunStanding, (), (name, colour, text))

struct StandingsShown {
  static constexpr std::string_view kType = "standings";
  std::vector<RunStanding> runs;
  bool resting;
  std::map<std::string, std::string> numbers;  ///< Those that the words can quote.

  bool operator==(const StandingsShown&) const = default;
};
BOOST_DESCRIBE_STRUCT(StandingsShown, (), (runs, resting, numbers))

/// What the address should hold has changed.
struct ScenarioChanged {
  static constexpr std::string_view kType = "scenario";
  int arrival = 0;  ///< Counts the scenarios opened so far, but not the steps of a lesson.
  std::optional<double> moment;  ///< Where the user has paused.

  bool operator==(const ScenarioChanged&) const = default;
};
BOOST_DESCRIBE_STRUCT(ScenarioChanged, (), (arrival, moment))

struct EntryWanted {
  static constexpr std::string_view kType = "entry";
  std::string id;

  bool operator==(const EntryWanted&) const = default;
};
BOOST_DESCRIBE_STRUCT(EntryWanted, (), (id))

struct DialogWanted {
  static constexpr std::string_view kType = "dialog";
  std::string name;
  std::string figure;  ///< The one that it is about, if any.

  bool operator==(const DialogWanted&) const = default;
};
BOOST_DESCRIBE_STRUCT(DialogWanted, (), (name, figure))

struct Download {
  static constexpr std::string_view kType = "download";
  std::string title;
  std::string ending;
  std::string text;

  bool operator==(const Download&) const = default;
};
BOOST_DESCRIBE_STRUCT(Download, (), (title, ending, text))

/// Without text, it takes away the alert or notice that is on show.
struct Alert {
  static constexpr std::string_view kType = "alert";
  std::string text;

  bool operator==(const Alert&) const = default;
};
BOOST_DESCRIBE_STRUCT(Alert, (), (text))

/// What an edit could not keep.
struct Notice {
  static constexpr std::string_view kType = "notice";
  std::string text;

  bool operator==(const Notice&) const = default;
};
BOOST_DESCRIBE_STRUCT(Notice, (), (text))

struct ResultFound {
  static constexpr std::string_view kType = "result";
  Json result;

  bool operator==(const ResultFound&) const = default;
};
BOOST_DESCRIBE_STRUCT(ResultFound, (), (result))

/// A result, or an export, cannot be had.
struct Failure {
  static constexpr std::string_view kType = "failure";
  std::string cause;

  bool operator==(const Failure&) const = default;
};
BOOST_DESCRIBE_STRUCT(Failure, (), (cause))

using Messages =
    boost::mp11::mp_list<ControlsShown, LookChanged, FloatingBoxes, PanePlaced, WordsShown,
                         FindingsShown, StandingsShown, ScenarioChanged, EntryWanted, DialogWanted,
                         Download, Alert, Notice, ResultFound, Failure>;

/// The browser, which does what C++ cannot.
struct Host {
  std::function<void(std::string_view type, const std::string& json)> emit;
  std::function<void(int worker, const Bytes& order, bool urgent)> order;

  template <class Message>
  void send(const Message& message) const {
    emit(Message::kType, to_text(message));
  }
};

/// Sends a message about the page's state only when it differs from the last.
template <class Message>
class Announcer {
 public:
  void operator()(const Host& host, Message message) {
    if (message != last_) host.send(*(last_ = std::move(message)));
  }

 private:
  std::optional<Message> last_;
};

}  // namespace saddle
