// Teach's controls for a lesson: its list of steps, and the words and moment of the open one.
import type { LessonStep } from "../api/types.ts";
import { choice, hint, labelled, row } from "./dialog.ts";
import { button, element } from "./dom.ts";
import type { Teach } from "./teach.ts";

const nameOf = ({ title }: LessonStep, index: number) => `${index + 1}. ${title || "Untitled"}`;

function stepList(teach: Teach, lesson: LessonStep[], open: number): HTMLElement {
  const item = (step: LessonStep, index: number) => {
    const id = `step-${index}`;
    const opener = button(nameOf(step, index), () => teach.changeStep("open", index, id));
    return Object.assign(opener, { id, ariaCurrent: index === open ? "step" : null });
  };
  return element(
    "div",
    { className: "steps", role: "group", ariaLabel: "Steps" },
    ...lesson.map(item),
  );
}

/** Where the step's clock stands when it opens: at the start, where it was stored, or where it is now. */
function momentChoice(teach: Teach, index: number): HTMLElement {
  const stored = teach.stage.ask("atStep", index).view?.at;
  const label = (at: number) =>
    at === 0 ? "Paused at the start" : `Paused at ${+at.toPrecision(at < 1000 ? 3 : 15)}`;
  const moments = [0, stored ?? 0, teach.stage.ask("clock")].map((at) => [`at ${at}`, label(at)]);
  const options = {
    start: "Playing, or waiting if it asks a question",
    ...Object.fromEntries(moments),
  };
  const select = choice(options, stored === undefined ? "start" : `at ${stored}`, (value) =>
    teach.changeStep("pause", value === "start" ? null : Number(value.slice(3)), "step-moment"),
  );
  return labelled("It opens", Object.assign(select, { id: "step-moment" }));
}

/** Says what has just been done, with a way back, since the dialog covers the page's Undo. */
function offer(teach: Teach, news: string, label: string, act: () => void): HTMLElement {
  const accept = button(label, () => {
    act();
    teach.refresh("step-heading");
  });
  const notice = element(
    "div",
    { className: "question row" },
    element("span", { role: "status" }, news),
    accept,
  );
  document.getElementById("lesson-hint")?.after(notice);
  notice.scrollIntoView({ block: "nearest" });
  return notice;
}

function remove(teach: Teach, name: string): void {
  teach.changeStep("remove", null, "add-step");
  const notice = offer(teach, `Took out “${name}”.`, "Put it back", () =>
    teach.stage.command("undo"),
  );
  // After any other change, Undo would take back that one.
  notice.closest("dialog")?.addEventListener("input", () => notice.remove(), { once: true });
}

/** Changes made for the new step have gone into the one that was open too, which may be a slip. */
function add(teach: Teach, index: number): void {
  const original = teach.stage.ask("stepAsOpened");
  teach.changeStep("add", null, "step-heading");
  if (!original || teach.scenario.view?.step === index) return;
  const news = `Step ${index + 1} has your latest changes too.`;
  offer(teach, news, "Keep them in the new step only", () =>
    teach.stage.changeStep("restoreLast", original),
  );
}

function stepEditor(teach: Teach, step: LessonStep, index: number, count: number): HTMLElement {
  const words = (label: string, rows: number, key: Exclude<keyof LessonStep, "changes">, id = "") =>
    teach.field(
      label,
      rows,
      step[key],
      (scenario, text) => {
        scenario.lesson?.splice(index, 1, { ...scenario.lesson[index], [key]: text });
        step[key] = text;
        document.getElementById(`step-${index}`)?.replaceChildren(nameOf(step, index));
      },
      id,
    );
  const move = (label: string, id: string, to: number) =>
    Object.assign(
      button(label, () => teach.changeStep("move", to, id, `step-${to}`), "repeats"),
      { id, disabled: to < 0 || to >= count },
    );
  return element(
    "fieldset",
    {},
    element("legend", {}, `Step ${index + 1} of ${count}`),
    words("Heading", 1, "title", "step-heading"),
    words("Words", 3, "notes"),
    words("Ask for a prediction", 2, "question"),
    words("The answer, shown after Show me", 2, "answer"),
    momentChoice(teach, index),
    row(
      move("Move earlier", "step-earlier", index - 1),
      move("Move later", "step-later", index + 1),
      button("Remove", () => remove(teach, nameOf(step, index))),
    ),
  );
}

export function lessonEditor(teach: Teach): (HTMLElement | undefined)[] {
  const { lesson = [], view } = teach.scenario;
  const index = view?.step ?? 0;
  const step = lesson[index];
  const adder = button("Add the present scene as a new step", () => add(teach, index));
  const advice = step
    ? "What you change on the page changes the open step, and no other. So add a step first, and then set its scene."
    : "A step holds a scene: the game, the runs, the figures and the choices above.";
  return [
    element("h3", {}, "Lesson"),
    Object.assign(hint(advice), { id: "lesson-hint" }),
    step && stepList(teach, lesson, index),
    step && stepEditor(teach, step, index, lesson.length),
    row(Object.assign(adder, { id: "add-step" })),
  ];
}
