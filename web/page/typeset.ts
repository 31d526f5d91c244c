// A teacher's words: plain text, with formulas in TeX and `{name}` for a live number.
import temml from "temml";
import { element } from "./dom.ts";

type Numbers = Record<string, string>;

const NAME = String.raw`\{(?<name>[\p{L}\d_.]+)\}`;
/** `$…$` hugs its formula, and touches no digit outside it. So "$5 and $10" is text, and "5$, 6$". */
const HUGGED = String.raw`(?<!\d)\$(?<hugged>(?![\s$])(?:[^$\\]|\\.)+)(?<!\s)\$(?!\d)`;
/**
 * Nor does a price close at the start of a later formula, as in "$5 (if $x$ wins)". A live one is
 * told from a formula by the word after it.
 */
const PRICE = String.raw`\$\d[^$]*\$[\p{L}\\{]|\$\{[^{}$]+\}[,.;:]?\s\p{L}{2}`;
/** Commands that take no argument, and often stand before a number. */
const OPERATOR = /\\(cdot|times|pm|approx|[lgn]eq?|to)$/;
const PIECE = new RegExp(
  [
    String.raw`\\(?<dollar>\$)`,
    String.raw`\$\$(?<display>[^$]+)\$\$`,
    String.raw`\\\[(?<bracketed>.{1,2000}?)\\\]`,
    String.raw`\\\((?<parenthesised>.{1,2000}?)\\\)`,
    `(?!${PRICE})${HUGGED}`,
    NAME,
  ].join("|"),
  "gsu",
);

/** How each live part of the words draws itself from the numbers. */
const drawers = new WeakMap<Element, (numbers: Numbers) => void>();

function live(draw: (span: HTMLElement, numbers: Numbers) => void): HTMLElement {
  const span = element("span", { className: "live" });
  drawers.set(span, (numbers) => draw(span, numbers));
  draw(span, {});
  return span;
}

export function showNumbers(root: HTMLElement, numbers: Numbers): void {
  for (const span of root.querySelectorAll(".live")) drawers.get(span)?.(numbers);
}

function liveNumber(name: string): HTMLElement {
  return live((span, numbers) => {
    const known = Object.hasOwn(numbers, name);
    span.textContent = known ? (numbers[name] ?? "") : `{${name}}`;
    span.classList.toggle("number", known);
  });
}

/**
 * Puts the live numbers into TeX. Braces round a parameter keep their meaning in TeX where they
 * touch what comes before, as in `\frac{v}{c}` and `x^{v}`; there `{{v}}` gives the number.
 */
function withNumbers(tex: string, numbers: Numbers): string {
  return tex.replace(new RegExp(NAME, "gu"), (whole, name: string, at: number) => {
    const [before, after] = [tex.slice(0, at), tex.slice(at + whole.length)];
    const isArgument = /[\p{L}\d}\]^_]$/u.test(before) && !OPERATOR.test(before);
    const maybeSymbol = !/^clock$|\./.test(name);
    if (!Object.hasOwn(numbers, name) || (isArgument && maybeSymbol)) return whole;
    const value = (numbers[name] ?? "").replaceAll("−", "-").replace(/e(.+)/, "\\times10^{$1}");
    // Side by side, 2 and 3 would read as 23, and −2 squared as −4.
    const isFactor = /(\d|(?<![\\\p{L}])\p{L}+|[})])\s*$/u.test(before) && !before.endsWith("}");
    const isBase = /^\s*\^/.test(after) && /[-^]/.test(value);
    return isFactor || isBase ? `{(${value})}` : `{${value}}`;
  });
}

function formula(tex: string, displayMode: boolean): HTMLElement {
  let drawn: string | undefined;
  return live((span, numbers) => {
    const filled = withNumbers(tex, numbers);
    if (filled === drawn) return;
    drawn = filled;
    span.classList.toggle("displayed", displayMode);
    try {
      temml.render(filled, span, { displayMode, throwOnError: true, maxExpand: 100 });
    } catch (error) {
      const title = (error as Error).message;
      span.replaceChildren(element("code", { className: "bad-formula", title }, tex));
    }
  });
}

function piece({
  dollar,
  display,
  bracketed,
  parenthesised,
  hugged,
  name,
}: Numbers): Node | string {
  if (name) return liveNumber(name);
  const apart = display ?? bracketed;
  return dollar ?? formula(apart ?? parenthesised ?? hugged ?? "", apart !== undefined);
}

export function typeset(text: string): (Node | string)[] {
  const pieces: (Node | string)[] = [];
  let done = 0;
  for (const { 0: whole, index, groups = {} } of text.matchAll(PIECE)) {
    pieces.push(text.slice(done, index), piece(groups));
    done = index + whole.length;
  }
  return [...pieces, text.slice(done)];
}

/** An empty line starts a paragraph. A displayed formula has a line of its own already. */
export function paragraphs(text: string): HTMLElement[] {
  return text
    .split(/\n\s*\n/)
    .filter(Boolean)
    .map((words) => element("p", {}, ...typeset(words.replace(/\n?(\$\$|\\[[\]])\n?/g, "$1"))));
}
