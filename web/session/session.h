#pragma once

#include "web/session/drafts.h"
#include "web/session/job_board.h"
#include "web/session/labs.h"
#include "web/session/messages.h"
#include "web/session/playback.h"

namespace saddle {

/// The page without its pixels: the scenario, the clock and the workers, kept in step.
class Session {
 public:
  Session(int cores, Host host);

  const Document& document() const { return document_; }
  const Scenario& scenario() const { return *document_.current(); }
  Drafts& drafts() { return drafts_; }
  Playback& playback() { return playback_; }
  JobBoard& jobs() { return jobs_; }
  const Host& host() const { return host_; }
  void alert(const std::string& text) const { host_.send(Alert{text}); }

  /// Shows another scenario, from its start or its paused moment. Throws a Refusal if it is
  /// invalid.
  void open(const Json& json);
  /// The same for another step of the lesson that is open.
  void open_step(const Json& json);
  /// How many times either has happened. What a reader has uncovered lasts until the next.
  int openings() const { return openings_; }
  void set_gallery(Gallery gallery) { gallery_ = std::move(gallery); }

  /// Changes the scenario on show. A refusal is shown as an alert, and changes nothing.
  void edit(const Change& change);
  /// Shows the scenario from before the gesture with this change, in place of any earlier preview.
  /// If it is refused, that scenario plays as it was.
  void preview(const Change& change);
  /// Edits the scenario into an altered copy. The clock stays where it is. Throws a Refusal if the
  /// copy is invalid.
  void replace(Json json);
  /// Shows a refusal as an alert.
  void attempt(const std::function<void()>& work) const;
  /// Ends a gesture, as one step of undo.
  void commit();
  /// Ends a gesture as if it had not been made, and drops the wrong text of its field, if any.
  void cancel(const std::string& field);
  bool can_undo() const { return document_.can_undo() || deferred_ || drafts_.can_take_back(); }
  void undo();
  void redo();

  /// What keeps a gesture from ending.
  enum class Hold : std::uint8_t { none, focus, press };
  /// Ends a frame: tries the fields' drafts, commits unless the gesture is held, and has the page
  /// update its address. Returns whether another frame is needed for that.
  bool settle(Hold hold);
  /// Goes to the scenario and the moment last seen in a lab, or else asks for this gallery entry.
  void visit(Lab lab, const std::string& entry);
  /// The scenario as it should be shared: with the moment, if the clock is paused.
  Json shared() const;
  /// The moment on show, in whole steps if the scenario counts steps.
  double clock() const;
  /// Whether the clock stands where the runs stop by themselves.
  bool at_end() const;
  /// Makes the present scene a new step of the lesson, after the open one, and opens it.
  void add_step();
  /// The scenario as it was when the lesson's step was opened, if its scene has changed; or null.
  Json step_as_opened() const;

  // These belong to the reader and the device, so no link holds them.
  bool concealed() const { return !revealed_ && scenario().hides(Part::analysis); }
  void set_revealed(bool revealed) { revealed_ = revealed; }
  bool presenting() const { return presenting_; }
  void set_presenting(bool presenting) { presenting_ = presenting; }
  /// Whether the pointer draws a GAN's data. A blank canvas turns it on.
  bool has_pen() const { return pen_; }
  void set_pen(bool pen) { pen_ = pen; }
  /// Whether an edit of a stepped run applies from the clock on, as it does at first in a GAN.
  bool edits_from_now() const { return from_now_.value_or(scenario().game().can.sampled); }
  void set_edits_from_now(bool from_now) { from_now_ = from_now; }
  /// Whether the clock must wait for a gesture to end, since it applies from the clock on.
  bool is_mid_change() const;
  /// For people who prefer less motion: scenarios open paused at their end.
  void set_still(bool still) { still_ = still; }

  Scene scene(const Theme& theme);
  /// Whether every run has reported on the scenario as it is now, or failed.
  bool reported();
  void receive(const Reply& reply);
  /// The seconds that may pass between frames which only show the workers' progress. Where no core
  /// is spare, a frame takes their time.
  double rest();
  /// Most jobs report within so many seconds of an edit, and a frame before that would delay them.
  static constexpr double kQuickReply = 0.025;

  /// Once every run has answered, and the analysis is complete, calls back with the answers.
  using Answered = std::function<void(const Scene&, const std::vector<Answer>& answers)>;
  void ask_runs(Question question, Answered answered);
  /// Tries something on each frame until it returns true, or the numbers change. If it has to wait,
  /// the user is told the `excuse`.
  using Attempt = std::function<bool(const Scene&)>;
  void when_ready(std::string excuse, Attempt attempt);
  void try_waiting(const Theme& theme);
  /// Plays at full speed to the stop, and calls back with the result.
  void find_result(std::function<void(const Json&)> found);

 private:
  struct Asking {
    Question question;
    Answered answered;
  };

  struct Waiting {
    Document::Shared scenario;
    std::string excuse;
    Attempt attempt;
    bool excused = false;
  };

  /// A lab as it was left.
  struct Visit {
    Document::Shared scenario;
    Playback playback;
  };

  void show(Revision revision);
  void show_preview(Revision revision);
  void travel(void (Document::*way)());
  void follow(const Document::Shared& before);
  void announce();
  void collect_answers();

  Host host_;
  Document document_;
  Gallery gallery_;
  Drafts drafts_{document_, gallery_};
  Remarks remarks_;                    // on the gesture so far
  std::optional<Revision> deferred_;   // a preview that is too costly to show
  std::optional<Playback> displaced_;  // as it was before a preview moved the clock
  Playback playback_;
  JobBoard jobs_;
  Document::Shared announced_;
  ScenarioChanged place_;
  bool job_failed_ = false;
  Document::Shared opened_;
  std::map<Lab, Visit> labs_;
  std::deque<Asking> questions_;
  std::vector<Waiting> waiting_;
  int openings_ = 0;
  int arrivals_ = 0;
  std::optional<bool> from_now_;
  bool keyed_ = false;  // whether the gesture has typed text
  bool pen_ = false;
  bool revealed_ = false;
  bool presenting_ = false;
  bool still_ = false;
};

}  // namespace saddle
