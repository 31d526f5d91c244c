import { button, element, fill, paragraphs, part } from "./dom.ts";
import type { Events } from "./events.ts";
import { lessonStep, showNumbers } from "./lesson.ts";
import type { Stage } from "./stage.ts";

/** A finding's first line names it, and any further lines describe it. */
function finding(text: string): HTMLElement {
  const [name, ...details] = text.split("\n");
  return element("p", {}, name, details.length > 0 && element("span", {}, details.join("\n")));
}

/** The text beside the figures: notes or a lesson, where the runs stand, and what the analysis found. */
export function connectPane(stage: Stage): void {
  const pane = part("pane");
  let numbers: Events["standings"]["numbers"] = {};

  part("hold").onclick = () => stage.command("hold");

  stage.on("pane", ([left, top, width, height]) => {
    pane.hidden = width === 0;
    pane.style.cssText = `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
  });

  // Menus and tooltips are drawn on the canvas below, so the pane's layer has holes for them.
  // Two holes cancel where they overlap, so there is a third.
  stage.on("floating", (boxes) => {
    const [menu, tip] = boxes;
    const both = menu?.map((edge, k) =>
      (k < 2 ? Math.max : Math.min)(edge, tip?.[k] ?? Number.NaN),
    );
    const holes = [...boxes, both ?? []]
      .filter(([left = 0, top = 0, right = 0, bottom = 0]) => left < right && top < bottom)
      .map(([left, top, right, bottom]) => `M${left} ${top}H${right}V${bottom}H${left}Z`);
    part("pane-layer").style.clipPath = `path(evenodd, "M0 0H99999V99999H0Z${holes.join("")}")`;
  });

  stage.on("words", ({ title, notes, concealed, lesson }) => {
    document.title = title ? `${title} · Saddle` : "Saddle";
    const reveal = () => {
      const scenario = stage.ask("scenario");
      const hidden = scenario.view?.hidden?.filter((name) => name !== "analysis");
      stage.command("edit", { ...scenario, view: { ...scenario.view, hidden } });
    };
    fill(
      part("words"),
      element("h1", {}, title || "Untitled"),
      ...paragraphs(notes),
      lesson && lessonStep(lesson, stage),
    );
    fill(part("reveal"), concealed && button("Reveal the analysis", reveal));
    showNumbers(pane, numbers);
  });

  stage.on("findings", ({ sections, progress, held }) => {
    const blocks = sections.flatMap(({ heading, lines }) => [
      element("h2", {}, heading),
      ...lines.map(finding),
    ]);
    fill(part("findings"), ...blocks);
    Object.assign(part<HTMLProgressElement>("progress"), { value: progress });
    part("analysing").hidden = progress >= 1;
    fill(part("hold"), held ? "Go on" : "Cancel");
  });

  stage.on("standings", (standings) => {
    const items = standings.runs.map(({ name, colour, text }) => {
      const item = element("li", {}, element("b", {}, name), element("span", {}, text));
      item.style.setProperty("--run", colour);
      return item;
    });
    fill(part("standings"), ...items);
    numbers = standings.numbers;
    showNumbers(pane, numbers);
    // A screen reader hears the runs once they have come to rest, not four times a second.
    if (standings.resting)
      fill(part("summary"), standings.runs.map(({ name, text }) => `${name}: ${text}`).join(". "));
  });
}
