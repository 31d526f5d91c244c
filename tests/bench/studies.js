// The experiments behind the smaller tables of docs/gan.md. They measure outcomes, not speed.
import { engine, historyOf, median, printHeading, printRow } from "./support.js";

export const studies = {
  async rescue() {
    printHeading("The gallery's cures", "run", "modes, seeds 1 to 10", "median");
    for (const id of ["gan-rescue", "gan-cures"]) {
      const scenario = await engine.read(`#g=${id}`);
      for (const run of scenario.runs) {
        const modes = Array.from(
          { length: 10 },
          (_, k) => historyOf({ ...scenario, runs: [run], seed: k + 1 }).at(-1).modes,
        );
        printRow(run.label, modes.join(" "), median(modes));
      }
    }
  },
  async paper() {
    const scenario = await engine.read("#g=gan-paper");
    printHeading("The paper's size: modes (quality)", "rule", "step 2000", "4000", "6000");
    for (const run of [{ ...scenario.runs[1], align: true }, ...scenario.runs]) {
      const marks = historyOf({ ...scenario, runs: [run], stop: { steps: 6000 } }).filter(
        ({ step }) => step > 0 && step % 2000 === 0,
      );
      printRow(
        run.align ? "sga, aligned" : run.rule,
        ...marks.map(({ modes, quality }) => `${modes} (${quality.toFixed(2)})`),
      );
    }
  },
};
