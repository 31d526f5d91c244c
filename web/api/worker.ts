import { instantiate } from "./wasm.ts";

// The first message is the compiled engine. Every later one is an order, as JSON text.
const orders: string[] = [];
const pause = new MessageChannel();
let wake = () => {};

async function serve(compiled: WebAssembly.Module): Promise<void> {
  const worker = new (await instantiate(compiled)).Worker();
  let scheduled = false;
  // A message to itself, unlike a timer, comes back at once, behind any orders that are waiting.
  wake = () => {
    if (!scheduled) pause.port2.postMessage(null);
    scheduled = true;
  };
  pause.port1.onmessage = () => {
    scheduled = false;
    for (const order of orders.splice(0)) worker.receive(order);
    const reply: { head: string; values: Float32Array } | null = worker.work();
    if (reply) postMessage(reply, { transfer: [reply.values.buffer] });
    if (worker.busy()) wake();
  };
  wake();
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data !== "string") return void serve(data).catch(reportError);
  orders.push(data);
  wake();
};
