import type { TableShape, TableUse } from "../api/types.ts";
import { openDialog, row } from "./dialog.ts";
import { button, element } from "./dom.ts";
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

export function openOpener(open: (source: File | string) => void): void {
  const finish = (source: File | string | undefined) => {
    if (!source) return;
    dialog.close();
    open(source);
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
      "A scenario, a figure that Saddle exported, a Gambit .nfg file, or a table: of payoffs, of pairs such as (3, 0), or of points for a GAN. You can also drop or paste one straight onto the page.",
    ),
    row(
      button("Choose a file", () => picker.click(), "primary"),
      picker,
    ),
    element("h3", {}, "Or paste it here"),
    text,
    row(button("Open this text", () => finish(text.value))),
  );
}

/** What a table is, as far as its shape tells, or else as the user says. Closing the question rejects. */
export function askTableUse(
  { rows, columns, pairs }: TableShape,
  inGanLab: boolean,
): TableUse | Promise<TableUse> {
  if (pairs) return "players";
  if (columns === 2 && (inGanLab || rows > 100)) return "points";
  const choices: [TableUse, string][] = [];
  if (rows === columns)
    choices.push(["population", "One population: what the row earns against the column"]);
  choices.push(["players", "Two players, zero-sum: what the row player wins"]);
  if (columns === 2 && rows > 4)
    choices.push(["points", "Points in the plane, for a GAN to learn"]);
  if (choices.length === 1) return "players";

  return new Promise((resolve, reject) => {
    const offer = ([use, label]: [TableUse, string]) => {
      const choose = () => {
        resolve(use);
        dialog.close();
      };
      return row(button(label, choose));
    };
    const dialog = openDialog(
      `What is this ${rows} × ${columns} table?`,
      "",
      ...choices.map(offer),
    );
    dialog.addEventListener("close", () =>
      reject(new DOMException("No choice was made", "AbortError")),
    );
  });
}
