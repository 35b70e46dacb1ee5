// Builds DOM elements. Text only ever becomes text nodes, so a name cannot become markup.

const SVG = "http://www.w3.org/2000/svg";
// Each element's tag and event handlers, for `patch`.
const built = new WeakMap();

/** Builds an element: h("button.primary", {onclick}, "Play"). `vars` sets CSS variables; false and null are skipped. */
export const h = (tag, ...parts) => build((name) => document.createElement(name), tag, parts);
export const svg = (tag, ...parts) => build((name) => document.createElementNS(SVG, name), tag, parts);

function build(create, tag, parts) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  const { vars = {}, class: more, ...attributes } = parts[0]?.constructor === Object ? parts.shift() : {};
  element.classList.add(...classes, ...[more].flat().filter(Boolean));
  for (const [key, value] of Object.entries(vars)) element.style.setProperty(`--${key}`, value);
  const handlers = [];
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) handlers.push([key.slice(2), value]);
    else if (key.startsWith("aria-") && value != null) element.setAttribute(key, value);
    else if (value !== false && value != null) element.setAttribute(key, value === true ? "" : value);
  }
  for (const handler of handlers) element.addEventListener(...handler);
  built.set(element, { tag, handlers });
  element.append(...nodes(parts));
  return element;
}

const nodes = (parts) => parts.flat(Infinity).filter((part) => part !== false && part != null);

/** Replaces an element's content. Focus stays on the control with the same `data-key`, or goes to the first. */
export const fill = (element, ...parts) => keepingFocus(element, () => element.replaceChildren(...nodes(parts)));

/**
 * Like `fill`, for content that changes while it is in use. An element with the same tag and `data-key` as before stays
 * in place, and so a click that has begun, the focus, a selection and an open fold all survive. It only takes over the
 * new element's attributes and handlers, so a handler must find elements through its event.
 */
export const patch = (element, ...parts) => keepingFocus(element, () => patchChildren(element, [...h("div", parts).childNodes]));

const identityOf = (node) => (built.has(node) ? `${built.get(node).tag} ${node.dataset.key}` : node.nodeName);

function patchChildren(parent, wanted) {
  const unused = [...parent.childNodes];
  const children = wanted.map((node) => {
    const at = unused.findIndex((old) => identityOf(old) === identityOf(node));
    return at < 0 ? node : patchNode(unused.splice(at, 1)[0], node);
  });
  for (const old of unused) old.remove();
  for (const [at, child] of children.entries()) {
    if (parent.childNodes[at] !== child) parent.insertBefore(child, parent.childNodes[at] ?? null);
  }
}

function patchNode(old, node) {
  if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  if (!built.has(old)) return old;
  for (const name of old.getAttributeNames()) if (!node.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of node.attributes) {
    if (name === "style") old.style.cssText = value; // The page's security policy forbids setting the attribute.
    else if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const handler of built.get(old).handlers) old.removeEventListener(...handler);
  for (const handler of built.get(node).handlers) old.addEventListener(...handler);
  built.set(old, built.get(node));
  patchChildren(old, [...node.childNodes]);
  return old;
}

function keepingFocus(element, change) {
  const focused = document.activeElement;
  const hadFocus = element.contains(focused);
  change();
  if (hadFocus) focusIn(element, focused);
  return element;
}

/** Focuses the control `wanted`, or else the one with its `data-key`, or else the element's first. */
export function focusIn(element, wanted = null) {
  const controls = [...element.querySelectorAll(":is(button, a[href], input, select, summary):not(:disabled)")];
  const key = wanted?.dataset.key;
  const next = controls.find((each) => each === wanted) ?? controls.find((each) => key && each.dataset.key === key) ?? controls[0] ?? element;
  if (next === element && !element.hasAttribute("tabindex")) element.tabIndex = -1;
  next.focus({ preventScroll: true });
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
