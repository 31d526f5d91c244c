import { instantiate, unwrap } from "./wasm.ts";

/** An order for the engine's jobs, as bytes; or a scenario to draw for the gallery. */
type Message = Uint8Array | { thumbnail: string; dark: boolean };

/** Browsers hold a repeating timer back for 4 ms, so a turn of work lasts longer than that. */
const TURN_MILLISECONDS = 6;

const inbox: Message[] = [];
let wake = () => {};

async function serve(compiled: WebAssembly.Module): Promise<void> {
  const wasm = await instantiate(compiled);
  const worker = new wasm.Worker();
  const handle = (message: Message) => {
    if (message instanceof Uint8Array) return worker.receive(message);
    const options = JSON.stringify({ dark: message.dark, thumbnail: true });
    postMessage(unwrap(wasm.perform("figure", message.thumbnail, options)));
  };
  let scheduled = false;
  wake = () => {
    if (!scheduled) setTimeout(turn);
    scheduled = true;
  };
  // Orders arrive only between turns. The next turn's timer is set first, so that its delay passes
  // during the work. A message to itself would have no delay, but in WebKit it waits for the page.
  const turn = () => {
    scheduled = false;
    for (const message of inbox.splice(0)) handle(message);
    if (worker.busy()) wake();
    const end = performance.now() + TURN_MILLISECONDS;
    while (worker.busy() && performance.now() < end) {
      const reply: Uint8Array | null = worker.work();
      if (reply) postMessage(reply, { transfer: [reply.buffer] });
    }
  };
  wake();
}

// The first message is the compiled engine. A null asks whether the worker is free to listen.
self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Message | null>) => {
  if (data === null) return postMessage(null);
  if (data instanceof WebAssembly.Module) return void serve(data).catch(reportError);
  inbox.push(data);
  wake();
};
