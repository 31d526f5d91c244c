import type { FigureOptions } from "../api/types.ts";
import type { Stage } from "./stage.ts";

// web/figures/printing.h and web/panels/exports.h have the meanings.
export interface PrintOptions extends FigureOptions {
  format?: "svg" | "pdf" | "csv";
  filmEnd?: number;
  turn?: number;
  draft?: boolean;
}

export interface Printout {
  text: string;
  finished: boolean;
  progress: number;
}

export interface ExportChoices {
  figures: Record<string, string>;
  runs: string[];
  end: number;
  inSteps: boolean;
}

/** The file at the page's clock, once the workers have finished with it. */
export async function printed(
  stage: Stage,
  options: PrintOptions,
  signal: AbortSignal,
  meanwhile?: (printout: Printout) => Promise<void>,
): Promise<string> {
  for (;;) {
    signal.throwIfAborted();
    const printout = stage.ask("print", options);
    if (printout.finished) return printout.text;
    await (meanwhile?.(printout) ?? stage.nextReply());
  }
}
