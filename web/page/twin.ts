// The transparent DOM twin of one control on the canvas.
import { element } from "./dom.ts";
import type { Control } from "./events.ts";

export type Field = HTMLInputElement | HTMLTextAreaElement;

const NUDGES: Record<string, [number, number]> = {
  ArrowLeft: [-8, 0],
  ArrowRight: [8, 0],
  ArrowUp: [0, -8],
  ArrowDown: [0, 8],
};

/** Makes a twin, which sends on whatever is done to it. */
export function createTwin({ role, lines }: Control, send: (value: unknown) => void): HTMLElement {
  const sendValue = ({ target }: Event) => send((target as Field).value);
  if (role === "fault") return element("p", { role: "status" });
  if (role === "select") return element("select", { onchange: sendValue });
  if (role === "checkbox")
    return element("input", { type: "checkbox", onchange: () => send(true) });
  if (role === "button") return element("button", { type: "button", onclick: () => send(true) });
  if (role === "slider") {
    const slider = element("input", { type: "range", max: "1", step: "any" });
    slider.oninput = () => send(slider.valueAsNumber);
    slider.onkeydown = (event) => {
      const [right, down] = NUDGES[event.key] ?? [];
      if (right === undefined || down === undefined) return;
      event.preventDefault();
      slider.valueAsNumber += Math.sign(right - down) * Number(slider.dataset.notch);
      send(slider.valueAsNumber);
    };
    return slider;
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

export function updateTwin(node: HTMLElement, control: Control): void {
  const { role, value } = control;
  const [left, top, width, height] = control.box ?? [0, 0, 1, 1];
  node.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  if (role === "fault") return void node.replaceChildren(control.label);
  const steered = role === "handle" || control.movable;
  node.ariaLabel = steered ? `${control.label}. Arrow keys move it.` : control.label;
  if (control.help) node.setAttribute("aria-description", control.help);
  if (steered) node.tabIndex = 0;
  // Disabling a control would take the focus from it, so that waits until it has been left.
  node.toggleAttribute("disabled", control.disabled && node !== document.activeElement);
  node.ariaDisabled = control.disabled ? "true" : null;

  if (node instanceof HTMLButtonElement) {
    node.ariaExpanded = control.expanded?.toString() ?? null;
    node.ariaCurrent = value ? "true" : null;
  } else if (node instanceof HTMLSelectElement) {
    node.replaceChildren(
      ...control.options.map(([id, label]) => new Option(label, id, false, id === value)),
    );
  } else if (role === "checkbox") {
    Object.assign(node, { checked: value });
  } else if (role === "slider") {
    node.dataset.notch = `${control.notch}`;
    Object.assign(node, { ariaValueText: control.spoken, value });
  } else if (role === "text") {
    node.style.textAlign = ["left", "center", "right"][2 * control.align] ?? "left";
    node.ariaInvalid = `${control.faulty}`;
    if (node !== document.activeElement) Object.assign(node, { value });
  }
}
