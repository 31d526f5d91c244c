import { spawnSync } from "node:child_process";
import { openPage } from "./page.js";
import { best, engine, printHeading, printRow, seconds } from "./support.js";

/** Times tasks through the module, the command and the page. Each is a name, a verb and an input. */
export async function timeEverywhere(title, tasks) {
  const { page, close } = await openPage();
  printHeading(`${title}, in milliseconds`, "work", "module", "command", "page");
  const verbs = {
    run: engine.run,
    link: engine.link,
    figure: engine.figure,
    "run --csv": engine.series,
  };
  for (const [name, verb, text] of tasks) {
    const once = async () => verbs[verb](await engine.read(text));
    const first = await seconds(once);
    const command = await seconds(() =>
      spawnSync(process.execPath, ["dist/saddle.js", ...verb.split(" "), "-"], {
        input: text,
        maxBuffer: 1 << 28,
      }),
    );
    // On the page: until the run is at its end and, but for an import, every figure on show is complete.
    const scenario = await engine.read(text);
    const onPage = await seconds(() =>
      page.evaluate(
        async ([scenario, verb]) => {
          await saddle.load({
            ...scenario,
            view: { ...scenario.view, at: Object.values(scenario.stop ?? [0])[0] },
          });
          while (verb !== "link" && !saddle.settled())
            await new Promise((resolve) => setTimeout(resolve, 2));
        },
        [scenario, verb],
      ),
    );
    printRow(name, 1000 * (first > 1 ? first : await best(once)), 1000 * command, 1000 * onPage);
  }
  await close();
}
