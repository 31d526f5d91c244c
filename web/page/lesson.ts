import temml from "temml";
import { button, element, fill, paragraphs } from "./dom.ts";
import type { LessonWords } from "./events.ts";
import type { Stage } from "./stage.ts";

/** In a lesson, `$…$` is a formula in TeX and `{name}` is a live number. All else is plain text. */
function typeset(text: string): (Node | string)[] {
  return text.split(/(\$[^$\s](?:[^$]*[^$\s])?\$(?!\d)|\{[\p{L}\d_.]+\})/u).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const span = element("span", {}, piece);
    if (piece.startsWith("{")) span.dataset.number = piece.slice(1, -1);
    else temml.render(piece.slice(1, -1), span, { throwOnError: false, maxExpand: 100 });
    return span;
  });
}

export function showNumbers(root: HTMLElement, numbers: Record<string, string>): void {
  for (const span of root.querySelectorAll<HTMLElement>("[data-number]")) {
    const name = span.dataset.number ?? "";
    if (Object.hasOwn(numbers, name)) span.textContent = numbers[name] ?? "";
  }
}

/** A step sets the scene, asks for a prediction, and then plays. */
export function lessonStep(words: LessonWords, stage: Stage): HTMLElement {
  const { index, count } = words;
  const go = (step: number) => () => {
    stage.command("openStep", step);
    stage.draw();
    queueMicrotask(() => document.getElementById("step-title")?.focus());
  };
  const answer = element(
    "div",
    { className: "answer", hidden: true, tabIndex: -1 },
    ...paragraphs(words.answer, typeset),
  );
  const ask = element("p");
  const show = () => {
    stage.command("play");
    ask.remove();
    answer.hidden = words.answer === "";
    answer.focus();
  };
  if (words.question || words.answer) fill(ask, button("Show me", show, "primary"));

  return element(
    "section",
    { className: "lesson" },
    element("p", { className: "muted" }, `Step ${index + 1} of ${count}`),
    element("h2", { id: "step-title", tabIndex: -1 }, words.title || `Step ${index + 1}`),
    ...paragraphs(words.notes, typeset),
    words.question !== "" &&
      element(
        "div",
        { className: "question" },
        element("b", {}, "Predict"),
        ...paragraphs(words.question, typeset),
      ),
    ask,
    answer,
    element(
      "nav",
      { ariaLabel: "Lesson steps" },
      Object.assign(button("Back", go(index - 1)), { disabled: index === 0 }),
      Object.assign(button("Next", go(index + 1)), { disabled: index === count - 1 }),
    ),
  );
}
