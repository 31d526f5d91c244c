import type { Scenario } from "../api/types.ts";
import { type App, type MainModule, unwrap } from "../api/wasm.ts";
import { part, showAlert } from "./dom.ts";
import type { Events } from "./events.ts";
import type { ExportChoices, PrintOptions, Printout } from "./printing.ts";
import type { Workers } from "./workers.ts";

/** What can be done to a lesson at its open step. App::change_lesson has the meanings. */
export type StepChange = "open" | "add" | "remove" | "move" | "pause" | "restoreLast" | "limit";

/**
 * A frame that is owed may be put off this long, so that it can show a worker's reply too. It must
 * be above Session::kQuickReply.
 */
const LONGEST_DEBT_SECONDS = 0.05;

/** The C++ application on its canvas. It is drawn only when something has changed. */
export class Stage {
  readonly canvas = part<HTMLCanvasElement>("canvas");
  readonly app: App;
  readonly compiled: WebAssembly.Module;
  frames = 0;
  readonly #events = new EventTarget();
  readonly #system = matchMedia("(prefers-color-scheme: dark)");
  #chosenDark: boolean | undefined;
  #request = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #drawnAt = 0;
  #moving = false;
  #framesOwed = 0;
  #opened = false;
  #contextLost = false;
  #frozen = false;
  #replied = () => {};

  constructor(wasm: MainModule, compiled: WebAssembly.Module, workers: Workers) {
    this.compiled = compiled;
    workers.connect(compiled, {
      reply: (bytes) => {
        this.#redrawAfter(this.app.receive(bytes));
        this.#replied();
      },
      gone: (index, died) => {
        if (died)
          showAlert(
            "A worker stopped, perhaps for lack of memory, and was restarted. Your scenario is safe.",
          );
        this.command("replaceWorker", { index, died });
      },
    });
    // Listeners may call back into the application, so they run after it has returned.
    const emit = (type: string, json: string) =>
      queueMicrotask(() =>
        this.#events.dispatchEvent(new CustomEvent(type, { detail: JSON.parse(json) })),
      );
    this.app = new wasm.App(workers.cores, emit, workers.send.bind(workers));
    this.#watchScreen();
  }

  on<Type extends keyof Events>(
    type: Type,
    listener: (payload: Events[Type]) => void,
    signal?: AbortSignal,
  ): void {
    this.#events.addEventListener(type, (event) => listener((event as CustomEvent).detail), {
      signal,
    });
  }

  /** Does something to the application. Throws a Refusal if it cannot. */
  command(name: string, argument: unknown = null): void {
    this.ask(name, argument);
    this.#opened ||= name === "open";
    this.redraw();
  }

  changeStep(change: StepChange, value: unknown): void {
    this.command("step", { change, value });
  }

  ask(name: "scenario" | "shared"): Scenario;
  ask(name: "atStep", step: number): Scenario;
  ask(name: "stepAsOpened"): Scenario | null;
  ask(name: "sliders"): Record<string, [number, number]>;
  ask(name: "clock"): number;
  ask(name: "number", typed: string): number;
  ask(name: "exportChoices"): ExportChoices;
  ask(name: "print", options: PrintOptions): Printout;
  ask(name: string, argument?: unknown): unknown;
  ask(name: string, argument: unknown = null): unknown {
    return JSON.parse(unwrap(this.app.command(name, JSON.stringify(argument))));
  }

  /** While it is frozen nothing is drawn, and so no job is dropped: an export has the workers. */
  freeze(frozen: boolean): void {
    // The menu that was used takes two frames to go.
    for (let frame = 0; frozen && frame < 2; frame++) this.draw();
    this.#frozen = frozen;
    this.redraw();
  }

  /** Resolves at the next reply from a worker, or after a while without one. */
  nextReply(): Promise<void> {
    return new Promise((resolve) => {
      this.#replied = resolve;
      setTimeout(resolve, 100);
    });
  }

  get dark(): boolean {
    return this.#chosenDark ?? this.#system.matches;
  }

  switchTheme(): void {
    this.#chosenDark = !this.dark;
    this.redraw();
  }

  /** Two frames, since ImGui shows the effect of an input one frame after it. */
  redraw(frames = 2): void {
    this.#framesOwed = Math.max(this.#framesOwed, frames);
    this.#request ||= requestAnimationFrame(() => this.draw());
  }

  /** Draws once so many seconds have passed since the last frame. */
  #redrawAfter(seconds: number): void {
    const wait = this.#drawnAt + 1000 * seconds - performance.now();
    if (wait <= 0) this.redraw(1);
    else this.#timer ??= setTimeout(() => this.redraw(1), wait);
  }

  draw(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const { width, height } = this.canvas.getBoundingClientRect();
    if (!this.#opened || this.#frozen || this.#contextLost || width < 1 || height < 1) return;
    const ratio = devicePixelRatio;
    const across = Math.round(width * ratio);
    const down = Math.round(height * ratio);
    if (this.canvas.width !== across || this.canvas.height !== down)
      Object.assign(this.canvas, { width: across, height: down });

    const now = performance.now();
    const seconds = this.#moving ? (now - this.#drawnAt) / 1000 : 1 / 60;
    // A hair over, so that the size in device pixels is not rounded down.
    const rest = this.app.frame(
      (across + 0.01) / ratio,
      (down + 0.01) / ratio,
      ratio,
      this.dark,
      seconds,
    );
    this.frames += 1;
    this.#framesOwed -= 1;
    this.#drawnAt = now;
    this.#moving = Number.isFinite(rest);
    if (this.#framesOwed > 0) this.#redrawAfter(rest <= LONGEST_DEBT_SECONDS ? rest : 0);
    else if (this.#moving) this.#redrawAfter(rest);
  }

  #watchScreen(): void {
    new ResizeObserver(() => this.draw()).observe(this.canvas);
    this.#system.addEventListener("change", () => this.redraw());
    const watchRatio = () => {
      matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, {
        once: true,
      });
      this.redraw();
    };
    watchRatio();
    this.canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.#contextLost = true;
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      this.#contextLost = false;
      this.app.reconnect();
      this.redraw();
    });
  }
}
