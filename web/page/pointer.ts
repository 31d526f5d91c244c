import type { Stage } from "./stage.ts";

/** A notch of ImGui's wheel, in pixels, and what one notch of zoom enlarges by. */
const NOTCH = 100;
const NOTCH_ZOOM = 1.15;

/** In a course page, scrolling belongs to that page unless something here has a use for it. */
const embedded = window !== top;

export function listenToPointer(stage: Stage): void {
  listenToPresses(stage);
  listenToWheel(stage);
  if (embedded) shareTouches(stage);
  // A tap acts as the finger lifts. The click that follows would land on whatever it has opened.
  stage.canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
}

function listenToPresses(stage: Stage): void {
  const { canvas, app } = stage;
  const down = new Map<number, PointerEvent>();
  const move = (event: PointerEvent) => {
    app.move(event.clientX, event.clientY, event.pointerType === "touch");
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
    const [a = event, b = event] = down.values();
    app.move((a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2, true);
    if (before > 0) app.zoom(Math.log(spread() / before) / Math.log(NOTCH_ZOOM));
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
}

/** The wheel scrolls a panel or zooms a figure. In a course page it zooms with Ctrl, as a map does. */
function listenToWheel(stage: Stage): void {
  const { canvas, app } = stage;
  const turn = (event: WheelEvent) => {
    const { clientX: x, clientY: y } = event;
    const chord = event.ctrlKey || event.metaKey;
    const pixels = [1, 33, 600][event.deltaMode] ?? 1;
    const [right, down] = [(event.deltaX * pixels) / NOTCH, (event.deltaY * pixels) / NOTCH];
    const scrolls = !chord && app.scrolls(x, y, right, down);
    const zooms = !scrolls && chord === embedded && app.zooms(x, y);
    if (!scrolls && !zooms && (embedded || chord)) return;
    event.preventDefault();
    app.move(x, y, false);
    if (scrolls) app.wheel(-right, -down);
    if (zooms) app.zoom(-down);
    stage.redraw();
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}

/** One finger that slides up or down scrolls the course page, unless it began on something movable. */
function shareTouches({ canvas, app }: Stage): void {
  let start = { x: 0, y: 0 };
  let ours = false;
  const land = ({ touches }: TouchEvent) => {
    start = { x: touches[0]?.clientX ?? 0, y: touches[0]?.clientY ?? 0 };
    ours = touches.length > 1 || app.drags(start.x, start.y);
  };
  const slide = (event: TouchEvent) => {
    const { clientX = 0, clientY = 0 } = event.touches[0] ?? {};
    ours ||= app.scrolls(start.x, start.y, start.x - clientX, start.y - clientY);
    if (ours && event.cancelable) event.preventDefault();
  };
  canvas.style.touchAction = "pan-y";
  canvas.addEventListener("touchstart", land, { passive: true });
  canvas.addEventListener("touchmove", slide, { passive: false });
}
