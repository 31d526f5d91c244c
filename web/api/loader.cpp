#include "web/api/loader.h"

#include <emscripten/em_js.h>

// A browser that limits what its main thread may compile at once throws a RangeError.
// clang-format off
EM_JS(saddle::Loop, load_loop, (const std::uint8_t* bytes, std::size_t count), {
  try {
    const module = new WebAssembly.Module(HEAPU8.subarray(bytes, bytes + count));
    const host = {"memory": wasmMemory, "table": wasmTable};
    return addFunction(new WebAssembly.Instance(module, {"host": host}).exports["loop"]);
  } catch (error) {
    if (error instanceof RangeError) return 0;
    throw error;
  }
})
EM_JS(void, unload_loop, (saddle::Loop loop), { removeFunction(loop); })
EM_JS_DEPS(loader, "$addFunction,$removeFunction,$wasmTable")
// clang-format on

namespace saddle {

Loader webassembly_loader() {
  return {
      [](std::span<const std::uint8_t> module) { return load_loop(module.data(), module.size()); },
      unload_loop};
}

}  // namespace saddle
