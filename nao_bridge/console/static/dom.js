// Builds elements. Text only ever becomes text nodes, so markup in an utterance stays text.

export const byId = (id) => document.getElementById(id);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== undefined) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replaces an element's content. The focus stays on whatever has the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...present(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Returns a function that calls `draw` only when one of its arguments has changed. */
export function whenChanged(draw) {
  let last;
  return (...now) => {
    if (last && now.every((value, index) => value === last[index])) return;
    last = now;
    draw(...now);
  };
}

export function toast(text) {
  const box = byId("toasts");
  if ([...box.children].some((each) => each.textContent === text)) return;
  const note = html("p", {}, text);
  box.append(note);
  if (box.children.length > 3) box.firstChild.remove();
  setTimeout(() => note.remove(), 8000);
}
