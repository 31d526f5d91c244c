import type { Stage } from "./stage.ts";

/** A notch of ImGui's wheel, in pixels. */
const NOTCH = 100;

export function listenToPointer(stage: Stage): void {
  const { canvas, app } = stage;
  const down = new Map<number, PointerEvent>();
  const move = (event: PointerEvent | WheelEvent) => {
    app.move(event.clientX, event.clientY, "pointerType" in event && event.pointerType === "touch");
    stage.redraw();
  };
  const spread = () => {
    const [a, b] = down.values();
    return a && b ? Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) : 0;
  };
  // Letting go out of sight ends a press without making it a click.
  const abandon = (touch: boolean) => {
    app.move(Number.NaN, Number.NaN, touch);
    app.press(false);
    stage.redraw();
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    if (down.size > 1) return abandon(true);
    move(event);
    app.press(true);
  });
  canvas.addEventListener("pointermove", (event) => {
    const before = spread();
    if (down.has(event.pointerId)) down.set(event.pointerId, event);
    if (down.size < 2) return move(event);
    // A pinch is a wheel turned between the fingers.
    const [a = event, b = event] = down.values();
    app.move((a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2, true);
    if (before > 0) app.wheel(0, Math.log(spread() / before) / Math.log(1.15));
    stage.redraw();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!down.delete(event.pointerId)) return;
    move(event);
    app.press(false);
    // Browsers open file pickers and write the clipboard only during the gesture itself.
    for (let frame = 0; frame < 3 && stage.ask("inputWaiting"); frame++) stage.draw();
  });
  canvas.addEventListener("pointercancel", (event) => {
    down.delete(event.pointerId);
    abandon(event.pointerType === "touch");
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (down.size === 0) abandon(event.pointerType === "touch");
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey) return; // the browser's zoom
      event.preventDefault();
      const pixels = [1, 33, 600][event.deltaMode] ?? 1;
      move(event);
      app.wheel((-event.deltaX * pixels) / NOTCH, (-event.deltaY * pixels) / NOTCH);
    },
    { passive: false },
  );
}

/** Whether keys go to a field of text, or to a dialog. */
export function isEditing(event: Event): boolean {
  return (
    event.target instanceof Element &&
    event.target.closest("input[type=text], textarea, dialog") !== null
  );
}

export function listenToKeys(stage: Stage): void {
  addEventListener("keydown", (event) => {
    if (isEditing(event)) return;
    const key = event.key.toLowerCase();
    const chord = event.ctrlKey || event.metaKey;
    if (chord && key === "z") stage.command(event.shiftKey ? "redo" : "undo");
    else if (chord && key === "y") stage.command("redo");
    else if (key === " " && event.target === document.body) stage.command("toggle");
    else return;
    event.preventDefault();
  });
}
