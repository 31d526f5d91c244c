import source from "embedded:worker";

interface Listener {
  reply(bytes: Uint8Array): void;
  /** A worker has died, or was ended because it would not stop. */
  gone(index: number, died: boolean): void;
}

/** A worker has twice this long to show that it is taking orders. */
const PATIENCE_MILLISECONDS = 300;

// A classic worker from a Blob is the only kind that also runs from file:// and in a sandbox.
const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

export function startWorker(compiled?: WebAssembly.Module): Worker {
  const worker = new Worker(address);
  if (compiled) worker.postMessage(compiled);
  return worker;
}

/** The engine's workers, each started when it is first needed, and again if it dies. */
export class Workers {
  readonly cores = Math.min(Math.max(navigator.hardwareConcurrency || 2, 1), 8);
  /** A worker needs the page's own thread to start, and the first frames would keep it waiting. */
  readonly listening: Promise<unknown>;
  readonly #running = new Map<number, Worker>();
  /** Those that have been called, and have yet to answer. */
  readonly #called = new Map<Worker, number>();
  #compiled: WebAssembly.Module | undefined;
  #listener: Listener | undefined;

  // The analysis has the last worker, and the first runs the first ones.
  constructor() {
    const answer = (worker: Worker) =>
      new Promise((resolve) => {
        for (const type of ["message", "error"])
          worker.addEventListener(type, resolve, { once: true });
        worker.postMessage(null);
      });
    this.listening = Promise.all(
      [...new Set([this.cores, 0, 1])].map((index) => answer(this.#start(index))),
    );
  }

  connect(compiled: WebAssembly.Module, listener: Listener): void {
    this.#compiled = compiled;
    this.#listener = listener;
    for (const worker of this.#running.values()) worker.postMessage(compiled);
  }

  /** A worker that is too busy to take an `urgent` order is ended. */
  send(index: number, order: Uint8Array, urgent: boolean): void {
    const worker = this.#running.get(index) ?? this.#start(index);
    if (urgent && !this.#called.has(worker)) this.#call(index, worker);
    worker.postMessage(order);
  }

  // There are two waits, so that an answer is read even if it is the page that was busy.
  #call(index: number, worker: Worker): void {
    const wait = (then: () => void) =>
      this.#called.set(worker, window.setTimeout(then, PATIENCE_MILLISECONDS));
    worker.postMessage(null);
    wait(() => wait(() => this.#end(index, worker, false)));
  }

  #forgetCall(worker: Worker): void {
    clearTimeout(this.#called.get(worker));
    this.#called.delete(worker);
  }

  #end(index: number, worker: Worker, died: boolean): void {
    worker.terminate();
    this.#forgetCall(worker);
    if (this.#running.get(index) !== worker) return;
    this.#running.delete(index);
    this.#listener?.gone(index, died);
  }

  #start(index: number): Worker {
    const worker = startWorker(this.#compiled);
    worker.onmessage = ({ data }) =>
      data ? this.#listener?.reply(data) : this.#forgetCall(worker);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#end(index, worker, true);
    };
    this.#running.set(index, worker);
    return worker;
  }
}
