// The keys, and what each one does.

import { byId, counted, fill, make, number, rowName } from "./elements.js";
import { openEdit, openGroup, openHelp, openHistory, openPreview, openSearch } from "./panels.js";
import { drawQuestion } from "./question.js";
import { act, ask, changes, decide, isBusy, show, state, tell } from "./session.js";
import { drawFilters, drawList } from "./sidebar.js";

const DOING = {
  start: "starting the engine",
  check: "checking the rows",
  parse: "parsing",
  block: "finding candidate pairs",
  score: "scoring",
  group: "grouping",
  queue: "building the queue",
  write: "committing",
  publish: "writing the tables",
};

async function answer(name, { row, rows }, candidate, verdict) {
  await decide(name, { row: row.id, candidate });
  await show({ at: state.queue.at + 1, seek: "open" });
  tell(`Stored: ${rowName(row.id)}${rows > 1 ? ` and ${number(rows - 1)} more` : ""} ${verdict}.`);
}

const acceptRow = (question, other) => answer("accept", question, other.id, `accepted as ${rowName(other.id)}`);

/** An answer is for the question on the screen, so a key that comes while the next is loading is dropped. */
function answering(action) {
  const question = state.queue?.question;
  if (question && !isBusy()) act(() => action(question));
}

async function undo() {
  const question = state.queue.question;
  const last = question?.answer ? { decision: question.answer.decision, row: question.row.id } : state.made.at(-1);
  if (!last) return tell("This tab has nothing to undo. History (H) can undo any decision.");
  await decide("undo", { decision: last.decision }).finally(() => {
    state.made = state.made.filter((made) => made.decision !== last.decision);
  });
  await show(last.row ? { at: state.queue.at, seek: "open", row: last.row } : { at: 0, seek: "open" });
  tell(`Undone: the decision on ${last.row ? rowName(last.row) : "a filtered set"}.`);
}

const move = (step, seek) => () => act(() => (tell(""), show({ at: state.queue.at + step, seek })));
const scroll = (pages) => () => document.querySelector(".sheet")?.scrollBy(0, (pages * innerHeight) / 2);
const about = (action) => () => act(() => state.queue.question && action(state.queue.question));

const actions = {
  accept: (at) => answering((question) => question.candidates[at] && acceptRow(question, question.candidates[at])),
  choose(at) {
    if (!state.queue.question?.candidates[at]) return;
    state.chosen = at;
    drawQuestion(actions);
  },
  group: (row) => act(() => openGroup(row)),
  Enter: () => actions.accept(state.chosen),
  n: () => answering((question) => answer("keep", question, undefined, "kept as new")),
  s: move(1, "open"),
  u: () => act(undo),
  ArrowDown: move(1, "here"),
  ArrowUp: move(-1, "here"),
  ArrowLeft: () => actions.choose(state.chosen - 1),
  ArrowRight: () => actions.choose(state.chosen + 1),
  PageDown: scroll(1),
  PageUp: scroll(-1),
  g: about((question) => openGroup(question.row.id, question.masters > 1)),
  c: about((question) => openGroup(question.candidates[state.chosen].id)),
  e: about((question) => openEdit(question.row)),
  f: () => byId("filters").category.focus(),
  a: () => act(() => openPreview()),
  h: () => act(openHistory),
  p: () => act(() => !byId("apply").disabled && ask("apply")),
  "/": () => openSearch(acceptRow),
  "?": openHelp,
};

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (
    !state.queue ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    target.closest("dialog[open]") ||
    event.defaultPrevented
  )
    return;
  if (target.matches("#filters :is(input, select)"))
    return void (["Escape", "Enter"].includes(key) && (event.preventDefault(), target.blur()));
  if (key === "Enter" && target.matches("button, a")) return;
  const action = /^\d$/.test(key) ? () => actions.accept((Number(key) + 9) % 10) : actions[key];
  if (!action || byId("panel").open) return;
  event.preventDefault();
  if (!event.repeat || (key.startsWith("Arrow") && !isBusy())) action();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  // A button that kept the focus after a click would take the next Enter for itself.
  if (button && event.detail && !button.closest("dialog")) button.blur();
  if (button?.dataset.key && state.queue) actions[button.dataset.key]();
});

let wasApplying = false;

function drawOverview() {
  const { totals, questions, open, waiting, applying } = state.overview;
  byId("totals").textContent = `${counted(totals.rows, "row")} in ${counted(totals.masters, "master")}`;
  byId("progress-text").textContent = questions
    ? `${number(questions - open)} of ${number(questions)} answered`
    : "No questions";
  byId("progress-bar").value = questions ? 1 - open / questions : 1;
  byId("apply").disabled = !waiting || applying.running;
  byId("apply").classList.toggle("primary", waiting > 0 && !open);
  fill(byId("apply"), waiting ? `Apply ${counted(waiting, "decision")} ` : "Apply ", make("kbd", "P"));
  const strip = byId("applying");
  strip.hidden = !applying.running;
  if (applying.running) {
    strip.firstChild.textContent = `Applying: ${DOING[applying.stage] ?? applying.stage}… ${applying.seconds} s. You can go on answering.`;
    strip.lastChild.value = applying.share;
  } else if (wasApplying && applying.error) {
    tell(`Not applied; the decisions are still stored. ${applying.error}`, true);
  } else if (wasApplying) {
    tell(`Applied: ${counted(totals.masters, "master")}, and ${counted(open, "question")} left.`);
  }
  wasApplying = applying.running;
}

/** Other tabs and commands write to the store too. The question on the screen stays, unless it is gone. */
async function watch() {
  if (!document.hidden && !isBusy()) {
    try {
      await ask("overview");
      if (!isBusy() && state.overview.revision !== state.queue?.overview.revision) await act(() => show());
    } catch (error) {
      tell(error.message, true);
    }
  }
  setTimeout(watch, state.overview?.applying.running ? 400 : 1500);
}

changes.addEventListener("overview", drawOverview);
changes.addEventListener("columns", drawFilters);
changes.addEventListener("queue", () => (drawList(), drawQuestion(actions)));
addEventListener("resize", () => state.queue && drawQuestion(actions));
act(() => show()).then(() => setTimeout(watch, 1500));
