import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const chromiumLaunch = {
  executablePath: process.env.CHROMIUM ?? onPath("chromium", "google-chrome"),
  // Only WebGL is emulated: to composite the page that way too would take half a core.
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing"],
};

export const firefoxPath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");

export const webKitDriverPath = process.env.WEBKIT ?? onPath("WebKitWebDriver");

/** Runs before the page loads. Without a GPU, rasterising takes the cores that it needs. */
export function skipRasterising() {
  WebGL2RenderingContext.prototype.drawElements = () => {};
}
