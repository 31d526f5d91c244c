import { element, fill, part } from "./dom.ts";
import type { Events } from "./events.ts";
import { lessonStep, type Reading } from "./lesson.ts";
import { connectReadings } from "./readings.ts";
import type { Stage } from "./stage.ts";
import { paragraphs, showNumbers } from "./typeset.ts";

/** The text beside the figures: notes or a lesson, where the runs stand, and what the analysis found. */
export function connectPane(stage: Stage): void {
  stage.on("pane", ({ left, top, width, height }) => {
    part("pane").hidden = width === 0;
    part("pane").classList.toggle("short", height < 300);
    part("pane").style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  });
  stage.on("floating", cutHoles);
  stage.on("standings", showStandings);
  connectWords(stage);
  connectFindings(stage);
  connectReadings(stage);
}

// Menus and tooltips are drawn on the canvas below, so the pane's layer has holes for them.
// By the even-odd rule two holes cancel where they overlap, so the overlap is cut again.
function cutHoles({ boxes }: Events["floating"]): void {
  const [menu, tip] = boxes;
  const both = menu?.map((edge, k) => (k < 2 ? Math.max : Math.min)(edge, tip?.[k] ?? Number.NaN));
  const holes = [...boxes, both ?? []]
    .filter(([left = 0, top = 0, right = 0, bottom = 0]) => left < right && top < bottom)
    .map(([left, top, right, bottom]) => `M${left} ${top}H${right}V${bottom}H${left}Z`);
  part("pane-layer").style.clipPath =
    holes.length > 0 ? `path(evenodd, "M0 0H99999V99999H0Z${holes.join("")}")` : "";
}

function connectWords(stage: Stage): void {
  let numbers: Events["standings"]["numbers"] = {};
  let place = "";
  let reading: Reading = { answered: false };

  stage.on("words", ({ title, notes, lesson, opening }) => {
    const before = place;
    place = `${opening} ${lesson?.index}`;
    if (place !== before) reading = { answered: false };
    document.title = title ? `${title} · Saddle` : "Saddle";
    const step = lesson && lessonStep(lesson, reading, stage);
    fill(part("words"), element("h1", {}, title || "Untitled"), ...paragraphs(notes), step);
    showNumbers(part("words"), numbers);
    if (place !== before) scrollTo(lesson?.index ? step : undefined);
  });
  stage.on("standings", (standings) => {
    numbers = standings.numbers;
    showNumbers(part("words"), numbers);
  });
}

/** Scrolls the pane to its top, or as little from there as brings a step into sight. */
function scrollTo(step: HTMLElement | undefined): void {
  const pane = part("pane");
  const [top, height, margin] = [step?.offsetTop ?? 0, step?.offsetHeight ?? 0, 8];
  pane.scrollTop = Math.min(top - margin, top + height + margin - pane.clientHeight);
}

/** A finding's first line names it, and any further lines describe it. */
function finding(text: string): HTMLElement {
  const [name, ...details] = text.split("\n");
  return element("p", {}, name, details.length > 0 && element("span", {}, details.join("\n")));
}

function connectFindings(stage: Stage): void {
  part("hold").onclick = () => stage.command("hold");
  stage.on("findings", ({ sections, progress, held, concealable, concealed }) => {
    const blocks = sections.flatMap(({ heading, lines }) => [
      element("h2", {}, heading),
      ...lines.map(finding),
    ]);
    fill(part("findings"), ...blocks);
    Object.assign(part<HTMLProgressElement>("progress"), { value: progress });
    if (progress >= 1 && document.activeElement === part("hold")) part("findings").focus();
    part("analysing").hidden = progress >= 1;
    fill(part("hold"), held ? "Go on" : "Cancel");

    part("reveal").hidden = !concealable;
    fill(part("reveal"), concealed ? "Reveal the analysis" : "Hide the analysis");
    part("reveal").onclick = () => {
      stage.command("reveal", concealed);
      stage.draw();
      queueMicrotask(() => part("findings").focus());
    };
  });
}

function showStandings({ runs, resting }: Events["standings"]): void {
  const items = runs.map(({ name, colour, text }) => {
    const item = element("li", {}, element("b", {}, name), element("span", {}, text));
    item.style.setProperty("--run", colour);
    return item;
  });
  fill(part("standings"), ...items);
  // A screen reader hears the runs once they have come to rest, not four times a second.
  if (resting) fill(part("summary"), runs.map(({ name, text }) => `${name}: ${text}`).join(". "));
}
