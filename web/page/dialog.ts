import { button, element } from "./dom.ts";

/** Opens a modal dialog. Escape, Close and a click outside it all remove it. */
export function openDialog(
  title: string,
  className: string,
  ...content: (Node | false)[]
): HTMLDialogElement {
  const close = () => dialog.close();
  const dialog = element(
    "dialog",
    { className, ariaLabel: title },
    element("header", {}, element("h2", {}, title), button("Close", close)),
    element("div", { className: "body", tabIndex: 0 }, ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  return element("label", {}, element("span", {}, text), control);
}
