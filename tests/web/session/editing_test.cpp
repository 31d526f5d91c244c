#include <fmt/format.h>

#include "engine/scenario/classical_edits.h"
#include "engine/scenario/smooth_edits.h"
#include "tests/engine/scenario/support.h"
#include "web/session/session.h"

namespace saddle {
namespace {

/// A session with fields of its own, which are used as the page uses them.
class Editing : public testing::Test {
 protected:
  struct Field {
    std::string pointer;  ///< To the value that it shows.
    Drafts::Setter set;
  };

  void open_losses() {
    session.open(
        scenario_of(R"("game": {"kind": "smooth", "players": [{"variables": ["x"], "loss": "x*y"},
        {"variables": ["y"], "loss": "-x*y"}]})")
            .json());
    for (const int player : {0, 1}) {
      const std::string pointer = "/game/players/" + std::to_string(player);
      fields[fmt::format("player.{}.loss", player)] = {
          pointer + "/loss",
          [=](Edit& edit, const std::string& text) { set_loss(edit.json, player, text); }};
      fields[fmt::format("player.{}.variables", player)] = {
          pointer + "/variables", [=](Edit& edit, const std::string& text) {
            set_variables(edit, player, cell_list(text));
          }};
    }
  }

  void open_table() {
    session.set_gallery({{table}});
    session.open(table);
    for (const Index column : {0, 1}) {
      fields[fmt::format("payoff.{}", column)] = {
          fmt::format("/game/payoffs/0/{}", column), [=](Edit& edit, const std::string& text) {
            set_payoff(edit, 0, {0, column}, cell_value(text));
          }};
    }
  }

  Json at(const std::string& pointer) {
    return session.scenario().json()[Json::json_pointer(pointer)];
  }
  std::string value(const std::string& name) {
    const Json json = at(fields[name].pointer);
    return json.is_array() ? list_text(json) : cell_text(json);
  }

  void frames(Session::Hold hold) {
    do {
      session.drafts().begin_frame();
      wrong.clear();
      for (const auto& [name, field] : fields) {
        const auto* draft =
            session.drafts().show(name, value(name), field.set, name.ends_with("loss"));
        if (draft != nullptr && !draft->plays) wrong[name] = draft->fault;
      }
    } while (session.settle(hold));
  }

  void keys(const std::string& name, const std::string& text) {
    for (std::size_t count = 1; count <= text.size(); ++count) {
      frames(Session::Hold::focus);
      session.drafts().type(name, value(name), fields[name].set, text.substr(0, count));
      session.settle(Session::Hold::focus);
    }
    frames(Session::Hold::focus);
  }

  void enter(const std::string& name, const std::string& text) {
    keys(name, text);
    session.commit();
    frames(Session::Hold::none);
  }

  void edit(const Change& change) {
    session.edit(change);
    frames(Session::Hold::none);
  }

  const Json table = R"({"version": 1, "title": "Hawks", "notes": "They mix.",
      "game": {"kind": "population", "payoffs": [[1, 2, 3], [4, 5, 6], [7, 8, 9]]}})"_j;
  std::map<std::string, Json> events;
  Session session{1,
                  {[this](std::string_view type, const std::string& json) {
                     events[std::string(type)] = Json::parse(json);
                   },
                   [](int /*worker*/, const Bytes& /*order*/, bool /*urgent*/) {}}};
  std::map<std::string, Field> fields;
  std::map<std::string, Fault> wrong;
};

TEST_F(Editing, WhileTextIsWrongTheScenarioFromBeforeItPlays) {
  open_losses();
  keys("player.0.loss", "x^2/2 + 10*x");
  EXPECT_EQ(value("player.0.loss"), "x^2/2 + 10*x");
  enter("player.0.loss", "x^2/2 + 10*x*)");
  EXPECT_EQ(value("player.0.loss"), "x*y");
  EXPECT_EQ(wrong["player.0.loss"].offset, 13);
}

TEST_F(Editing, NoPreviewBuildsOnAnother) {
  open_table();
  const Json before = session.scenario().json();
  for (const Index count : {2, 1, 2, 3})
    session.preview([&](Edit& edit) { resize_table(edit, {count}); });
  session.commit();
  EXPECT_EQ(session.scenario().json(), before);
  EXPECT_FALSE(session.can_undo());
  EXPECT_FALSE(events.contains("notice"));
}

TEST_F(Editing, EachFieldIsOneStepOfUndoAndEscapeIsNone) {
  open_table();
  enter("payoff.0", "123");
  enter("payoff.1", "456");
  keys("payoff.0", "789");
  session.cancel("payoff.0");
  frames(Session::Hold::none);
  EXPECT_EQ(at("/game/payoffs/0"), "[123, 456, 3]"_j);
  session.undo();
  EXPECT_EQ(at("/game/payoffs/0"), "[123, 2, 3]"_j);
}

TEST_F(Editing, FieldsThatDependOnEachOtherAreTriedTogether) {
  open_losses();
  enter("player.0.loss", "p*q");
  enter("player.1.loss", "q^2 - p*q");
  enter("player.0.variables", "p, r");
  EXPECT_EQ(wrong.size(), 3);
  enter("player.1.variables", "q");
  EXPECT_TRUE(wrong.empty());
  EXPECT_EQ(
      at("/game/players"),
      R"([{"variables": ["p", "r"], "loss": "p*q"}, {"variables": ["q"], "loss": "q^2 - p*q"}])"_j);
}

TEST_F(Editing, WrongTextPlaysOnceItsCauseIsMended) {
  open_table();
  enter("payoff.0", "2*k");
  EXPECT_EQ(wrong["payoff.0"].undefined, "k");
  edit([](Edit& edit) { set_parameter(edit.json, "k", 1); });
  EXPECT_TRUE(wrong.empty());
  EXPECT_EQ(value("payoff.0"), "2*k");
  session.undo();
  EXPECT_EQ(session.scenario().json(), Scenario(table).json());
}

TEST_F(Editing, WrongTextGoesWhenItsThingChangesOrIsUndone) {
  open_table();
  enter("payoff.0", "2,5");
  enter("payoff.1", "(");
  EXPECT_EQ(at("/game/payoffs/0"), "[1, 2, 3]"_j);
  session.undo();
  frames(Session::Hold::none);
  EXPECT_TRUE(wrong.contains("payoff.0") && !wrong.contains("payoff.1"));
  edit([](Edit& edit) { set_payoff(edit, 0, {0, 0}, 9); });
  EXPECT_TRUE(wrong.empty());
}

TEST_F(Editing, WrongTextOutlastsADragThatComesBack) {
  open_table();
  enter("payoff.0", "2,5");
  for (const int payoff : {7, 1}) {
    session.preview([=](Edit& edit) { set_payoff(edit, 0, {0, 0}, payoff); });
    frames(Session::Hold::press);
    EXPECT_EQ(wrong.contains("payoff.0"), payoff == 1);
  }
}

TEST_F(Editing, WrongTextMovesWithItsThing) {
  open_table();
  enter("payoff.1", "(");
  session.drafts().renumber("payoff.#", 0);
  session.edit([](Edit& edit) {
    set_payoff(edit, 0, {0, 0}, 2);
    set_payoff(edit, 0, {0, 1}, 3);
  });
  frames(Session::Hold::none);
  EXPECT_TRUE(wrong.contains("payoff.0") && !wrong.contains("payoff.1"));
}

TEST_F(Editing, TheGallerysClaimsGoWithItsGameAndATeachersStay) {
  open_table();
  edit([](Edit& edit) { set_strategy_name(edit, 0, 0, "Hawk"); });
  EXPECT_EQ(session.scenario().title(), "Hawks");
  edit([](Edit& edit) { set_notes(edit.json, "Homework 3"); });
  enter("payoff.0", "0");
  EXPECT_EQ(session.scenario().title(), "");
  EXPECT_EQ(session.scenario().notes(), "Homework 3");
}

TEST_F(Editing, AnAlertNamesTheCellAndGoesWithTheNextChange) {
  open_table();
  edit([](Edit& edit) { set_payoff(edit, 0, {1, 2}, "k"); });
  EXPECT_EQ(events["alert"]["text"], R"(Payoff at B, C: the name "k" is not defined)");
  enter("payoff.0", "0");
  EXPECT_EQ(events["alert"]["text"], "");
}

}  // namespace
}  // namespace saddle
