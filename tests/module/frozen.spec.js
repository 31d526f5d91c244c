// Format version 1 opens forever. The files in frozen/ are never regenerated, only added to.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { contents, engine, entry } from "./support.js";

const frozen = (name) => readFileSync(`tests/module/frozen/${name}.json`, "utf8");

/** A later release may add keys, and may round differently. */
function nearly(value, digits) {
  if (typeof value === "number") return expect.closeTo(value, digits);
  if (typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => nearly(item, digits));
  return expect.objectContaining(
    Object.fromEntries(Object.entries(value).map(([key, item]) => [key, nearly(item, digits)])),
  );
}

for (const kind of ["quantum", "matrix", "population", "smooth", "gan"]) {
  test(`a link and a saved file of a ${kind} game open whole, with their results`, async () => {
    const { link, runs } = JSON.parse(frozen(`${kind}.expected`));
    for (const text of [link, frozen(kind)]) {
      const scenario = await engine.read(text);
      expect(scenario).toMatchObject(JSON.parse(frozen(kind)));
      expect(engine.run(scenario).runs).toEqual(nearly(runs, kind === "gan" ? 3 : 8));
    }
  });
}

test("each gallery link keeps its game, start and runs", () => {
  const digest = (id) => {
    const { game, parameters, start, runs, seed } = entry(id);
    const text = JSON.stringify([game, parameters, start, runs, seed]);
    return createHash("sha256").update(text).digest("hex").slice(0, 12);
  };
  const ids = Object.values(contents).flat();
  expect(Object.fromEntries(ids.map((id) => [id, digest(id)]))).toEqual(
    JSON.parse(frozen("gallery")),
  );
});
