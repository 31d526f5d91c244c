import source from "embedded:worker";

interface Listener {
  reply(bytes: Uint8Array): void;
  death(index: number): void;
}

// A classic worker from a Blob is the only kind that also runs from file:// and in a sandbox.
const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

export function startWorker(compiled: WebAssembly.Module): Worker {
  const worker = new Worker(address);
  worker.postMessage(compiled);
  return worker;
}

/** The engine's workers, each started when it is first needed, and again if it dies. */
export class Workers {
  readonly #running = new Map<number, Worker>();
  readonly #compiled: WebAssembly.Module;
  readonly #listener: Listener;

  constructor(compiled: WebAssembly.Module, listener: Listener) {
    this.#compiled = compiled;
    this.#listener = listener;
  }

  send(index: number, order: Uint8Array): void {
    (this.#running.get(index) ?? this.#start(index)).postMessage(order);
  }

  #start(index: number): Worker {
    const worker = startWorker(this.#compiled);
    worker.onmessage = ({ data }) => this.#listener.reply(data);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      if (this.#running.get(index) !== worker) return;
      this.#running.delete(index);
      this.#listener.death(index);
    };
    this.#running.set(index, worker);
    return worker;
  }
}
