import { isLink, readLink } from "./link.ts";
import type { Reading } from "./reading.ts";
import { Refusal } from "./refusal.ts";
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

/** What is copied from a chat or a notebook comes in a Markdown fence. */
const unfenced = (text: string) =>
  text.replace(/^\ufeff/, "").replace(/^\s*```\w*\r?\n(.*)```\s*$/s, "$1");

function refuse(cause: string): never {
  throw new Refusal("file", cause);
}

/** The scenario in a result that Saddle exported. A damaged one is left for JSON's reader to blame. */
function scenarioOfResult(text: string): string {
  try {
    return JSON.stringify(JSON.parse(text).scenario);
  } catch {
    return text;
  }
}

type Reader = (text: string, wasm: MainModule) => string | Promise<string>;

/** How each kind of text but a table begins, and what gives its scenario. */
const READERS: [RegExp, Reader][] = [
  [/^$/, () => refuse("it is empty")],
  [/^\{\s*"scenario"\s*:/, scenarioOfResult],
  [
    /^\[\s*\[\s*\[\s*\{\s*"/,
    () => refuse("these are a GAN's weights, which follow from its scenario; open that"),
  ],
  // Under a line of comment it is still meant as JSON, and JSON's reader should say what is wrong.
  // Mathematica's lists have a list or a number first.
  [/^(\/[/*][^{\r\n]*([\r\n]\s*)?)?\{(?!\s*[{\d-])/, (text) => text],
  [/^<(\?xml|svg|!doctype)/i, embeddedScenario],
  [/^EFG\s/, () => refuse("this is a game tree; in Gambit, save it as a strategic game, .nfg")],
  [/^NFG\s/, (text, wasm) => unwrap(wasm.convertNfg(text))],
];

function readerOf(text: string): Reader | undefined {
  if (text.includes("\0")) return () => refuse(NOT_TEXT);
  if (isLink(text)) return readLink;
  const start = text.trimStart();
  return READERS.find(([pattern]) => pattern.test(start))?.[1];
}

export const isTable = (text: string): boolean => !readerOf(unfenced(text));

/** The JSON text of the scenario in a link, a file's text or a paste. Its content tells which it is. */
export async function scenarioText(
  wasm: MainModule,
  whole: string,
  choices: Reading,
): Promise<string> {
  const text = unfenced(whole);
  return readerOf(text)?.(text, wasm) ?? unwrap(wasm.convertTable(text, JSON.stringify(choices)));
}
