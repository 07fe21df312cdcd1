// The row beside its candidates.

import { byId, counted, fill, make, marked, number, picture, rowName, score, when } from "./elements.js";
import { state } from "./session.js";

const UNITS = { mm: "mm", ohm: "Ω", f: "F", h: "H", v: "V", w: "W", pct: "%", hp: "hp", rpm: "rpm", hz: "Hz", deg: "°" };

export function drawQuestion(actions) {
  const { question } = state.queue;
  const isOpen = question && !question.answer;
  for (const id of ["accept", "keep"]) byId(id).disabled = !isOpen;
  byId("skip").disabled = !question;
  const copies = question?.masters > 1 && (question.rows === 2 ? "the two" : `all ${number(question.rows)}`);
  const merging = copies && question.candidates[state.chosen].is_copy;
  byId("accept").firstChild.textContent = merging ? `Merge ${copies}` : `Accept ${question ? state.chosen + 1 : ""}`;
  byId("keep").firstChild.textContent = copies ? `Keep ${copies} apart` : "Keep as new";
  if (!question) return fill(byId("question"), finished());

  const before = document.querySelector(".sheet");
  const sheet = make("div.sheet", comparison(question, actions));
  const kept = before?.dataset.row === String(question.row.id) && [before.scrollLeft, before.scrollTop];
  sheet.dataset.row = question.row.id;
  fill(byId("question"), heading(question), banner(question, actions), sheet);
  if (kept) sheet.scrollTo(...kept);
  reveal(sheet);
}

function reveal(sheet) {
  const [own, chosen] = [".own", ".chosen"].map((side) => sheet.querySelector(side).getBoundingClientRect());
  const hidden = Math.max(chosen.right - sheet.getBoundingClientRect().left - sheet.clientWidth, 0);
  if (getComputedStyle(sheet.querySelector(".own")).position !== "sticky") return;
  sheet.scrollLeft += hidden || Math.min(chosen.left - own.right, 0);
}

function finished() {
  const { open, waiting } = state.overview;
  const next = waiting ? `Apply puts ${counted(waiting, "stored decision")} into the tables.` : "The tables are up to date.";
  return open
    ? make("div.finished", make("h2", "Nothing open under these filters"), make("p.quiet", `Change them to see the other ${number(open)}.`))
    : make("div.finished", make("h2", "The queue is clear"), make("p.quiet", next));
}

function heading({ candidates }) {
  const legend = [make("mark.differs", "differs"), make("mark.reworded", "only reworded"), make("span.bad", "conflicts")];
  const title = candidates.length > 1 ? `Is this row one of these ${candidates.length} candidates?` : "Are these the same?";
  return make("div.heading", make("h2", title), make("span.legend", legend));
}

function banner({ answer, rows, masters }, actions) {
  if (answer) {
    const verdict = answer.accepted ? `Accepted ${rowName(answer.accepted)}` : "Kept as new";
    return make("p.banner.good", make("b", verdict), `, by ${answer.by}, ${when(answer.at)}. `, make("kbd", "U"), " undoes it.");
  }
  if (rows === 1) return null;
  const why = masters > 1 ? "say the same, but too little to tell whether they are one thing" : "are in this group";
  const link = make("button.link", { onclick: actions.g }, "See them");
  return make("p.banner", make("b", counted(rows, "row")), ` ${why}. One answer covers them all. `, link);
}

function comparison(question, actions) {
  const { row, candidates } = question;
  const chosen = candidates[state.chosen];
  const line = (kind, label, cell) => {
    const cells = candidates.map((candidate, at) => {
      const element = cell(candidate, candidate);
      element.classList.toggle("chosen", at === state.chosen);
      element.onclick = () => getSelection().isCollapsed && at !== state.chosen && actions.choose(at);
      return element;
    });
    const own = cell(row, chosen);
    own.classList.add("own");
    return make(`tr.${kind}`, make("th", label), own, cells);
  };
  const { columns, compared } = state.columns;
  const sides = [row, ...candidates];
  const field = (name) => line(compared.includes(name) ? "compared" : "", name, (side, other) => valueCell(name, side, other));
  const filled = (name) => sides.some((side) => side.values[name] !== null);
  const attributes = [...new Set(sides.flatMap((side) => Object.keys(side.attributes)))];
  const conflicting = (name) => candidates.some((candidate) => conflicts(name, candidate));
  const varies = (name) => sides.some((side) => side.attributes[name] !== row.attributes[name]);
  attributes.sort((one, other) => conflicting(other) - conflicting(one) || varies(other) - varies(one));
  const attribute = (name) =>
    line(varies(name) ? "attribute" : "attribute.quiet", attributeLabel(name), (side, other) => attributeCell(name, side, other));
  const oneCategory = sides.every((side) => side.category === row.category);
  const category = line(oneCategory ? "attribute.quiet" : "attribute", "category", (side) => make("td", side.category));
  const body = [
    compared.map(field),
    line("why", "why this score", (side) => make("td", side.reasons && make("ul", side.reasons.map(reason)))),
    columns.filter((name) => !compared.includes(name) && filled(name)).map(field),
    !oneCategory && category,
    attributes.map(attribute),
    oneCategory && row.category && category,
  ];
  const head = line("", "", (side) => headCell(question, side, actions));
  const whole = make("table.compare", make("thead", head), make("tbody", body));
  whole.style.setProperty("--sides", sides.length);
  return whole;
}

function headCell({ row, candidates, answer }, side, actions) {
  const at = candidates.indexOf(side);
  const press = (action) => (event) => (event.stopPropagation(), action());
  const accept = { disabled: Boolean(answer), onclick: press(() => actions.accept(at)) };
  const top =
    side === row
      ? [make("strong", "This row"), make("button.small", { onclick: actions.e }, "Edit", make("kbd", "E"))]
      : [make("strong", { title: `A match needs ${score(state.columns.threshold)}` }, score(side.score)), make("button.small", accept, "Accept", make("kbd", String((at + 1) % 10)))];
  const group = side.size > 1 && [" · ", make("button.link", { onclick: press(() => actions.group(side.id)) }, counted(side.size, "row"))];
  return make("th", make("div", top), make("div.quiet", rowName(side.id), group, side.edited && [" ", make("span.tag.warning", "edited")]));
}

function valueCell(name, side, candidate) {
  if (state.columns.images.includes(name)) {
    return make("td", make("div.picture", side.values[name] !== null && picture(side.id, name), side.values[name]));
  }
  const pieces = (side === candidate ? candidate.marks : candidate.row_marks)[name];
  return make("td", pieces ? marked(pieces) : side.values[name]);
}

const conflicts = (name, { reasons }) =>
  reasons.some((reason) => reason.field === name && reason.veto?.startsWith("conflicting"));

function attributeCell(name, side, candidate) {
  const value = Object.hasOwn(side.attributes, name) && side.attributes[name];
  return value ? make(conflicts(name, candidate) ? "td.bad" : "td", value) : make("td.lacking", "–");
}

function attributeLabel(name) {
  const words = name.split("_");
  const unit = words.length > 1 && Object.hasOwn(UNITS, words.at(-1)) && UNITS[words.pop()];
  return words.join(" ") + (unit ? ` (${unit})` : "");
}

function reason({ field, value, candidate_value: theirs, similarity, contribution, veto }) {
  const isColumn = state.columns.columns.includes(field);
  const stated = !isColumn && (value && theirs ? `${value} against ${theirs}` : value ? `only the row has ${value}` : theirs && `only this has ${theirs}`);
  const alike = isColumn && (similarity === null ? "not compared" : `${Math.round(100 * similarity)}% alike`);
  const weight = contribution ? `, ${contribution > 0 ? "adds" : "takes off"} ${score(Math.abs(contribution))}` : "";
  const label = isColumn ? field : attributeLabel(field);
  if (veto && stated) return make("li.veto", `✕ ${label}: ${stated}`);
  const measured = (stated || alike || weight) && make("li", make("span.quiet", `${label}: `), stated || alike, weight);
  return [measured, veto && make("li.veto", `✕ ${veto}`)];
}
