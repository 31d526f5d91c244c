import { part } from "./dom.ts";
import type { Control } from "./events.ts";
import { travelOf } from "./keys.ts";
import type { Stage } from "./stage.ts";
import { createTwin, type Field, isTall, updateTwin } from "./twin.ts";

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A press that moves further than this, in pixels, is a drag. */
const TAP_SLACK = 8;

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
  /** The field that has been typed in since it took the focus. */
  #typed: HTMLElement | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    stage.on("controls", ({ controls }) => this.#update(controls));
    stage.on("look", ({ zoom }) => {
      this.#zoom = zoom;
    });
    this.#listenForFocus();
    this.#root.addEventListener("keydown", (event) => this.#takeBack(event));
    addEventListener("keydown", (event) => this.#steerMenu(event));
    this.#listenForFields();
  }

  /** The controls in sight, in CSS pixels. */
  rectangles(): Record<string, Rectangle> {
    const rectangles: Record<string, Rectangle> = {};
    for (const { name, box } of this.#controls) {
      if (!box) continue;
      const [x = 0, y = 0, width = 0, height = 0] = box.map((length) => length * this.#zoom);
      rectangles[name] = { x, y, width, height };
    }
    return rectangles;
  }

  get #menu(): Control[] {
    return this.#controls.filter(({ inMenu }) => inMenu);
  }

  get #focused(): string | undefined {
    return (document.activeElement as HTMLElement | null)?.dataset.name;
  }

  #focus(control: Control | undefined): Field | undefined {
    const node = control && this.#shown.get(control.name)?.node;
    node?.focus({ preventScroll: true });
    return node as Field | undefined;
  }

  /** Moves the focus back from a control that is going, to the nearest that `stays`. */
  #retreat(from: string, stays: (control: Control) => boolean): void {
    const place = this.#controls.findIndex(({ name }) => name === from);
    this.#focus(
      this.#controls
        .slice(0, place)
        .findLast(
          (control) =>
            stays(control) &&
            this.#shown.get(control.name)?.node.tabIndex === 0 &&
            !control.disabled,
        ),
    );
  }

  // One frame acts, and the next describes the result, which the next key must find. While typing,
  // only Tab looks for it.
  #act(name: string, value: unknown): void {
    this.#stage.command("act", { name, value });
    this.#stage.draw();
    if (this.#typed !== document.activeElement) this.#stage.draw();
  }

  #listenForFocus(): void {
    const moveTo = (name = "") => {
      this.#stage.command("focus", name);
      // The next key must find the controls as this one has left them.
      this.#stage.draw();
    };
    this.#root.addEventListener("keydown", ({ key }) => {
      if (key === "Tab" && this.#typed) this.#stage.draw();
    });
    this.#root.addEventListener("focusin", ({ target }) =>
      moveTo((target as HTMLElement).dataset.name),
    );
    this.#root.addEventListener("focusout", ({ target, relatedTarget }) => {
      // A visit to another window, perhaps to copy something, does not end the gesture.
      if (target === document.activeElement) return;
      this.#typed = undefined;
      // A field that is left takes the scenario's own spelling again.
      queueMicrotask(() => this.#update(this.#controls, target));
      if (!this.#root.contains(relatedTarget as Node | null)) moveTo();
    });
  }

  /** In a field, Escape cancels what was typed. Until something is, Ctrl+Z is the page's. */
  #takeBack(event: KeyboardEvent): void {
    const field = event.target as Field;
    if (!field.dataset.text || event.isComposing) return;
    const command = event.key === "Escape" ? "cancel" : !this.#typed && travelOf(event);
    if (!command) return;
    event.preventDefault();
    this.#stage.command(command);
    if (command === "cancel") field.blur();
    else this.#stage.draw();
  }

  #steerMenu(event: KeyboardEvent): void {
    const menu = this.#menu;
    if (menu.length === 0) return;
    const at = menu.findIndex(({ name }) => name === this.#focused);
    const moves = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 };
    const to = moves[event.key as keyof typeof moves];
    if (event.key === "Escape") this.#act("escape", true);
    else if (to !== undefined) this.#focus(menu.at(to % menu.length));
    else return;
    event.preventDefault();
  }

  // The focus must move during the tap itself, or a phone shows no keyboard.
  #listenForFields(): void {
    let press: PointerEvent | undefined;
    this.#stage.canvas.addEventListener("pointerdown", (event) => {
      press = event.isPrimary && event.button === 0 && this.#menu.length === 0 ? event : undefined;
      (document.activeElement as HTMLElement | null)?.blur();
    });
    this.#stage.canvas.addEventListener("pointerup", ({ x, y }) => {
      if (!press || Math.hypot(x - press.x, y - press.y) > TAP_SLACK) return;
      const rectangles = this.rectangles();
      const hit = this.#controls.find(
        ({ name, role }) => role === "text" && contains(rectangles[name], x, y),
      );
      const field = this.#focus(hit);
      if (hit?.text !== "formula" && hit?.text !== "rows") field?.select();
    });
  }

  #update(controls: Control[], left?: EventTarget | null): void {
    const wanted = controls.filter(({ role }) => role !== "region" && role !== "math");
    const names = new Set(wanted.map(({ name }) => name));
    const focused = this.#focused;
    if (focused && !names.has(focused)) this.#retreat(focused, ({ name }) => names.has(name));
    const menuWasOpen = this.#menu.length > 0;
    this.#controls = controls;
    for (const [name, { node }] of this.#shown) {
      if (!names.has(name) && this.#shown.delete(name)) node.remove();
    }
    const nodes = wanted.map((control) => this.#refresh(control, left));
    let next = this.#root.firstElementChild;
    for (const node of nodes) {
      // Moving a node would take the focus from it, so the others are moved round that one.
      if (node === next || node === document.activeElement) next = node.nextElementSibling;
      else this.#root.insertBefore(node, next);
    }
    if (focused && !menuWasOpen) this.#focus(this.#menu[0]);
  }

  #refresh(control: Control, left?: EventTarget | null): HTMLElement {
    const kind = `${control.role}${isTall(control)}`;
    let entry = this.#shown.get(control.name);
    if (entry?.node.dataset.kind !== kind) {
      entry?.node.remove();
      entry = { node: createTwin(control, (value) => this.#use(control, value)), described: "" };
      Object.assign(entry.node.dataset, { name: control.name, kind });
      this.#shown.set(control.name, entry);
    }
    const described = JSON.stringify(control);
    if (entry.described !== described || entry.node === left)
      updateTwin(entry.node, control, entry.node === this.#typed);
    entry.described = described;
    return entry.node;
  }

  #use({ name, role, inMenu }: Control, value: unknown): void {
    if (role === "text" && name === this.#focused) this.#typed = this.#shown.get(name)?.node;
    // A dialog gives the focus back to where it was, and by then the menu has gone.
    if (inMenu) this.#retreat(name, (control) => !control.inMenu);
    this.#act(name, value);
  }
}

function contains(box: Rectangle | undefined, x: number, y: number): boolean {
  return !!box && x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}
