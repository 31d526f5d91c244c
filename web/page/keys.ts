import type { Stage } from "./stage.ts";

const within = ({ target }: Event, selector: string) =>
  target instanceof Element && target.closest(selector) !== null;

/** Whether keys go to a field of text, or to a dialog. */
export const isEditing = (event: Event): boolean =>
  within(event, "input[type=text], textarea, dialog");

export function listenToKeys(stage: Stage): void {
  addEventListener("keydown", (event) => {
    if (isEditing(event)) return;
    const key = event.key.toLowerCase();
    const chord = event.ctrlKey || event.metaKey;
    const pressable = within(event, "button, select, [type=checkbox]");
    if (chord && key === "z") stage.command(event.shiftKey ? "redo" : "undo");
    else if (chord && key === "y") stage.command("redo");
    else if (key === " " && !pressable) stage.command("toggle");
    else return;
    event.preventDefault();
    // The next key must find the controls as this one has left them.
    stage.draw();
  });
}
