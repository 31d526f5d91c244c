// Teach's controls for what students can do: which parts are free, and how far the sliders go.
import type { Scenario, View } from "../api/types.ts";
import { choice, hint, labelled, row } from "./dialog.ts";
import { button, element } from "./dom.ts";
import type { Teach } from "./teach.ts";

const PARTS = {
  game: "Game",
  parameters: "Parameter sliders",
  start: "Start",
  runs: "Learning",
  figures: "Choice of figures",
  analysis: "Analysis",
};

function stateOf(view: View | undefined, part: string): string {
  if (view?.hidden?.includes(part)) return "hidden";
  return view?.locked?.includes(part) ? "locked" : "free";
}

function setState(scenario: Scenario, part: string, state: string): void {
  scenario.view ??= {};
  for (const list of ["hidden", "locked"] as const) {
    const others = (scenario.view[list] ?? []).filter((name) => name !== part);
    scenario.view[list] = state === list ? [...others, part] : others;
  }
}

function partChoice(teach: Teach, part: string, label: string): HTMLElement {
  const states: Record<string, string> =
    part === "analysis"
      ? { free: "Shown", hidden: "Hidden until revealed" }
      : { free: "Free", locked: "Locked", hidden: "Hidden" };
  const select = choice(states, stateOf(teach.scenario.view, part), (state) =>
    teach.change(select, (scenario) => setState(scenario, part, state)),
  );
  return labelled(label, select);
}

/** Says whether the other steps have this one's choices, and offers to give them those. */
function everyStep(teach: Teach): HTMLElement {
  const { lesson = [], view } = teach.scenario;
  const choices = (of?: View) => `${Object.keys(PARTS).map((part) => stateOf(of, part))}`;
  const differing = lesson.filter(
    (_, step) => choices(teach.stage.ask("atStep", step).view) !== choices(view),
  ).length;
  const apply = button("Use these in every step", () =>
    teach.changeStep("limit", null, "limit-steps"),
  );
  const others = differing === 1 ? "One other step has" : `${differing} other steps have`;
  const state = differing === 0 ? "Every step has these." : `${others} different ones.`;
  return row(
    Object.assign(apply, { id: "limit-steps" }),
    element("span", { role: "status" }, state),
  );
}

function readEnd({ value }: HTMLInputElement, name: string): number {
  const number = Number(value.replace("−", "-"));
  if (value.trim() !== "" && Number.isFinite(number)) return number;
  throw new Error(`Each end of ${name}'s slider is a number, such as -2 or 0.5.`);
}

/** The two ends are tried together, so that a range can pass through states that are wrong. */
function sliderRange(teach: Teach, name: string, range: [number, number]): HTMLElement {
  const end = (value: number) => element("input", { type: "text", value: `${value}` });
  const [from, to] = [end(range[0]), end(range[1])];
  const ends = row(labelled(`Slider ${name} goes from`, from), labelled("to", to));
  to.ariaLabel = `Slider ${name} goes to`;
  ends.oninput = () =>
    teach.change(ends, (scenario) => {
      const [low, high] = [readEnd(from, name), readEnd(to, name)];
      if (low >= high) throw new Error(`The slider of ${name} must go from low to high.`);
      scenario.view ??= {};
      scenario.view.sliders = { ...scenario.view.sliders, [name]: [low, high] };
    });
  return ends;
}

export function limitsEditor(teach: Teach): (HTMLElement | false)[] {
  const { lesson = [], view } = teach.scenario;
  const several = lesson.length > 1;
  const others = element("div", {}, several && everyStep(teach));
  const parts = element(
    "div",
    { className: "parts", onchange: () => several && others.replaceChildren(everyStep(teach)) },
    ...Object.entries(PARTS).map(([part, label]) => partChoice(teach, part, label)),
  );
  return [
    element("h3", {}, "What students can do", several && ` in step ${(view?.step ?? 0) + 1}`),
    parts,
    others,
    ...Object.entries(teach.stage.ask("sliders")).map(([name, range]) =>
      sliderRange(teach, name, range),
    ),
    hint("What is hidden is no secret: it is in the link, and in this dialog."),
  ];
}
