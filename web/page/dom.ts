type Child = Node | string | false | undefined;

/** Makes an element. Strings among the children are always text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", onclick, className }, label);
}

/** An element of index.html. */
export function part<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type;
}

/**
 * Shows a message over the page, until it is dismissed or the scenario changes. Empty text takes away
 * what is on show.
 */
export function showMessage(role: "alert" | "status", text: string, ...actions: Node[]): void {
  const dismiss = button("Dismiss", () => fill(part("alerts")));
  fill(
    part("alerts"),
    text && element("div", { role }, element("p", {}, text), ...actions, dismiss),
  );
}

/** It waits for the application's own messages, or a change that came before it would take it away. */
export function showAlert(problem: unknown, lead = ""): void {
  const text = lead + (problem instanceof Error ? problem.message : String(problem));
  queueMicrotask(() => showMessage("alert", text));
}
