import { element, part } from "./dom.ts";
import type { Control } from "./events.ts";
import type { Stage } from "./stage.ts";

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-8, 0],
  ArrowRight: [8, 0],
  ArrowUp: [0, -8],
  ArrowDown: [0, 8],
};

type Field = HTMLInputElement | HTMLTextAreaElement;

/**
 * Lays a transparent DOM control over each one on the canvas, for the keyboard and screen readers.
 * A field of text shows itself while it has the focus, and is edited as any other on the web.
 */
export class Mirror {
  readonly #root = part("controls");
  readonly #stage: Stage;
  readonly #shown = new Map<string, { node: HTMLElement; described: string }>();
  #controls: Control[] = [];
  #zoom = 1;
  #menuOpener: Element | null = null;

  constructor(stage: Stage) {
    this.#stage = stage;
    stage.on("controls", (controls) => this.#update(controls));
    stage.on("look", ({ zoom }) => {
      this.#zoom = zoom;
    });
    this.#root.addEventListener("focusin", ({ target }) =>
      stage.command("focus", (target as HTMLElement).dataset.name),
    );
    this.#root.addEventListener("focusout", () => {
      // A field that is left takes the scenario's own spelling again.
      queueMicrotask(() => this.#update(this.#controls, true));
      stage.command("focus", "");
    });
    addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && this.#menuIsOpen() && this.#act("escape", true),
    );
    this.#listenForFields();
  }

  /** The controls in sight, in CSS pixels. */
  rectangles(): Record<string, Rectangle> {
    const scale = (length: number) => length * this.#zoom;
    return Object.fromEntries(
      this.#controls.flatMap(({ name, box }) =>
        box
          ? [
              [
                name,
                {
                  x: scale(box[0][0]),
                  y: scale(box[0][1]),
                  width: scale(box[1][0]),
                  height: scale(box[1][1]),
                },
              ],
            ]
          : [],
      ),
    );
  }

  #menuIsOpen(): boolean {
    return this.#controls.some(({ inMenu }) => inMenu);
  }

  #act(name: string, value: unknown): void {
    this.#stage.command("act", { name, value });
    this.#stage.draw();
  }

  // The focus must move during the click itself, or a phone shows no keyboard.
  #listenForFields(): void {
    let menuWasOpen = false;
    let pressed = { x: 0, y: 0 };
    this.#stage.canvas.addEventListener("pointerdown", ({ clientX, clientY }) => {
      menuWasOpen = this.#menuIsOpen();
      pressed = { x: clientX, y: clientY };
      (document.activeElement as HTMLElement | null)?.blur();
    });
    this.#stage.canvas.addEventListener("click", ({ clientX, clientY }) => {
      if (menuWasOpen || Math.hypot(clientX - pressed.x, clientY - pressed.y) > 8) return;
      const rectangles = this.rectangles();
      const hit = this.#controls.find(({ name, role }) => {
        const { x = 0, y = 0, width = 0, height = 0 } = rectangles[name] ?? {};
        return (
          role === "text" &&
          clientX >= x &&
          clientX < x + width &&
          clientY >= y &&
          clientY < y + height
        );
      });
      const field = hit && (this.#shown.get(hit.name)?.node as Field);
      field?.focus({ preventScroll: true });
      if (!hit?.lines) field?.select();
    });
  }

  #update(controls: Control[], everything = false): void {
    const menuWasOpen = this.#menuIsOpen();
    this.#controls = controls;
    const wanted = controls.filter(({ role }) => role !== "region");
    const names = new Set(wanted.map(({ name }) => name));
    for (const [name, { node }] of this.#shown) {
      if (!names.has(name) && this.#shown.delete(name)) node.remove();
    }
    const nodes = wanted.map((control) => this.#refresh(control, everything));
    let next = this.#root.firstElementChild;
    for (const node of nodes) {
      // Moving a node would take the focus from it, so the others are moved round that one.
      if (node === next || node === document.activeElement) next = node.nextElementSibling;
      else this.#root.insertBefore(node, next);
    }
    if (menuWasOpen !== this.#menuIsOpen()) this.#followMenu();
  }

  #followMenu(): void {
    const first = this.#controls.find(({ inMenu }) => inMenu);
    if (first)
      this.#menuOpener = this.#root.contains(document.activeElement)
        ? document.activeElement
        : null;
    if (!this.#menuOpener || document.querySelector("dialog[open]")) return;
    (first ? this.#shown.get(first.name)?.node : (this.#menuOpener as HTMLElement))?.focus({
      preventScroll: true,
    });
  }

  #refresh(control: Control, everything: boolean): HTMLElement {
    const kind = `${control.role}${control.lines}`;
    let entry = this.#shown.get(control.name);
    if (entry?.node.dataset.kind !== kind) {
      entry?.node.remove();
      entry = { node: this.#create(control), described: "" };
      Object.assign(entry.node.dataset, { name: control.name, kind });
      this.#shown.set(control.name, entry);
    }
    const described = JSON.stringify(control);
    if (entry.described !== described || everything) describe(entry.node, control);
    entry.described = described;
    return entry.node;
  }

  #create({ name, role, lines }: Control): HTMLElement {
    const send = (value: unknown) => this.#act(name, value);
    const sendValue = ({ target }: Event) => send((target as Field).value);
    if (role === "fault") return element("p", { role: "status" });
    if (role === "select") return element("select", { onchange: sendValue });
    if (role === "checkbox")
      return element("input", { type: "checkbox", onchange: () => send(true) });
    if (role === "button") return element("button", { type: "button", onclick: () => send(true) });
    if (role === "slider") {
      return element("input", {
        type: "range",
        max: "1",
        oninput: ({ target }) => send(Number((target as Field).value)),
      });
    }
    if (role === "text") {
      const field = lines ? element("textarea") : element("input", { type: "text" });
      const onkeydown = ({ key }: KeyboardEvent) =>
        (key === "Escape" || (key === "Enter" && !lines)) && field.blur();
      field.addEventListener("keydown", (event) => onkeydown(event as KeyboardEvent));
      return Object.assign(field, {
        oninput: sendValue,
        spellcheck: false,
        autocapitalize: "off",
        autocomplete: "off",
      });
    }
    const onkeydown = (event: KeyboardEvent) => {
      if (!NUDGES[event.key]) return;
      event.preventDefault();
      send(NUDGES[event.key]);
    };
    return element("div", { role: role === "figure" ? "img" : "application", onkeydown });
  }
}

function describe(node: HTMLElement, control: Control): void {
  const { role, value } = control;
  const [[left, top], [width, height]] = control.box ?? [
    [0, 0],
    [1, 1],
  ];
  node.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  if (role === "fault") return void node.replaceChildren(control.label);
  const steered = role === "handle" || control.movable;
  node.ariaLabel = steered ? `${control.label}. Arrow keys move it.` : control.label;
  if (control.help) node.setAttribute("aria-description", control.help);
  if (steered) node.tabIndex = 0;
  node.toggleAttribute("disabled", control.disabled === true);

  if (node instanceof HTMLButtonElement) {
    node.ariaExpanded = control.expanded?.toString() ?? null;
    node.ariaCurrent = value ? "true" : null;
  } else if (node instanceof HTMLSelectElement) {
    node.replaceChildren(
      ...(control.options ?? []).map(([id, label]) => new Option(label, id, false, id === value)),
    );
  } else if (role === "checkbox") {
    Object.assign(node, { checked: value });
  } else if (role === "slider") {
    Object.assign(node, { step: control.notch, ariaValueText: control.spoken });
    if (node !== document.activeElement || control.name === "timeline")
      Object.assign(node, { value });
  } else if (role === "text") {
    node.style.textAlign = ["left", "center", "right"][2 * (control.align ?? 0)] ?? "left";
    node.ariaInvalid = `${control.faulty}`;
    if (node !== document.activeElement) Object.assign(node, { value });
  }
}
