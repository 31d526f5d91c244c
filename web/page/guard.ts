// A script of its own, in old syntax, for browsers that cannot even parse the page's.
import { browserFault } from "./browser.ts";

const fault = browserFault();
const splash = document.getElementById("loading");
if (fault && splash) {
  splash.setAttribute("role", "alert");
  splash.textContent = `Saddle cannot start: ${fault}`;
}
