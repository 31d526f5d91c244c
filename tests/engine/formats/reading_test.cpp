#include "engine/formats/sheet_view.h"
#include "tests/generated.h"
#include "tests/typescript.h"

namespace saddle {
namespace {

TEST(Reference, TheScriptsReadingIsTheEngines) {
  TypeScript types;
  types.of<TableDraft>();
  types.of<TableView>();
  types.declarations.pop_back();
  expect_generated("web/api/reading.ts",
                   "// Written by `make reference` from engine/formats/reading.h and sheet_view.h, "
                   "which explain each field.\n\n" +
                       types.declarations);
}

}  // namespace
}  // namespace saddle
