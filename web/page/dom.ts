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

/** Shows a message over the page until it is dismissed, or another takes its place. */
export function showAlert(problem: unknown, lead = ""): void {
  const text = problem instanceof Error ? problem.message : String(problem);
  fill(
    part("alerts"),
    element("div", { role: "alert" }, element("p", {}, lead + text), button("Dismiss", clearAlert)),
  );
}

export function clearAlert(): void {
  fill(part("alerts"));
}
