// Formulas as the engine read them, typeset over the room that the panels leave for them.
import temml from "temml";
import { element, part } from "./dom.ts";
import type { Control } from "./events.ts";
import type { Stage } from "./stage.ts";

/** In pixels, from the usual size down. */
const SIZES = [15, 14, 13, 12, 11, 10, 9, 8];

function fit(math: HTMLElement, width: number, height: number): void {
  math.style.width = `${width}px`;
  for (const size of SIZES) {
    math.style.fontSize = `${size}px`;
    if (math.scrollWidth <= width && math.offsetHeight <= height) return;
  }
}

function place(node: HTMLElement, { value, box, span }: Control): void {
  const [left, top, width = 0, height] = box ?? [];
  const [above = 0, whole = 0] = span;
  node.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  const drawn = `${width} ${whole} ${value}`;
  if (node.dataset.drawn !== drawn) {
    const typeset = () => {
      if (node.dataset.drawn !== drawn) return;
      const math = element("div");
      node.replaceChildren(math);
      temml.render(`${value}`, math, { wrap: "tex", throwOnError: false });
      fit(math, width, whole);
    };
    node.dataset.drawn = drawn;
    // It takes longer than the figures do, so they reach the screen first.
    setTimeout(typeset);
  }
  node.style.setProperty("--middle", `${whole / 2 - above}px`);
}

export function connectReadings(stage: Stage): void {
  const nodes = new Map<string, HTMLElement>();
  stage.on("controls", ({ controls }) => {
    const shown = controls.filter(({ role, box }) => role === "math" && box);
    for (const [name, node] of nodes) {
      if (!shown.some((control) => control.name === name) && nodes.delete(name)) node.remove();
    }
    for (const control of shown) {
      const node = nodes.get(control.name) ?? element("div", { className: "reading" });
      node.dataset.name = control.name;
      if (!nodes.has(control.name)) part("pane-layer").append(node);
      nodes.set(control.name, node);
      place(node, control);
    }
  });
}
