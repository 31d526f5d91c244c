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

/** Whether a field may hold several lines. */
export const isTall = ({ text }: Control): boolean => text !== "line" && text !== "cell";

function createField(control: Control, send: (text: string) => void): Field {
  const field = isTall(control) ? element("textarea") : element("input", { type: "text" });
  const onkeydown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const breaks = isTall(control) && (event.shiftKey || field.dataset.text === "rows");
    if (breaks && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    field.blur();
  };
  // A field of one line would join the rows of a block, so they are sent on as they are.
  const onpaste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (isTall(control) || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    send(text);
    field.blur();
  };
  return Object.assign(field, {
    onkeydown,
    onpaste,
    oninput: () => send(field.value),
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
  });
}

/** Makes a twin, which sends on whatever is done to it. */
export function createTwin(control: Control, send: (value: unknown) => void): HTMLElement {
  const { role } = control;
  if (role === "fault") return element("p", { role: "status" });
  if (role === "select")
    return element("select", { onchange: ({ target }) => send((target as Field).value) });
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
  if (role === "text") return createField(control, send);
  const onkeydown = (event: KeyboardEvent) => {
    if (!NUDGES[event.key]) return;
    event.preventDefault();
    send(NUDGES[event.key]);
  };
  return element("div", { role: role === "figure" ? "img" : "application", onkeydown });
}

/** A field that is being `typed` in keeps its text and its caret. */
export function updateTwin(node: HTMLElement, control: Control, typed: boolean): void {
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
    node.replaceChildren();
    let parent: HTMLSelectElement | HTMLOptGroupElement = node;
    for (const [id, label, group] of control.options) {
      if (group && parent.getAttribute("label") !== group)
        parent = node.appendChild(
          Object.assign(document.createElement("optgroup"), { label: group }),
        );
      parent.append(new Option(label, id, false, id === value));
    }
  } else if (role === "checkbox") {
    Object.assign(node, { checked: value });
  } else if (role === "slider") {
    node.dataset.notch = `${control.notch}`;
    Object.assign(node, { ariaValueText: control.spoken, value });
  } else if (role === "text") {
    node.style.textAlign = ["left", "center", "right"][2 * control.align] ?? "left";
    node.ariaInvalid = `${control.faulty}`;
    node.dataset.text = control.text;
    const field = node as Field;
    if (typed || field.value === value) return;
    field.value = `${value}`;
    if (field === document.activeElement) field.select();
  }
}
