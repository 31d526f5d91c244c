import { encode } from "uqr";
import type { Engine } from "../api/engine.ts";
import type { Scenario } from "../api/types.ts";
import { fragmentFor } from "./address.ts";
import { labelled, openDialog } from "./dialog.ts";
import { button, element, fill } from "./dom.ts";
import { fileName, save } from "./files.ts";

/** Past this many characters a QR code is too fine to read from more than a few metres. */
const QR_LENGTH = 1800;

const SANDBOX =
  'sandbox="allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox" allow="clipboard-write *; fullscreen *"';

/** The page as it was served, before any script changed it. */
const source = document.documentElement.cloneNode(true) as HTMLElement;
const here = () => location.href.replace(/#.*/, "");
const isLocal =
  !/^https?:/.test(location.protocol) ||
  /^(localhost|127\.[\d.]+|\[::1\]|.*\.localhost)$/.test(location.hostname);
let publicAddress = isLocal ? PUBLIC_ADDRESS : here();

/** One HTML file that holds the page and opens with this scenario. */
function pageWith(scenario: Scenario): string {
  const page = source.cloneNode(true) as HTMLElement;
  const slot = page.querySelector("#scenario") as HTMLElement;
  slot.textContent = JSON.stringify(scenario).replaceAll("<", "\\u003c");
  return `<!doctype html>\n${page.outerHTML}`;
}

function showCode(link: string): void {
  const { data, size } = encode(link, { ecc: "L", border: 3 });
  const canvas = element("canvas", {
    width: size,
    height: size,
    role: "img",
    ariaLabel: "A QR code of the link",
  });
  const pixels = data.flat().flatMap((dark) => (dark ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(pixels), size), 0, 0);
  const dialog = openDialog(
    "Scan to open",
    "code",
    canvas,
    link.length < 120 && element("p", {}, link),
  );
  dialog.firstElementChild?.lastElementChild?.before(
    button("Full screen", () => void canvas.requestFullscreen?.()),
  );
}

function copyable(
  label: string,
  text: string,
  status: HTMLElement,
): [HTMLElement, () => Promise<void>] {
  const field = element("input", {
    type: "text",
    readOnly: true,
    value: text,
    onfocus: () => field.select(),
  });
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      fill(status, `${label} copied.`);
    } catch {
      fill(
        status,
        "This browser does not let the page copy. Select the text and copy it yourself.",
      );
    }
  };
  return [element("div", { className: "row" }, labelled(label, field), button("Copy", copy)), copy];
}

function linkParts(fragment: string, status: HTMLElement): [HTMLElement[], () => Promise<void>] {
  const link = (publicAddress.replace(/#.*/, "") || here()) + fragment;
  const escaped = link.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const frame = `<iframe src="${escaped}" title="Saddle" width="100%" height="640" style="border:0" ${SANDBOX}></iframe>`;
  const [linkRow, copyLink] = copyable("Link", link, status);
  const [frameRow] = copyable(
    "Course page snippet",
    `${frame}<p><a href="${escaped}" target="_blank" rel="noopener">Open in its own tab</a></p>`,
    status,
  );
  const code =
    link.length <= QR_LENGTH
      ? button("Show a QR code", () => showCode(link))
      : element(
          "span",
          { className: "muted" },
          "This link is too long for a QR code. Send it, or a file.",
        );
  const tab = element(
    "a",
    { href: here() + fragment, target: "_blank", rel: "noopener" },
    "Open in its own tab",
  );
  return [[linkRow, frameRow, element("div", { className: "row" }, code, tab)], copyLink];
}

export async function openShare(scenario: Scenario, engine: Engine): Promise<void> {
  const fragment = await fragmentFor(scenario, engine);
  const status = element("p", { role: "status", className: "status" });
  const links = element("div");
  const refresh = () => {
    const [parts, copy] = fragment
      ? linkParts(fragment, status)
      : [[element("p", {}, "This scenario is too long for a safe link. Share it as a file.")]];
    fill(links, ...parts);
    return copy;
  };
  const base = element("input", {
    type: "url",
    value: publicAddress,
    placeholder: "https://example.org/saddle/",
  });
  base.oninput = () => {
    publicAddress = /^https?:\/\//.test(base.value.trim()) ? base.value.trim() : "";
    fill(status);
    refresh();
  };

  openDialog(
    "Share",
    "",
    element(
      "p",
      {},
      scenario.view?.at === undefined
        ? "It opens from the start, and plays. Pause first to share a moment."
        : "It opens paused at this moment.",
    ),
    isLocal &&
      element(
        "div",
        { className: "question" },
        element(
          "p",
          {},
          "This page's address works on this machine alone. For a link that reaches others, give an address where Saddle is published, or share a file.",
        ),
        labelled("Public address", base),
      ),
    links,
    status,
    element("h3", {}, "As a file"),
    element(
      "div",
      { className: "row" },
      button("Save the page with this scenario", () =>
        save(fileName(scenario.title, ".html"), pageWith(scenario)),
      ),
      button("Save the scenario alone", () =>
        save(fileName(scenario.title, ".json"), `${JSON.stringify(scenario)}\n`),
      ),
    ),
  );
  await refresh()?.();
}
