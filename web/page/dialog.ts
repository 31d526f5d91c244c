import { button, element } from "./dom.ts";

/** Opens a modal dialog. Escape, Close and a click outside it all remove it. */
export function openDialog(
  title: string,
  className: string,
  ...content: (Node | false)[]
): HTMLDialogElement {
  const dialog = element(
    "dialog",
    { className, ariaLabel: title },
    element(
      "header",
      {},
      element("h2", {}, title),
      button("Close", () => dialog.close()),
    ),
    element("div", { className: "body", tabIndex: 0 }, ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", dropSecondClick, { capture: true });
  closeFromOutside(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** For when the scenario that they are about has gone. */
export function closeDialogs(): void {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** The second click of a double one would act on whatever the first has put under the pointer. */
function dropSecondClick(event: MouseEvent): void {
  if (event.detail > 1 && !(event.target as Element).closest(".repeats"))
    event.stopImmediatePropagation();
}

// Closing waits for the click, which would otherwise go to what lay under the backdrop.
function closeFromOutside(dialog: HTMLDialogElement): void {
  let pressed: EventTarget | null = null;
  dialog.addEventListener("pointerdown", ({ target }) => {
    pressed = target;
  });
  dialog.addEventListener("click", () => pressed === dialog && dialog.close());
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  return element("label", {}, element("span", {}, text), control);
}

/** A list to choose from, given as labels by value. */
export function choice(
  options: Record<string, string>,
  value: string,
  choose: (value: string) => void,
): HTMLSelectElement {
  const select = element(
    "select",
    { onchange: () => choose(select.value) },
    ...Object.entries(options).map(([id, text]) => new Option(text, id, false, id === value)),
  );
  return select;
}

export const row = (...content: (Node | false)[]): HTMLElement =>
  element("div", { className: "row" }, ...content);

export const hint = (text: string): HTMLElement => element("p", { className: "muted" }, text);
