// Builds DOM elements. Text only ever becomes text nodes, so a name cannot become markup.

const SVG = "http://www.w3.org/2000/svg";

/** Builds an element: h("button.primary", {onclick}, "Play"). `vars` sets CSS variables; false and null are skipped. */
export const h = (tag, ...parts) => build((name) => document.createElement(name), tag, parts);
export const svg = (tag, ...parts) => build((name) => document.createElementNS(SVG, name), tag, parts);

function build(create, tag, parts) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  const { vars = {}, class: more, ...attributes } = parts[0]?.constructor === Object ? parts.shift() : {};
  element.classList.add(...classes, ...[more].flat().filter(Boolean));
  for (const [key, value] of Object.entries(vars)) element.style.setProperty(`--${key}`, value);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("aria-") && value != null) element.setAttribute(key, value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...nodes(parts));
  return element;
}

const nodes = (parts) => parts.flat(Infinity).filter((part) => part !== false && part != null);

/** Replaces an element's content. Focus stays on the control with the same `data-key`, or goes to the first. */
export function fill(element, ...parts) {
  const hadFocus = element.contains(document.activeElement);
  const key = document.activeElement?.dataset?.key;
  element.replaceChildren(...nodes(parts));
  if (!hadFocus) return element;
  const controls = [...element.querySelectorAll(":is(button, a[href], input, select, summary):not(:disabled)")];
  const next = controls.find((each) => key && each.dataset.key === key) ?? controls[0] ?? element;
  if (next === element) element.tabIndex = -1;
  next.focus({ preventScroll: true });
  return element;
}

const sheets = new Map();

/** Loads css/NAME.css once. Await it at the top of the module that needs it. */
export function style(name) {
  const load = (done) => {
    document.head.append(h("link", { rel: "stylesheet", href: `/static/css/${name}.css`, onload: done, onerror: done }));
  };
  if (!sheets.has(name)) sheets.set(name, new Promise(load));
  return sheets.get(name);
}
