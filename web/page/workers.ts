import source from "embedded:worker";

interface Listener {
  reply(head: string, values: Float32Array): void;
  death(index: number): void;
}

/** The engine's workers, each started when it is first needed, and again if it dies. */
export class Workers {
  // A classic worker from a Blob is the only kind that also runs from file:// and in a sandbox.
  readonly #address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  readonly #running = new Map<number, Worker>();
  readonly #compiled: WebAssembly.Module;
  readonly #listener: Listener;

  constructor(compiled: WebAssembly.Module, listener: Listener) {
    this.#compiled = compiled;
    this.#listener = listener;
  }

  send(index: number, order: string): void {
    (this.#running.get(index) ?? this.#start(index)).postMessage(order);
  }

  #start(index: number): Worker {
    const worker = new Worker(this.#address);
    worker.onmessage = ({ data }) => this.#listener.reply(data.head, data.values);
    worker.onerror = (event) => {
      event.preventDefault();
      worker.terminate();
      if (this.#running.get(index) !== worker) return;
      this.#running.delete(index);
      this.#listener.death(index);
    };
    worker.postMessage(this.#compiled);
    this.#running.set(index, worker);
    return worker;
  }
}
