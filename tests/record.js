// Writes every gallery entry's result, series and figures into a folder. Two builds that should
// behave alike are compared by recording both, and `diff -r`.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import catalogue from "./module/catalogue.json" with { type: "json" };

const [folder, module = "dist/engine.js"] = process.argv.slice(2);
const engine = await (await import(pathToFileURL(module))).loadEngine();

/** Views that bring out the layers which a portrait does not have by default. */
const LAYERS = {
  speed: { shading: "speed", contours: "losses", streamlines: true },
  basins: { shading: "basins", contours: "conserved" },
};

/** The scenario with its long work cut short. */
function abridged({ lesson: _, ...scenario }) {
  const sweep = { ...scenario.view?.sweep, points: 5, cutoff: 150 };
  const view = { ...scenario.view, at: undefined, particles: 200, paths: 40, seeds: 2, sweep };
  if (scenario.game.kind !== "gan") return { ...scenario, view };
  return { ...scenario, view, stop: { steps: scenario.game.generator.width > 64 ? 1 : 410 } };
}

function* scenes(id, entry) {
  if (!entry.lesson) yield [id, entry];
  let scene = entry;
  for (const [step, { changes }] of (entry.lesson ?? []).entries()) {
    scene = { ...scene, ...changes };
    yield [`${id}-${step}`, scene];
  }
}

function write(name, make) {
  try {
    writeFileSync(`${folder}/${name}`, make());
  } catch (error) {
    if (error.place !== "figure") writeFileSync(`${folder}/${name}`, `${error}`);
  }
}

mkdirSync(folder, { recursive: true });
for (const file of readdirSync("web/gallery").filter((name) => name !== "contents.json")) {
  const entry = JSON.parse(readFileSync(`web/gallery/${file}`, "utf8"));
  for (const [id, scene] of scenes(file.replace(".json", ""), entry)) {
    const scenario = abridged(scene);
    write(`${id}.json`, () => JSON.stringify(engine.run(scenario)));
    write(`${id}.csv`, () => engine.series(scenario));
    for (const figure of catalogue.figures)
      write(`${id}.${figure}.svg`, () => engine.figure(scenario, { figure }));
    if (!["matrix", "population", "smooth"].includes(scenario.game.kind)) continue;
    for (const [name, layers] of Object.entries(LAYERS)) {
      const view = {
        ...scenario.view,
        ...layers,
        figures: [],
        orbits: [engine.check(scenario).start],
      };
      write(`${id}+${name}.svg`, () => engine.figure({ ...scenario, view }));
    }
  }
}
