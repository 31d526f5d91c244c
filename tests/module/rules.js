import { readFileSync } from "node:fs";

/** Each rule's id and the kinds of game that it suits, from the page that the engine writes. */
export const RULES = [
  ...readFileSync("docs/settings.md", "utf8").matchAll(/^### `([\w-]+)`\s+.*Games: (.*)\./gm),
].map(([, rule, kinds]) => ({ rule, kinds: kinds.split(", ") }));
