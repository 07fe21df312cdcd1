// The filters, and the list of questions that they leave.

import { byId, counted, fill, make, number, rowName, score } from "./elements.js";
import { act, remember, show, state } from "./session.js";

const form = byId("filters");
const STATES = { accepted: "✓ accepted", kept: "✓ kept as new" };

export function drawFilters() {
  const { columns, view } = state;
  for (const facet of ["category", "source"]) {
    const choices = [...columns[facet]];
    if (view[facet] != null && !choices.some(([value]) => value === view[facet])) choices.push([view[facet], 0]);
    const options = choices.map(
      ([value, count]) => new Option(`${value || "(none)"} (${number(count)})`, JSON.stringify(value)),
    );
    fill(form[facet], new Option("All", "null"), options);
    form[facet].value = JSON.stringify(view[facet] ?? null);
  }
  fill(
    form.order,
    columns.orders.map(([value, label]) => new Option(label, value)),
  );
  form.order.value = view.order;
  form.least.value = view.least || "";
  form.most.value = view.most < 1 ? view.most : "";
  drawDirection();
}

function drawDirection() {
  const button = byId("direction");
  button.textContent = state.view.descending ? "↓" : "↑";
  button.title = button.ariaLabel = state.view.descending ? "Highest first" : "Lowest first";
}

export function drawList() {
  const { lines, first, at, open } = state.queue;
  const items = lines.map((line, offset) => {
    const onclick = () => act(() => show({ at: first + offset, seek: "here" }));
    return make(
      `li.${line.state}`,
      { onclick, ariaCurrent: first + offset === at, title: line.title },
      make("span", line.title),
      make("span.number", line.value ?? score(line.score)),
      make("span.quiet", rowName(line.id)),
      make("span.number.quiet", STATES[line.state] ?? (line.rows > 1 && counted(line.rows, "row"))),
    );
  });
  fill(byId("lines"), items);
  const current = items[at - first];
  if (current) byId("lines").scrollTop = current.offsetTop - items[0].offsetTop - byId("lines").clientHeight / 3;
  byId("counted").textContent = `${number(open)} open`;
  byId("accept-all").disabled = !open;
}

function filter(descending = state.view.descending) {
  const bound = (input, otherwise) => (input.value === "" ? otherwise : Math.min(Math.max(Number(input.value), 0), 1));
  state.view = {
    category: JSON.parse(form.category.value),
    source: JSON.parse(form.source.value),
    least: bound(form.least, 0),
    most: bound(form.most, 1),
    order: form.order.value,
    descending,
  };
  remember();
  drawDirection();
  act(() => show({ at: 0, seek: "open" }));
}

// After a choice by mouse the keys go back to answering; someone who came by keyboard leaves with Esc or Enter.
let byPointer = false;
form.onpointerdown = () => (byPointer = true);
form.onkeydown = () => (byPointer = false);
form.onchange = (event) => {
  filter();
  if (byPointer) event.target.blur();
};
form.onsubmit = (event) => event.preventDefault();
byId("direction").onclick = () => filter(!state.view.descending);
