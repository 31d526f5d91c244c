import Papa from "papaparse";
import { Refusal } from "./refusal.ts";

const MAX_TABLE_LENGTH = 4 << 20;

/**
 * What sets a table's cells apart. Commas come last, since they also mark decimals and pairs, and
 * spaces count only where they stand between numbers on several lines, or there are no commas.
 */
function delimiterOf(text: string): string {
  const bare = text.replace(/"[^"]*"|\([^()\n]*\)/g, "0");
  const lines = bare.split("\n").filter((line) => /\d/.test(line));
  const inMostLines = (pattern: RegExp) =>
    2 * lines.filter((line) => pattern.test(line)).length > lines.length;
  if (inMostLines(/\S *\t/)) return "\t";
  if (inMostLines(/;/)) return ";";
  if (inMostLines(/\|/)) return "|";
  return inMostLines(/,/) &&
    !inMostLines(/^[^,]*\d,\d+ +[-−+]?\d[^,]*(,\d|$)|^[^,]*\d +[-−+]?\d+,\d+\s*$/)
    ? ","
    : " ";
}

/** A table's text as rows of cells. */
export function rowsOf(text: string): string[][] {
  if (text.length > MAX_TABLE_LENGTH) throw new Refusal("table", "it is larger than 4 MiB");
  // Excel may name the delimiter on a first line of its own.
  const [named = "", stated] = /^sep=(.)(?=\r?\n)/.exec(text) ?? [];
  const body = text.slice(named.length).replace(/\r\n?/g, "\n");
  const delimiter = stated ?? delimiterOf(body);
  if (delimiter === " ") {
    const cells = (line: string) => line.match(/"[^"]*"|\([^()]*\)|\S+/g) ?? [];
    const lines = body.split("\n");
    // What follows the last number is a note, and its words stay together.
    const last = lines.findLastIndex((line) => /\d/.test(line));
    const isNote = (line: string, row: number) => row > last && /^\s*\p{L}\S*\s+\p{L}/u.test(line);
    return lines.map((line, row) =>
      isNote(line, row) ? [line] : cells(line).map((cell) => cell.replace(/^"|"$/g, "")),
    );
  }
  const { data, errors } = Papa.parse<string[]>(body, { delimiter, newline: "\n" });
  if (errors[0])
    throw new Refusal(`row ${(errors[0].row ?? 0) + 1}`, errors[0].message.toLowerCase());
  return data;
}
