// The only Embind code. JSON crosses as text, and a refusal as a value.
#include <emscripten/bind.h>
#include <emscripten/html5_webgl.h>

#include "engine/base/json_text.h"
#include "engine/formats/nfg.h"
#include "engine/formats/sheet_scenario.h"
#include "engine/formats/sheet_view.h"
#include "engine/simulation/result.h"
#include "engine/studies/worker.h"
#include "web/api/loader.h"
#include "web/figures/headless.h"
#include "web/panels/app.h"
#include "web/plot/typeface.h"
#include "web/session/batch.h"

namespace saddle {
namespace {

using emscripten::val;

/// The text of an answer, or else the place and cause of a refusal.
struct Outcome {
  std::string text;
  bool refused = false;
  std::string place;
  std::string cause;
};

Outcome attempt(const auto& work) {
  try {
    return {work()};
  } catch (const Refusal& refusal) {
    return {"", true, refusal.place, refusal.cause};
  } catch (const std::bad_alloc&) {
    return {"", true, "", "there is not enough memory"};
  }
}

/// The tasks of the module and the command, each on a scenario given as text.
Outcome perform(const std::string& task, const std::string& text, const std::string& options_text) {
  return attempt([&] {
    const Json options = Json::parse(options_text);
    const Scenario scenario(parse_json(text));
    if (task == "run") return to_text(run_scenario(scenario, options.value("weights", false)));
    if (task == "series") return run_to_csv(scenario, read_every(options));
    if (task == "figure") return print_now(scenario, read_print_options(options));
    return to_text(scenario.json());
  });
}

Outcome convert_nfg(const std::string& text) {
  return attempt([&] { return to_text(read_nfg(text)); });
}

Outcome convert_table(const std::string& text, const std::string& choices) {
  return attempt([&] { return to_text(read_table(text, read_choices(parse_json(choices)))); });
}

Kind kind_called(const std::string& id) {
  return static_cast<Kind>(std::ranges::find(kKindIds, id) - kKindIds.begin());
}

Outcome view_draft(const std::string& draft, const std::string& kind) {
  return attempt([&] { return to_text(view_table(parse_json(draft), kind_called(kind))); });
}

Outcome accept_draft(const std::string& draft, const std::string& scenario) {
  return attempt([&] {
    const Json present = parse_json(scenario);
    return to_text(accept_table(parse_json(draft), kind_called(present["game"]["kind"]), present));
  });
}

/// A Uint8Array of its own, outside the wasm's memory.
val array_of(std::span<const std::uint8_t> bytes) {
  return val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<val>("slice");
}

template <class Message>
Message decoded(const val& array) {
  Eigen::VectorX<std::uint8_t> bytes(array["length"].as<Index>());
  val(emscripten::typed_memory_view(bytes.size(), bytes.data())).call<void>("set", array);
  return decode<Message>(std::span(bytes.data(), bytes.size()));
}

/// The bytes of a reply, or null.
val work(Worker& worker) {
  const std::optional<Reply> reply = worker.work();
  return reply ? array_of(encode(*reply)) : val::null();
}

/// Returns how long after the last frame the next is due, in seconds.
double receive(App& app, const val& reply) {
  app.session().receive(decoded<Reply>(reply));
  return app.session().rest();
}

/// The scenario has been checked.
Batch* create_batch(const std::string& scenario, const std::string& task,
                    const std::string& options, int parts) {
  return new Batch(Json::parse(scenario), task, Json::parse(options), parts);
}

/// The bytes of an order, or null.
val next_order(Batch& batch) {
  const std::optional<Order> order = batch.next_order();
  return order ? array_of(encode(*order)) : val::null();
}

bool connect_canvas(const std::string& selector) {
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  attributes.alpha = attributes.depth = attributes.antialias = false;
  attributes.enableExtensionsByDefault = false;
  const auto context = emscripten_webgl_create_context(selector.c_str(), &attributes);
  return context > 0 && emscripten_webgl_make_context_current(context) == EMSCRIPTEN_RESULT_SUCCESS;
}

App* create_app(int cores, const val& emit, const val& order) {
  return new App(cores, {[emit](std::string_view type, const std::string& json) {
                           emit(std::string(type), json);
                         },
                         [order](int worker, const Bytes& bytes, bool urgent) {
                           order(worker, array_of(bytes), urgent);
                         }});
}

}  // namespace

EMSCRIPTEN_BINDINGS(saddle) {
  using emscripten::class_;
  set_loader(webassembly_loader());
  emscripten::value_object<Outcome>("Outcome")
      .field("text", &Outcome::text)
      .field("refused", &Outcome::refused)
      .field("place", &Outcome::place)
      .field("cause", &Outcome::cause);
  emscripten::function("perform", &perform);
  emscripten::function("convertNfg", &convert_nfg);
  emscripten::function("convertTable", &convert_table);
  emscripten::function("viewTable", &view_draft);
  emscripten::function("acceptTable", &accept_draft);
  emscripten::function("connectCanvas", &connect_canvas);
  emscripten::function("fontFile", +[](bool strong) { return array_of(font_file(strong)); });

  class_<Worker>("Worker")
      .constructor()
      .function(
          "receive",
          +[](Worker& worker, const val& order) { worker.receive(decoded<Order>(order)); })
      .function("busy", &Worker::busy)
      .function("work", &work);

  // An outcome with no text means that there is more to do.
  class_<Batch>("Batch")
      .constructor(&create_batch, emscripten::allow_raw_pointers())
      .function(
          "opening", +[](Batch& batch) { return array_of(encode(batch.opening())); })
      .function(
          "text", +[](Batch& batch) { return attempt([&] { return batch.text().value_or(""); }); })
      .function("nextOrder", &next_order)
      .function(
          "receive",
          +[](Batch& batch, const val& reply) {
            return attempt(
                [&] { return std::string(batch.receive(decoded<Reply>(reply)) ? "over" : ""); });
          })
      .function("progress", &Batch::progress);

  class_<App>("App")
      .constructor(&create_app, emscripten::allow_raw_pointers())
      .function("receive", &receive)
      .function("reconnect", &App::reconnect)
      .function(
          "frame", +[](App& app, float width, float height, float ratio, bool dark,
                       double seconds) { return app.frame({width, height}, ratio, dark, seconds); })
      .function(
          "move", +[](App& app, float x, float y, bool touch) { app.move_pointer({x, y}, touch); })
      .function(
          "press", +[](App& /*app*/, bool down) { ImGui::GetIO().AddMouseButtonEvent(0, down); })
      .function(
          "wheel", +[](App& /*app*/, float x, float y) { ImGui::GetIO().AddMouseWheelEvent(x, y); })
      .function("zoom", &App::zoom)
      .function(
          "scrolls", +[](App& app, float x, float y, float right,
                         float down) { return app.gestures().scrolls({x, y}, {right, down}); })
      .function(
          "drags", +[](App& app, float x, float y) { return app.gestures().drags({x, y}); })
      .function(
          "zooms", +[](App& app, float x, float y) { return app.gestures().zooms({x, y}); })
      .function(
          "command", +[](App& app, const std::string& name, const std::string& argument) {
            return attempt([&] { return to_text(app.command(name, parse_json(argument))); });
          });
}

}  // namespace saddle
