import { openDialog, row } from "./dialog.ts";
import { button, element, fill } from "./dom.ts";
import { isEditing } from "./keys.ts";

/** Calls back with whatever is dropped on the page, or pasted outside a field. */
export function listenForFiles(open: (source: File | string) => void): void {
  const take = (event: Event, data: DataTransfer | null) => {
    // A spreadsheet's cells come as text, and as a picture of themselves too.
    const text = event.type === "paste" ? data?.getData("text/plain") : "";
    const source = text || data?.files[0] || data?.getData("text/plain");
    if (!source || (isEditing(event) && typeof source === "string")) return;
    event.preventDefault();
    open(source);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => take(event, event.clipboardData));
}

/** The dialog stays, with its text, until a scenario has opened. `open` is told where to complain. */
export function openOpener(
  open: (source: File | string, complain: (message: string) => void) => void,
): void {
  const fault = element("p", { className: "fault", role: "alert" });
  const finish = (source: File | string | undefined) => {
    fault.textContent = "";
    if (source) open(source, (message) => fill(fault, message));
    // Otherwise choosing the same file again, once it is mended, would be no change.
    picker.value = "";
  };
  const picker = element("input", {
    type: "file",
    hidden: true,
    onchange: () => finish(picker.files?.[0]),
  });
  const text = element("textarea", {
    rows: 6,
    spellcheck: false,
    ariaLabel: "Pasted text",
    placeholder: "0\t6\t-4\n-3\t0\t5\n-1\t3\t0",
  });
  const dialog = openDialog(
    "Open",
    "",
    element(
      "p",
      {},
      "A scenario, a figure that Saddle exported, a Gambit .nfg file, or a table of payoffs or points, from a spreadsheet, a program or TeX. You can also drop or paste one straight onto the page.",
    ),
    row(
      button("Choose a file", () => picker.click(), "primary"),
      picker,
    ),
    element("h3", {}, "Or paste it here"),
    text,
    row(button("Open this text", () => finish(text.value))),
  );
  dialog.append(fault);
}
