// Spreads the jobs of one of the command's tasks over threads. This thread is one of them.
import { setImmediate } from "node:timers/promises";
import { type MessagePort, Worker } from "node:worker_threads";
import { instantiate, unwrap } from "./engine.ts";
import type { Batch, MainModule } from "./wasm.ts";

/** Work that is over sooner is not worth another thread, nor a word on its progress. */
const ALONE_MILLISECONDS = 25;
const QUIET_MILLISECONDS = 700;

/** Does one job, and passes on each reply. */
type Hand = (order: Uint8Array, reply: (bytes: Uint8Array) => boolean) => Promise<void>;

/** What a spare thread does: each order that comes, to its end. */
export async function serveOrders(port: MessagePort, compiled: WebAssembly.Module): Promise<void> {
  const worker = new (await instantiate(compiled)).Worker();
  port.on("message", (order: Uint8Array) => {
    for (worker.receive(order); worker.busy();) {
      const reply: Uint8Array<ArrayBuffer> | null = worker.work();
      if (reply) port.postMessage(reply, [reply.buffer]);
    }
  });
}

function ownHand(wasm: MainModule, opening: Uint8Array): Hand {
  const worker = new wasm.Worker();
  worker.receive(opening);
  return async (order, reply) => {
    for (worker.receive(order); worker.busy(); await setImmediate()) {
      const bytes: Uint8Array | null = worker.work();
      if (bytes) reply(bytes);
    }
  };
}

function handOf(thread: Worker): Hand {
  return (order, reply) =>
    new Promise<void>((resolve, reject) => {
      thread.on("error", reject).on("message", (bytes: Uint8Array) => {
        try {
          if (reply(bytes)) resolve();
        } catch (error) {
          reject(error);
        }
      });
      thread.postMessage(order);
    }).finally(() => thread.removeAllListeners("message").removeAllListeners("error"));
}

export class Pool {
  readonly #batch: Batch;
  readonly #compiled: WebAssembly.Module;
  readonly #spare: number;
  readonly #hands: Hand[];
  readonly #threads: Worker[] = [];
  readonly #began = performance.now();
  #orders: Uint8Array[] = [];
  #working: Promise<void>[] = [];
  #failure = Promise.withResolvers<never>();
  #shown = "";

  constructor(wasm: MainModule, compiled: WebAssembly.Module, batch: Batch, threads: number) {
    this.#batch = batch;
    this.#compiled = compiled;
    this.#spare = threads - 1;
    this.#hands = [ownHand(wasm, batch.opening())];
  }

  async finish(): Promise<string> {
    const timer = setInterval(() => this.#tick(), ALONE_MILLISECONDS);
    try {
      for (;;) {
        const text = unwrap(this.#batch.text());
        if (text) return text;
        for (let order = this.#batch.nextOrder(); order; order = this.#batch.nextOrder())
          this.#orders.push(order);
        for (const hand of this.#hands) this.#employ(hand);
        while (this.#working.length > 0)
          await Promise.race([this.#working.pop(), this.#failure.promise]);
      }
    } finally {
      clearInterval(timer);
      this.#show("");
      this.#orders = [];
      for (const thread of this.#threads) void thread.terminate();
    }
  }

  #employ(hand: Hand): void {
    const work = async () => {
      for (let order = this.#orders.shift(); order; order = this.#orders.shift())
        await hand(order, (bytes) => unwrap(this.#batch.receive(bytes)) !== "");
    };
    this.#working.push(work().catch(this.#failure.reject));
  }

  #tick(): void {
    while (this.#orders.length > 0 && this.#threads.length < this.#spare) {
      const thread = new Worker(new URL(import.meta.url), { workerData: this.#compiled });
      thread.postMessage(this.#batch.opening());
      this.#threads.push(thread);
      const hand = handOf(thread);
      this.#hands.push(hand);
      this.#employ(hand);
    }
    if (performance.now() - this.#began < QUIET_MILLISECONDS) return;
    this.#show(`saddle: ${Math.floor(100 * this.#batch.progress())}%`);
  }

  #show(text: string): void {
    if (process.stderr.isTTY && text !== this.#shown) process.stderr.write(`\r\x1b[K${text}`);
    this.#shown = text;
  }
}
