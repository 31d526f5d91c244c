import gallery from "embedded:gallery";
import { Refusal } from "./refusal.ts";
import { base64Of, bytesOf, piped } from "./streams.ts";
import type { Scenario } from "./types.ts";

/** The longest link that is written. Browsers take more, but mail and course pages cut them. */
export const SAFE_LINK_LENGTH = 16_000;
const MAX_LINK_LENGTH = 2 << 20;
const MAX_INFLATED_BYTES = 16 << 20;

export function isLink(text: string): boolean {
  return /^[^\s{]*#[sg]=/.test(text.trimStart().slice(0, 4000));
}

/** Markdown and chat programs take punctuation at the end of a link for the sentence's. */
const endsSafely = (fragment: string) => /[a-z\d]$/i.test(fragment);

/** The part of a link from its `#` on. */
export async function fragmentOf(scenario: Scenario): Promise<string> {
  // A space after the JSON means nothing, and changes how its packed form ends.
  for (let text = JSON.stringify(scenario); ; text += " ") {
    const bytes = new TextEncoder().encode(text);
    const packed = base64Of(await bytesOf(piped(bytes, new CompressionStream("deflate-raw"))));
    const fragment = `#s=${packed.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
    if (endsSafely(fragment)) return fragment;
  }
}

/** The JSON text of the scenario that a link, or its fragment, names. */
export async function readLink(link: string): Promise<string> {
  if (link.length > MAX_LINK_LENGTH) throw new Refusal("link", "it is longer than 2 MiB");
  // Mail breaks long links over lines.
  const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1).replace(/\s/g, ""));
  const packed = fields.get("s");
  if (packed !== null) return inflate(packed);
  if (fields.has("g")) return JSON.stringify(galleryEntry(fields));
  throw new Refusal("link", "after # comes s= and a scenario, or g= and a gallery entry");
}

async function inflate(packed: string): Promise<string> {
  const stray = /[^\w-]/.exec(packed.replace(/=+$/, ""));
  if (stray) {
    throw new Refusal(
      "link",
      `"${stray[0]}", character ${stray.index + 1} after s=, does not belong in it`,
    );
  }
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, next) {
      size += part.length;
      if (size > MAX_INFLATED_BYTES) throw new Refusal("link", "it unpacks to more than 16 MiB");
      next.enqueue(part);
    },
  });
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    const inflated = piped(bytes, new DecompressionStream("deflate-raw")).pipeThrough(limit);
    return new TextDecoder().decode(await bytesOf(inflated));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("link", "it is cut off or damaged; ask for the whole link again");
  }
}

function galleryEntry(fields: URLSearchParams): Scenario {
  const id = fields.get("g") ?? "";
  const entry = Object.hasOwn(gallery, id) ? structuredClone(gallery[id]) : undefined;
  if (!entry) throw new Refusal("link", `the gallery has no entry "${id.slice(0, 60)}"`);
  fields.delete("g");
  for (const [name, value] of fields) {
    if (!entry.parameters || !Object.hasOwn(entry.parameters, name)) {
      throw new Refusal("link", `"${id}" has no parameter "${name.slice(0, 60)}"`);
    }
    entry.parameters[name] = value !== "" && Number.isFinite(Number(value)) ? Number(value) : value;
  }
  return entry;
}

/** A `#g=` fragment for a scenario that is a gallery entry but for its parameters, if it is one. */
export function shortFragmentOf(
  scenario: Scenario,
  fill: (entry: Scenario) => Scenario,
): string | undefined {
  const [id, entry] =
    Object.entries(gallery).find(([, { title }]) => title === scenario.title) ?? [];
  if (!id || !entry) return undefined;
  const changed = Object.entries(scenario.parameters ?? {}).filter(
    ([name, value]) => entry.parameters?.[name] !== value,
  );
  if (changed.some(([name]) => entry.parameters?.[name] === undefined)) return undefined;
  const fields = new URLSearchParams([
    ["g", id],
    ...changed.map(([name, value]) => [name, `${value}`]),
  ]);
  const fragment = `#${fields}`;
  const same = JSON.stringify(fill(galleryEntry(fields))) === JSON.stringify(scenario);
  return same && endsSafely(fragment) ? fragment : undefined;
}
