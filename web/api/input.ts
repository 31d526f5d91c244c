import { isLink, readLink } from "./link.ts";
import { Refusal } from "./refusal.ts";
import { rowsOf } from "./table.ts";
import type { TableChoice } from "./types.ts";
import { type MainModule, unwrap } from "./wasm.ts";

const NOT_TEXT =
  "it is not UTF-8 text; from a spreadsheet, save it as CSV UTF-8, or paste the cells";

/** A file's text. Another encoding would garble its labels, and is refused. */
export function textOf(bytes: BufferSource): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal("file", NOT_TEXT);
  }
}

/** The scenario that an exported figure, or a saved page, holds. */
function embeddedScenario(markup: string): string {
  // Only a whole tag counts, since a saved page holds this very pattern in its script.
  const inFigure = /<[\w:]+\s(?=[^<>]*id="saddle-scenario")[^<>]*>([^<]+)</.exec(markup)?.[1];
  const inPage = /<script id="scenario" type="application\/json">([^<]+)</.exec(markup)?.[1];
  const entities: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"' };
  const text =
    inFigure?.replace(/&(lt|gt|amp|quot);/g, (_, name) => entities[name] ?? "") ?? inPage;
  if (!text)
    throw new Refusal("file", "it holds no scenario: only figures and pages that Saddle saved do");
  return text;
}

/** The JSON text of the scenario in a link, a file's text or a paste. Its content tells which it is. */
export async function scenarioText(
  wasm: MainModule,
  whole: string,
  choice: TableChoice,
): Promise<string> {
  // What is copied from a chat or a notebook comes in a Markdown fence.
  const text = whole.replace(/^\ufeff/, "").replace(/^\s*```\w*\r?\n(.*)```\s*$/s, "$1");
  const start = text.trimStart();
  if (text.includes("\0")) {
    throw new Refusal("file", NOT_TEXT);
  }
  if (start === "") throw new Refusal("file", "it is empty");
  if (isLink(text)) return readLink(text);
  // Under a line of comment it is still meant as JSON, and JSON's reader should say what is wrong.
  if (/^(\/[/*][^{\r\n]*([\r\n]\s*)?)?\{/.test(start)) return text;
  if (/^<(\?xml|svg|!doctype)/i.test(start)) return embeddedScenario(text);
  if (/^EFG\s/.test(start))
    throw new Refusal("file", "this is a game tree; in Gambit, save it as a strategic game, .nfg");
  if (/^NFG\s/.test(start)) return unwrap(wasm.convert("nfg", text));
  const rows = JSON.stringify(rowsOf(text));
  const use =
    typeof choice === "string"
      ? choice
      : await choice(JSON.parse(unwrap(wasm.convert("shape", rows))));
  return unwrap(wasm.convert(use, rows));
}
