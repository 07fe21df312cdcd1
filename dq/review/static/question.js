// The question on the screen, and the buttons that answer it.

import { comparison } from "./comparison.js";
import { byId, counted, fill, make, marked, number, rowName, score, when } from "./elements.js";
import { state } from "./session.js";

const LABEL_WIDTH = 144;
const LEAST_WIDTH = 230;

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
  const [left, top] = before?.dataset.row === String(question.row.id) ? [before.scrollLeft, before.scrollTop] : [0, 0];
  const sheet = make("div.sheet", comparison(question, actions));
  sheet.dataset.row = question.row.id;
  const sides = question.candidates.length + 1;
  const fitting = Math.min(sides, Math.max(Math.floor((byId("question").clientWidth - LABEL_WIDTH) / LEAST_WIDTH), 2));
  sheet.style.setProperty("--share", sides / fitting);
  fill(
    byId("question"),
    heading(question),
    banner(question, actions),
    fitting < sides && shortlist(question, actions),
    sheet,
  );
  if (fitting === sides && !top) return;
  const width = (sheet.clientWidth - LABEL_WIDTH) / fitting;
  const first = Math.min(Math.max(Math.round(left / width), state.chosen - fitting + 2), state.chosen);
  sheet.scrollTo(first * width, top);
}

/** When the candidates do not all fit side by side, each still gets a line. */
function shortlist({ candidates }, actions) {
  const lines = candidates.map(({ marks, title, reasons, score: merit }, at) =>
    make(
      at === state.chosen ? "li.chosen" : "li",
      { onclick: () => actions.choose(at), title },
      make("kbd", String((at + 1) % 10)),
      make(
        "span",
        state.columns.titles
          .filter((name) => marks[name]?.length)
          .map((name, place) => [place > 0 && " · ", marked(marks[name])]),
      ),
      make(
        reasons.some((reason) => reason.veto) ? "span.veto" : "span.quiet",
        reasons.some((reason) => reason.veto) && "✕ ",
        score(merit),
      ),
    ),
  );
  const list = make("ol.shortlist", lines);
  list.style.setProperty("--lines", Math.ceil(lines.length / 2));
  return list;
}

function finished() {
  const { open, waiting } = state.overview;
  const next = waiting
    ? `Apply puts ${counted(waiting, "stored decision")} into the tables.`
    : "The tables are up to date.";
  return open
    ? make(
        "div.finished",
        make("h2", "Nothing open under these filters"),
        make("p.quiet", `Change them to see the other ${number(open)}.`),
      )
    : make("div.finished", make("h2", "The queue is clear"), make("p.quiet", next));
}

function heading({ candidates }) {
  const legend = [
    make("mark.differs", "differs"),
    make("mark.reworded", "only reworded"),
    make("span.bad", "conflicts"),
  ];
  const title =
    candidates.length > 1 ? `Is this row one of these ${candidates.length} candidates?` : "Are these the same?";
  return make("div.heading", make("h2", title), make("span.legend", legend));
}

function banner({ answer, rows, masters }, actions) {
  if (answer) {
    const verdict = answer.accepted ? `Accepted ${rowName(answer.accepted)}` : "Kept as new";
    return make(
      "p.banner.good",
      make("b", verdict),
      `, by ${answer.by}, ${when(answer.at)}. `,
      make("kbd", "U"),
      " undoes it.",
    );
  }
  if (rows === 1) return null;
  const why = masters > 1 ? "say the same, but too little to tell whether they are one thing" : "are in this group";
  const link = make("button.link", { onclick: actions.g }, "See them");
  return make("p.banner", make("b", counted(rows, "row")), ` ${why}. One answer covers them all. `, link);
}
