// Playwright drives only its own build of WebKit, so the system's is driven through WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import { webKitDriverPath } from "./programs.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class WebKit {
  #driver;
  #address;

  static async launch() {
    const browser = new WebKit();
    const port = await freePort();
    browser.#driver = spawn(webKitDriverPath, [`--port=${port}`, "--host=127.0.0.1"], {
      stdio: "ignore",
      detached: true,
    });
    browser.#address = `http://127.0.0.1:${port}`;
    await expect(() => browser.#send("/status")).toPass();
    const { sessionId } = await browser.#send("/session", {
      capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } },
    });
    browser.#address += `/session/${sessionId}`;
    return browser;
  }

  /** Ends the driver, and the browser's processes with it. */
  close() {
    process.kill(-this.#driver.pid, "SIGKILL");
  }

  async #send(path, body) {
    const response = await fetch(
      this.#address + path,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  resize(width, height) {
    return this.#send("/window/rect", { width, height });
  }

  async goto(url) {
    await this.#send("/url", { url: "about:blank" });
    await this.#send("/url", { url });
  }

  /** Runs a function in the page. Its result crosses as JSON text, which keeps every digit. */
  async evaluate(work, ...args) {
    const script = `return (async () => JSON.stringify(await (${work})(...arguments) ?? null))()`;
    return JSON.parse(await this.#send("/execute/sync", { script, args }));
  }

  async click({ x, y, width, height }) {
    const actions = [
      { type: "pointerMove", x: Math.round(x + width / 2), y: Math.round(y + height / 2) },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await this.#send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  /** Holds keys down together, and lets them go. */
  async press(...keys) {
    const actions = ["keyDown", "keyUp"].flatMap((type) => keys.map((value) => ({ type, value })));
    await this.#send("/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  async screenshot(box) {
    const whole = PNG.sync.read(Buffer.from(await this.#send("/screenshot"), "base64"));
    if (!box) return whole;
    const [x, y, width, height] = [box.x, box.y, box.width, box.height].map(Math.floor);
    const part = new PNG({ width, height });
    PNG.bitblt(whole, part, x, y, width, height, 0, 0);
    return part;
  }
}
