#include "web/session/messages.h"

#include <fmt/format.h>

#include "tests/generated.h"
#include "tests/typescript.h"

namespace saddle {
namespace {

TEST(Reference, ThePagesEventsMatchTheMessages) {
  TypeScript types;
  std::string events;
  boost::mp11::mp_for_each<Messages>([&]<class Message>(const Message& /*message*/) {
    events += fmt::format("  {}: {};\n", Message::kType, types.of<Message>());
  });
  expect_generated(
      "web/page/events.ts",
      "// Written by `make reference` from web/session/messages.h, which explains each field.\n\n" +
          types.declarations +
          "/** What the C++ tells the page, by type. */\nexport interface Events {\n" + events +
          "}\n");
}

}  // namespace
}  // namespace saddle
