import { instantiate, unwrap } from "./wasm.ts";

/** An order for the engine's jobs, as JSON text; or a scenario to draw for the gallery. */
type Message = string | { thumbnail: string; dark: boolean };

const inbox: Message[] = [];
const pause = new MessageChannel();
let wake = () => {};

async function serve(compiled: WebAssembly.Module): Promise<void> {
  const wasm = await instantiate(compiled);
  const worker = new wasm.Worker();
  const handle = (message: Message) => {
    if (typeof message === "string") return worker.receive(message);
    const options = JSON.stringify({ dark: message.dark, thumbnail: true });
    postMessage(unwrap(wasm.perform("figure", message.thumbnail, options)));
  };
  let scheduled = false;
  // A message to itself, unlike a timer, comes back at once, behind any orders that are waiting.
  wake = () => {
    if (!scheduled) pause.port2.postMessage(null);
    scheduled = true;
  };
  pause.port1.onmessage = () => {
    scheduled = false;
    for (const message of inbox.splice(0)) handle(message);
    const reply: { head: string; values: Float32Array } | null = worker.work();
    if (reply) postMessage(reply, { transfer: [reply.values.buffer] });
    if (worker.busy()) wake();
  };
  wake();
}

// The first message is the compiled engine.
self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Message>) => {
  if (data instanceof WebAssembly.Module) return void serve(data).catch(reportError);
  inbox.push(data);
  wake();
};
