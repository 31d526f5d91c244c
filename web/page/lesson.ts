import { button, element } from "./dom.ts";
import type { LessonWords } from "./events.ts";
import type { Stage } from "./stage.ts";
import { paragraphs, typeset } from "./typeset.ts";

/** How far a reader has come in a step. It outlasts edits, until a step is opened anew. */
export interface Reading {
  answered: boolean;
}

/** A step sets the scene, asks for a prediction, and then plays. */
export function lessonStep(words: LessonWords, reading: Reading, stage: Stage): HTMLElement {
  const { index, count } = words;
  const go = (step: number) => () => {
    stage.changeStep("open", step);
    stage.draw();
    queueMicrotask(() => document.getElementById("step-title")?.focus({ preventScroll: true }));
  };
  const title = element(
    "h2",
    { id: "step-title", tabIndex: -1 },
    ...typeset(words.title || `Step ${index + 1}`),
  );
  const answer = element("div", { className: "answer", tabIndex: -1 }, ...paragraphs(words.answer));
  const show = () => {
    stage.command("play");
    reading.answered = true;
    follow();
    (answer.hidden ? title : answer).focus({ preventScroll: answer.hidden === true });
  };
  const ask = element("p", {}, button("Show me", show, "primary"));
  const follow = () => {
    answer.hidden = !reading.answered || !words.answer;
    if (reading.answered || !(words.question || words.answer)) ask.replaceChildren();
  };
  follow();

  return element(
    "section",
    { className: "lesson" },
    element("p", { className: "muted" }, `Step ${index + 1} of ${count}`),
    title,
    ...paragraphs(words.notes),
    words.question !== "" &&
      element(
        "div",
        { className: "question" },
        element("b", {}, "Predict"),
        ...paragraphs(words.question),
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
