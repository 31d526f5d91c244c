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
  turns: boolean;
}

export interface ExportChoices {
  figures: Record<string, string>;
  sizes: Record<"column" | "two-columns" | "slide", { label: string; size: string }>;
  runs: string[];
  end: number;
  inSteps: boolean;
}

/** What is printed at the page's clock, once the workers have finished with it. */
export async function printed(
  stage: Stage,
  options: PrintOptions,
  signal: AbortSignal,
  meanwhile?: (printout: Printout) => Promise<void>,
): Promise<Printout> {
  for (;;) {
    signal.throwIfAborted();
    const printout = stage.ask("print", options);
    if (printout.finished) return printout;
    await (meanwhile?.(printout) ?? stage.nextReply());
  }
}
