// This tab's state, and its line to the server.

import { byId } from "./elements.js";

function remembered(name, otherwise) {
  return JSON.parse(sessionStorage.getItem(location.pathname + name)) ?? otherwise;
}

export const state = {
  view: remembered("view", { order: "score", descending: true }),
  made: remembered("made", []), // this tab's decisions, so that undo never takes back another tab's
  overview: null,
  columns: null,
  queue: null,
  chosen: 0,
};

export const changes = new EventTarget();

export function remember() {
  sessionStorage.setItem(location.pathname + "view", JSON.stringify(state.view));
  sessionStorage.setItem(location.pathname + "made", JSON.stringify(state.made.slice(-500)));
}

export function tell(text, failed = false) {
  const notice = byId(byId("panel").open ? "panel-notice" : "notice");
  notice.textContent = text;
  notice.classList.toggle("failed", failed);
}

export async function ask(name, body = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${name}`, request).catch(() => {
    throw new Error("The server does not answer. Confirmed decisions are stored. Start dq review again.");
  });
  const isJson = response.headers.get("Content-Type") === "application/json";
  const reply = isJson ? await response.json() : { error: await response.text() };
  if (!response.ok) throw new Error(reply.error);
  state.overview = reply.overview;
  changes.dispatchEvent(new Event("overview"));
  return reply;
}

export async function show(place = { at: state.queue?.at ?? 0, seek: state.queue?.question ? "here" : "open" }) {
  const queue = await ask("queue", { view: state.view, ...place });
  if (state.columns?.overview.operation !== queue.overview.operation) {
    const renumbered = state.columns && !place.row;
    state.columns = await ask("columns");
    changes.dispatchEvent(new Event("columns"));
    if (renumbered) return show({ at: 0, seek: "open", row: stillOpen() });
  }
  if (String(queue.question?.row.id) !== String(state.queue?.question?.row.id)) state.chosen = 0;
  state.queue = queue;
  state.chosen = Math.min(state.chosen, (queue.question?.candidates.length ?? 1) - 1);
  changes.dispatchEvent(new Event("queue"));
}

function stillOpen() {
  const question = state.queue?.question;
  return question && !question.answer ? question.row.id : null;
}

/** Resolves once the decision is in Delta. If it is refused, the page shows how things now stand. */
export async function decide(name, body) {
  try {
    const { decision } = await ask(name, { operation: state.queue.overview.operation, ...body });
    if (name === "undo") state.made = state.made.filter((made) => made.decision !== body.decision);
    else state.made.push({ decision, row: body.row });
    remember();
  } catch (error) {
    await show().catch(() => {});
    throw error;
  }
}

let running = Promise.resolve();
let pending = 0;

export const isBusy = () => pending > 0;

/** One action at a time, in the order asked for, with any failure shown. */
export function act(action) {
  document.body.ariaBusy = ++pending > 0;
  running = running
    .then(action)
    .catch((error) => tell(error.message, true))
    .finally(() => (document.body.ariaBusy = --pending > 0));
  return running;
}
