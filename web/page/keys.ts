import type { Stage } from "./stage.ts";

const within = ({ target }: Event, selector: string) =>
  target instanceof Element && target.closest(selector) !== null;

/** Whether keys go to a field of text, or to a dialog. */
export const isEditing = (event: Event): boolean =>
  within(event, "input[type=text], textarea, dialog");

/** The way through the history of edits that a key asks for, if it asks for one. */
export function travelOf({
  key,
  ctrlKey,
  metaKey,
  shiftKey,
}: KeyboardEvent): "undo" | "redo" | undefined {
  if (!ctrlKey && !metaKey) return undefined;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key.toLowerCase() === "y" ? "redo" : undefined;
}

export function listenToKeys(stage: Stage): void {
  addEventListener("keydown", (event) => {
    if (isEditing(event)) return;
    const travel = travelOf(event);
    if (travel) stage.command(travel);
    else if (event.key === "Escape") return stage.command("cancel");
    else if (event.key === " " && !within(event, "button, select, [type=checkbox]"))
      stage.command("toggle");
    else return;
    event.preventDefault();
    // The next key must find the controls as this one has left them.
    stage.draw();
  });
}
