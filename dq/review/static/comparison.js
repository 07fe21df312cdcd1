// The row beside its candidates, field by field.

import { counted, make, marked, picture, rowName, score } from "./elements.js";
import { state } from "./session.js";

const UNITS = {
  mm: "mm",
  ohm: "Ω",
  f: "F",
  h: "H",
  v: "V",
  w: "W",
  pct: "%",
  hp: "hp",
  rpm: "rpm",
  hz: "Hz",
  deg: "°",
};
const LONG_TEXT = 100;
const FEW_FIELDS = 4;

export function comparison(question, actions) {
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
  const field = (name) => {
    const isLong = sides.some((side) => side.values[name]?.length > LONG_TEXT);
    return line(`${compared.includes(name) ? "compared" : ""}.${isLong ? "long" : ""}`, name, (side, other) =>
      valueCell(name, side, other),
    );
  };
  const explained = candidates.some((candidate) => remarks(candidate).length);
  const objected = candidates.some(({ reasons }) => reasons.some((reason) => reason.veto));
  const why = explained && line("why", "reasons", (side) => make("td", side.reasons && make("ul", remarks(side))));
  const filled = (name) => sides.some((side) => side.values[name] !== null);
  const attributes = [...new Set(sides.flatMap((side) => Object.keys(side.attributes)))];
  const conflicting = (name) => candidates.some((candidate) => conflicts(name, candidate));
  const varies = (name) => sides.some((side) => side.attributes[name] !== row.attributes[name]);
  attributes.sort((one, other) => conflicting(other) - conflicting(one) || varies(other) - varies(one));
  const attribute = (name) =>
    line(varies(name) ? "attribute" : "attribute.quiet", attributeLabel(name), (side, other) =>
      attributeCell(name, side, other),
    );
  const oneCategory = sides.every((side) => side.category === row.category);
  const category = line(oneCategory ? "attribute.quiet" : "attribute", "category", (side) => make("td", side.category));
  const body = [
    compared.length > FEW_FIELDS && objected ? [why, compared.map(field)] : [compared.map(field), why],
    columns.filter((name) => !compared.includes(name) && filled(name)).map(field),
    !oneCategory && category,
    attributes.map(attribute),
    oneCategory && row.category && category,
  ];
  const head = line("", "", (side) => headCell(question, side, actions));
  return make("table.compare", make("thead", head), make("tbody", body));
}

function headCell({ row, candidates, answer }, side, actions) {
  const at = candidates.indexOf(side);
  const press = (action) => (event) => (event.stopPropagation(), action());
  const accept = { disabled: Boolean(answer), onclick: press(() => actions.accept(at)) };
  const top =
    side === row
      ? [make("strong", "This row"), make("button.small", { onclick: actions.e }, "Edit", make("kbd", "E"))]
      : [
          make("strong", { title: `A match needs ${score(state.columns.threshold)}` }, score(side.score)),
          make("button.small", accept, "Accept", make("kbd", String((at + 1) % 10))),
        ];
  const group = side.size > 1 && [
    " · ",
    make("button.link", { onclick: press(() => actions.group(side.id)) }, counted(side.size, "row")),
  ];
  return make(
    "th",
    make("div", top),
    make("div.quiet", rowName(side.id), group, side.edited && [" ", make("span.tag.warning", "edited")]),
  );
}

function valueCell(name, side, candidate) {
  const measures = side.reasons
    ?.filter((reason) => reason.field === name)
    .map(measure)
    .filter(Boolean);
  const merit = measures?.length > 0 && make("span.merit", measures.join("; "));
  if (state.columns.images.includes(name)) {
    const image = side.values[name] !== null && picture(side.id, name, state.overview.operation);
    return make("td", make("div.picture", image, side.values[name]), merit);
  }
  const pieces = (side === candidate ? candidate.marks : candidate.row_marks)[name];
  return make("td", pieces ? marked(pieces) : side.values[name], merit);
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

/** How alike a field is, and what that adds to the score or takes from it. */
function measure({ similarity, contribution }) {
  const weight = Math.abs(contribution) >= 0.005 && `${contribution > 0 ? "+" : "−"}${score(Math.abs(contribution))}`;
  return [similarity !== null && `${Math.round(100 * similarity)}% alike`, weight].filter(Boolean).join(", ");
}

/** The reasons that are more than a column's measure. */
function remarks({ reasons }) {
  return reasons.flatMap((reason) => {
    const { field, value, candidate_value: theirs, veto } = reason;
    if (state.columns.columns.includes(field) && !veto?.startsWith("conflicting")) {
      return veto ? make("li.veto", `✕ ${state.columns.compared.length > 1 ? `${field}: ` : ""}${veto}`) : [];
    }
    const stated =
      value && theirs
        ? `${value} against ${theirs}`
        : value
          ? `only the row has ${value}`
          : theirs && `only this has ${theirs}`;
    if (veto) return make("li.veto", `✕ ${stated ? `${attributeLabel(field)}: ${stated}` : veto}`);
    return make(
      "li",
      make("span.quiet", `${attributeLabel(field)}: `),
      [stated, measure(reason)].filter(Boolean).join(", "),
    );
  });
}
