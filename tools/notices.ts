import { readFileSync } from "node:fs";

const EMSCRIPTEN = ".toolchain/env/lib/emscripten-4.0.9";

/** Everything that is built into the page, and where its licence is. */
const LICENCES = {
  Saddle: "LICENSE",
  "Dear ImGui": "build/wasm/imgui-licence.txt",
  stb: "build/wasm/stb-licence.txt",
  "Eigen (its source is at eigen.tuxfamily.org)": ".toolchain/licences/eigen",
  "JSON for Modern C++": ".toolchain/licences/nlohmann_json",
  "{fmt}": ".toolchain/licences/fmt",
  Boost: ".toolchain/licences/libboost-headers",
  Emscripten: `${EMSCRIPTEN}/LICENSE`,
  musl: `${EMSCRIPTEN}/system/lib/libc/musl/COPYRIGHT`,
  "libc++": `${EMSCRIPTEN}/system/lib/libcxx/LICENSE.TXT`,
  "Source Sans 3": "node_modules/source-sans/LICENSE.md",
  "Noto Sans Math": "node_modules/@expo-google-fonts/noto-sans-math/LICENSE_FONT",
  Temml: "node_modules/temml/LICENSE",
  "pdf-lib": "node_modules/@cantoo/pdf-lib/LICENSE.md",
  fflate: "node_modules/fflate/LICENSE",
  "Mediabunny (its source is at mediabunny.dev)": "node_modules/mediabunny/LICENSE",
  fzstd: "node_modules/fzstd/LICENSE",
  uqr: "node_modules/uqr/LICENSE",
};

export function notices(): { name: string; text: string }[] {
  return Object.entries(LICENCES).map(([name, path]) => ({
    name,
    text: readFileSync(path, "utf8"),
  }));
}
