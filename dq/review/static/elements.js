// Building the page. Text only ever becomes text nodes, never markup.

export const byId = (id) => document.getElementById(id);

const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** make("td.quiet", { title: "Why" }, "some text", anotherElement) */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  if (children[0]?.constructor === Object) Object.assign(element, children.shift());
  element.append(...shown(children));
  return element;
}

export const fill = (element, ...children) => element.replaceChildren(...shown(children));
export const number = (value) => value.toLocaleString("en");
export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const score = (value) => value?.toFixed(2);
export const rowName = ([source, id]) => `${source} · ${id}`;
export const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
export const marked = (pieces) => pieces.map(([text, mark]) => (mark ? make(`mark.${mark}`, text) : text));
export const small = (label, onclick) => make("button.small", { type: "button", onclick }, label);

export function table(headings, rows) {
  const head = make(
    "tr",
    headings.map((heading) => make("th", heading)),
  );
  return make("div.scrolls", make("table", make("thead", head), make("tbody", rows)));
}

export function picture([source, id], column, operation) {
  const image = make("img", { alt: column, src: `image?${new URLSearchParams({ source, id, column, operation })}` });
  image.onerror = () => image.replaceWith(make("span.quiet", "no image"));
  return image;
}
