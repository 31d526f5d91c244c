import notices from "embedded:notices";
import { openDialog } from "./dialog.ts";
import { element } from "./dom.ts";

export function openAbout(): void {
  openDialog(
    "About Saddle",
    "",
    element(
      "p",
      {},
      "A playground for learning in games. Everything is computed in your browser: the page sends nothing anywhere, and keeps nothing.",
    ),
    element(
      "p",
      {},
      "Space plays and pauses, and Ctrl+Z undoes. Tab reaches every control, and the arrow keys move sliders, starts and cameras.",
    ),
    element("h3", {}, "Licences"),
    ...notices.map(({ name, text }) =>
      element("details", {}, element("summary", {}, name), element("pre", {}, text)),
    ),
  );
}
