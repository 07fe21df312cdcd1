// The dialogs: a group, an edit, a search, a preview and the history.

import { byId, counted, fill, make, marked, number, picture, rowName, score, small, table, when } from "./elements.js";
import { act, ask, decide, show, state, tell } from "./session.js";

const panel = byId("panel");
const DID = { accept: "Accepted", keep: "Kept as new", split: "Split off", merge: "Merged", edit: "Edited" };

function open(title, ...content) {
  byId("panel-title").textContent = title;
  byId("panel-notice").textContent = "";
  fill(byId("panel-body"), content);
  if (!panel.open) panel.showModal();
  (panel.querySelector("[autofocus]") ?? panel.querySelector("#panel-body button") ?? panel).focus();
}

const button = (label, action) => small(label, () => act(action));

// Up and down go from line to line, and left and right along a line's buttons.
panel.addEventListener("keydown", ({ key, target }) => {
  const line = target.closest("tr");
  const lines = [...panel.querySelectorAll("tbody tr:has(button)")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (target.matches("textarea")) return;
  if (step) (lines[lines.indexOf(line) + step]?.querySelector("button") ?? byId("query"))?.focus();
  else if (line) ({ ArrowRight: target.nextElementSibling, ArrowLeft: target.previousElementSibling })[key]?.focus();
});

export function openHelp() {
  open("Keys", byId("help").content.cloneNode(true));
}

export async function openGroup(row, copies = false, first = 0) {
  const group = await ask("group", { row, copies, first });
  const { columns, images } = state.columns;
  const again = (from = first) => openGroup(row, copies, from);
  const split = async (member) => {
    await decide("split", { row: member.id });
    await show();
    await again();
    tell(`Stored: ${rowName(member.id)} is split off.`);
  };
  const lines = group.rows.map((member) =>
    make(
      "tr",
      make("td.tight", rowName(member.id)),
      columns.map((name) =>
        make("td", images.includes(name) ? picture(member.id, name, state.overview.operation) : member.values[name]),
      ),
      make(
        "td.tight.quiet",
        member.matched_by ? `${member.matched_by} ${score(member.score)}` : member.size > 1 ? "parent" : "alone",
      ),
      make(
        "td.buttons",
        member.edited && make("span.tag.warning", "edited"),
        member.waiting && make("span.tag.warning", DID[member.waiting].toLowerCase()),
        button("Edit", () => openEdit(member, again)),
        member.size > 1 && member.waiting !== "split" && button("Split off", () => split(member)),
      ),
    ),
  );
  const last = first + group.rows.length;
  const pages = [
    first > 0 && button("Previous", () => again(first - group.page)),
    last < group.total && button("Next", () => again(last)),
  ];
  open(
    `${copies ? "This question" : `Master ${group.rows[0].master_id}`}: ${counted(group.total, "row")}`,
    table(["row", ...columns, "matched", ""], lines),
    group.total > group.page &&
      make(
        "div.spread",
        make("span.quiet", `Rows ${number(first + 1)} to ${number(last)}`),
        make("span.buttons", pages),
      ),
  );
}

export function openEdit(row, back = () => panel.close()) {
  const { editable } = state.columns;
  const inputs = editable.map((name, at) =>
    make("textarea", { rows: 1, value: row.values[name] ?? "", autofocus: !at }),
  );
  const shownAs = inputs.map((input) => input.value); // a textarea changes line ends, which is no edit
  const save = async () => {
    const changed = editable
      .map((name, at) => [name, inputs[at].value])
      .filter(([, value], at) => value !== shownAs[at]);
    if (!changed.length) return back();
    const seen = Object.fromEntries(changed.map(([name]) => [name, row.values[name]]));
    await decide("edit", { row: row.id, values: Object.fromEntries(changed), seen });
    await show();
    await back();
    tell(`Stored: ${rowName(row.id)} is edited. Apply matches it again.`);
  };
  const onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("textarea")) return;
    event.preventDefault();
    act(save);
  };
  const fields = editable.map((name, at) => make("label", make("span.quiet", name), inputs[at]));
  const submit = make("button.primary", { onclick: () => act(save) }, "Save ", make("kbd", "Enter"));
  open(`Edit ${rowName(row.id)}`, make("div.fields", { onkeydown }, fields, make("p", submit)));
  inputs[0]?.setSelectionRange(shownAs[0].length, shownAs[0].length);
}

export function openSearch(accept) {
  const question = state.queue.question?.answer ? null : state.queue.question;
  const input = make("input", {
    id: "query",
    autocomplete: "off",
    autofocus: true,
    maxLength: 1000,
    placeholder: "Words, a row's id or a master id",
  });
  const results = make("div");
  const line = (master) =>
    make(
      "tr",
      make("td", master.title),
      make("td.tight.quiet", rowName(master.id)),
      make("td.quiet", master.category),
      make("td", number(master.size)),
      make(
        "td.buttons",
        button("Open", () => openGroup(master.id)),
        question &&
          question.row.master_id !== master.master_id &&
          button("Accept", () => (panel.close(), accept(question, master))),
      ),
    );
  const search = async (query) => {
    if (query !== input.value) return;
    const { total, masters } = await ask("search", { query });
    const count = counted(total, "master") + (total > masters.length ? `; these are the best ${masters.length}` : "");
    fill(
      results,
      query.trim() && make("p.quiet", count),
      total > 0 && table(["master", "parent row", "category", "rows", ""], masters.map(line)),
    );
  };
  input.oninput = () => act(search.bind(null, input.value));
  open(
    "Search the masters",
    question && make("p.quiet", "Accept answers the question on ", make("b", question.row.title), "."),
    input,
    results,
  );
}

export async function openPreview(doubtful_too = false) {
  const { view } = state;
  const { questions, held, pairs, seal } = await ask("preview", { view, doubtful_too });
  const accept = async () => {
    await decide("accept-all", { view, doubtful_too, seal });
    panel.close();
    await show({ at: 0, seek: "open" });
    tell(`Stored: accepted ${counted(questions, "question")}. One undo takes them all back.`);
  };
  const include = make("input", {
    type: "checkbox",
    checked: doubtful_too,
    onchange: () => act(() => openPreview(!doubtful_too)),
  });
  const submit = make(
    "button.primary",
    { disabled: !questions, onclick: () => act(accept) },
    `Accept ${number(questions)}`,
  );
  const lines = pairs.map((pair) =>
    make(
      "tr",
      make("td.verbatim", marked(pair.row)),
      make("td.verbatim", marked(pair.candidate)),
      make("td", score(pair.score)),
    ),
  );
  open(
    `Accept the first candidate of ${counted(questions, "question")}?`,
    held.length > 0 &&
      make(
        "div.quiet",
        held.map(([reason, count]) => make("div", `${number(count)} left in the queue: ${reason}.`)),
      ),
    make(
      "div.spread",
      make("label", { hidden: !held.length && !doubtful_too }, include, " Accept the doubtful ones too"),
      submit,
    ),
    questions > 0 && [
      make("h3", questions > pairs.length ? `The ${pairs.length} weakest` : "Weakest first"),
      table(["row", "first candidate", "score"], lines),
    ],
  );
  panel.scrollTop = 0;
}

export async function openHistory() {
  const { decisions, operations } = await ask("history");
  const undo = async ({ decision }) => {
    await decide("undo", { decision });
    await show();
    await openHistory();
    tell("Stored: undone.");
  };
  const detail = ({ other, before }) =>
    other
      ? `→ ${other.title}`
      : before &&
        Object.entries(before)
          .map(([name, value]) => `${name} was “${value ?? ""}”`)
          .join("; ");
  const decided = decisions.map((made) =>
    make(
      "tr",
      make("td.tight", DID[made.kind] ?? made.kind),
      make(
        "td",
        made.row.title,
        made.rows > 1 && make("span.quiet", ` and ${number(made.rows - 1)} more`),
        make("div.quiet", detail(made)),
      ),
      make("td.tight.quiet", `${made.by}, ${when(made.at)}`),
      make("td", make(`span.tag.${{ applied: "good", waiting: "warning" }[made.state] ?? ""}`, made.state)),
      make("td.buttons", made.state !== "undone" && button("Undo", () => undo(made))),
    ),
  );
  const done = operations.map((line) =>
    make(
      "tr",
      make("td", line.operation),
      make("td.tight", line.kind),
      make("td", line.counts),
      make("td.tight.quiet", `${line.by}, ${when(line.started_at)}`),
      make("td", line.outcome),
      make("td", line.seconds),
    ),
  );
  open(
    "History",
    make("h3", "Latest decisions"),
    decided.length ? table(["what", "row", "who and when", "state", ""], decided) : make("p.quiet", "None yet."),
    make("h3", "Operations"),
    table(["no.", "what", "counts", "who and when", "outcome", "seconds"], done),
  );
}
