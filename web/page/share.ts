import type { Engine } from "../api/engine.ts";
import type { Scenario } from "../api/types.ts";
import { fragmentFor } from "./address.ts";
import { choice, hint, labelled, openDialog, row } from "./dialog.ts";
import { button, element, fill } from "./dom.ts";
import { fileName, save } from "./files.ts";
import { here, isLocal, readAddress } from "./public-address.ts";
import { QR_LENGTH, showCode } from "./qr-code.ts";
import type { Stage } from "./stage.ts";

/** Mail in plain text is wrapped at this many characters (RFC 5322). */
const MAIL_LINE = 78;

const SANDBOX =
  'sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox" allow="clipboard-write *; fullscreen *"';

/** The page as it was served, before it started. */
const source = document.documentElement.cloneNode(true) as HTMLElement;
let typedAddress = isLocal ? PUBLIC_ADDRESS : "";

/** One HTML file that holds the page and opens with this scenario. */
function pageWith(scenario: Scenario): string {
  const page = source.cloneNode(true) as HTMLElement;
  const slot = page.querySelector("#scenario") as HTMLElement;
  slot.textContent = JSON.stringify(scenario).replaceAll("<", "\\u003c");
  return `<!doctype html>\n${page.outerHTML}`;
}

function snippetFor(link: string): string {
  const escaped = link.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const frame = `<iframe src="${escaped}" title="Saddle" width="100%" height="640" style="border:0" ${SANDBOX}></iframe>`;
  return `${frame}<p><a href="${escaped}" target="_blank" rel="noopener">Open in its own tab</a></p>`;
}

/** Safari lets a page copy only during a gesture, so text that is still to come goes as a promise. */
function toClipboard(text: string | Promise<string>): Promise<void> {
  if (typeof text === "string") return navigator.clipboard.writeText(text);
  const blob = text.then((ready) => new Blob([ready], { type: "text/plain" }));
  return navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
}

function openingText({ view, lesson }: Scenario): string {
  const step = lesson ? ` of step ${(view?.step ?? 0) + 1}` : "";
  if (view?.at) return `It opens paused at ${lesson ? "a" : "this"} moment${step}.`;
  if (view?.at === 0 || lesson) return `It opens at the start${step}.`;
  return "It opens from the start, and plays. Pause first to share a moment.";
}

/** The dialog that gives a scenario as a link, a snippet, a QR code or a file. It copies the link. */
export class Share {
  readonly #engine: Engine;
  readonly #opening = element("p");
  readonly #links = element("div");
  readonly #status = element("p", { role: "status", className: "status" });
  #scenario: Scenario;
  #fragment: string | undefined;

  /** A scenario whose words were `written` here is for others to take from its beginning. */
  constructor(stage: Stage, engine: Engine, written: boolean) {
    this.#engine = engine;
    const now = stage.ask("shared");
    const { at, ...view } = now.view ?? {};
    const first = engine.check(now.lesson ? stage.ask("atStep", 0) : { ...now, view });
    // Homework that has run to its end while it was being set would give its answer away.
    const homework = written || !!view.hidden?.length || !!view.locked?.length;
    const fromFirst = now.lesson ? written : homework && stage.ask("atEnd");
    this.#scenario = fromFirst ? first : now;
    const places = {
      first: now.lesson ? "At the lesson's first step" : "From the start",
      now: "As it is on the page now",
    };
    const place =
      (now.lesson || at) &&
      choice(
        places,
        fromFirst ? "first" : "now",
        (id) => void this.#share(id === "now" ? now : first),
      );
    void this.#share(this.#scenario).then(() =>
      openDialog(
        "Share",
        "",
        !!place && labelled("Where it opens", place),
        this.#opening,
        isLocal && this.#addressField(),
        this.#links,
        this.#status,
        element("h3", {}, "As a file"),
        this.#files(),
      ),
    );
  }

  /** None while the scenario is too long for one, or the public address is not an address. */
  get #link(): string | undefined {
    const base = typedAddress.trim() ? readAddress(typedAddress) : here();
    return base && this.#fragment && base + this.#fragment;
  }

  async #share(scenario: Scenario): Promise<void> {
    this.#scenario = scenario;
    const link = fragmentFor(scenario, this.#engine).then((fragment) => {
      if (this.#scenario === scenario) this.#fragment = fragment;
      return this.#link ?? Promise.reject(new Error("There is no link to copy."));
    });
    void this.#copy("Link", link);
    await Promise.allSettled([link]);
    this.#render();
  }

  async #copy(label: string, text: string | Promise<string>): Promise<void> {
    const [ready, copied] = await Promise.allSettled([text, (async () => toClipboard(text))()]);
    const refusal =
      "This browser did not let the page copy. Press Copy, or select the text and copy it.";
    const outcome = copied.status === "fulfilled" ? `${label} copied.` : refusal;
    fill(this.#status, ready.status === "fulfilled" && this.#link && outcome);
  }

  #addressField(): HTMLElement {
    const field = element("input", {
      type: "url",
      value: typedAddress,
      placeholder: "example.org/saddle/",
    });
    field.oninput = () => {
      typedAddress = field.value;
      fill(this.#status);
      this.#render();
      if (this.#link) void this.#copy("Link", this.#link);
    };
    return element(
      "div",
      { className: "question" },
      element(
        "p",
        {},
        "This page's address works on this machine alone. For a link that reaches others, give an address where Saddle is published, or share a file.",
      ),
      labelled("Public address", field),
    );
  }

  #render(): void {
    fill(this.#opening, openingText(this.#scenario));
    const link = this.#link;
    const lack = this.#fragment
      ? "That is not yet a web address, such as example.org/saddle/, so there is no link."
      : "This scenario is too long for a safe link. Share it as a file.";
    fill(this.#links, ...(link ? this.#linkRows(link) : [element("p", {}, lack)]));
  }

  #linkRows(link: string): (HTMLElement | false)[] {
    const tab = element(
      "a",
      { href: here() + this.#fragment, target: "_blank", rel: "noopener" },
      "Open in its own tab",
    );
    const noCode =
      isLocal && !typedAddress.trim()
        ? "A QR code needs a public address."
        : link.length > QR_LENGTH && "This link is too long for a QR code. Send it, or a file.";
    return [
      this.#copyable("Link", link),
      link.length > MAIL_LINE &&
        hint(
          `At ${link.length} characters, this link is long enough for a mail program to break it. In mail, put it behind a word with Insert link, or attach a file.`,
        ),
      this.#copyable("Course page snippet", snippetFor(link)),
      row(
        noCode
          ? element("span", { className: "muted" }, noCode)
          : button("Show a QR code", () => showCode(link)),
        tab,
      ),
    ];
  }

  #copyable(label: string, value: string): HTMLElement {
    const field = element("input", {
      type: "text",
      readOnly: true,
      value,
      onfocus: () => field.select(),
    });
    return row(
      labelled(label, field),
      button("Copy", () => void this.#copy(label, value)),
    );
  }

  #files(): HTMLElement {
    const saver = (ending: string, write: (scenario: Scenario) => string) => () =>
      save(fileName(this.#scenario.title, ending), write(this.#scenario));
    return row(
      button("Save the page with this scenario", saver(".html", pageWith)),
      button(
        "Save the scenario alone",
        saver(".json", (scenario) => `${JSON.stringify(scenario)}\n`),
      ),
    );
  }
}
