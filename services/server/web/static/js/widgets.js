// Small parts that several pages use.

import { h } from "./dom.js";

const TOAST_MS = 6000;

export function toast(text) {
  const shown = h("div", text);
  document.getElementById("toasts").append(shown);
  setTimeout(() => shown.remove(), TOAST_MS);
}

/** A toast that stays until it is removed. `show` takes a job's progress. A job of one part has a bar with no value. */
export function progressToast(label) {
  const [words, bar] = [h("span"), h("progress", { "aria-label": label })];
  const shown = h("div.row", words, bar);
  document.getElementById("toasts").append(shown);
  const show = ({ status, done, total }) => {
    const text = status === "queued" ? `${label}: waiting for the server…` : `${label}…`;
    if (words.textContent !== text) words.textContent = text; // A screen reader reads out each change.
    if (total > 1) Object.assign(bar, { max: total, value: done });
  };
  return { show, remove: () => shown.remove() };
}

/** Wraps an event handler so that its calls never overlap, and its errors are shown. */
export function attempt(action) {
  let busy = false;
  return async (event) => {
    event?.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await action(event);
    } catch (error) {
      if (error.name !== "AbortError") toast(error.message);
    } finally {
      busy = false;
    }
  };
}

export const button = (label, action, attributes = {}) =>
  h("button", { type: "button", "data-key": label, onclick: attempt(action), ...attributes }, label);

export const field = (label, control) => h("label.field", h("span", label), control);

/** Builds a select. `choices` are values, or [value, label] pairs. */
export function select(name, choices, chosen, attributes = {}) {
  const pairs = choices.map((choice) => (Array.isArray(choice) ? choice : [choice, choice]));
  const options = pairs.map(([value, label]) => h("option", { value, selected: `${value}` === `${chosen}` }, label));
  return h("select", { name, "data-key": name, ...attributes }, options);
}

/** Builds a form. `submit` is given the fields' values by name. */
export const form = (submit, ...parts) =>
  h("form.stack", { onsubmit: attempt((event) => submit(Object.fromEntries(new FormData(event.target)))) }, parts);

/** A modal form. Resolves to true once `submit` has succeeded, and to false if it is cancelled. `refusal` may be null. */
export function ask(title, verb, parts, submit = () => {}, refusal = "Cancel") {
  return new Promise((resolve) => {
    const problem = h("p.notice.bad", { role: "alert" });
    const send = async (values) => {
      try {
        await submit(values);
        dialog.close("done");
      } catch (error) {
        problem.textContent = error.message;
        buttons.scrollIntoView({ block: "nearest" });
      }
    };
    const buttons = h("div.row", h("button.primary", verb), refusal && button(refusal, () => dialog.close()));
    const dialog = h("dialog", { "aria-label": title }, form(send, h("h2", title), parts, problem, buttons));
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "done");
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}

/** A modal notice, which leaves nothing to decide. */
export const inform = (title, ...parts) => ask(title, "Close", parts, undefined, null);

export const panel = (title, ...parts) => h("section.panel.stack.tight", title && h("h2", title), parts);

/** Shows a link to share. Plain HTTP has no clipboard, so there the text is selected for the user to copy. */
export function shareable(label, url) {
  const text = h("input", { readonly: true, value: url, onfocus: ({ target }) => target.select() });
  const copy = async ({ target }) => {
    target.parentElement.querySelector("input").focus();
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    toast(navigator.clipboard || document.execCommand("copy") ? "Copied." : "Selected: copy it from there.");
  };
  return h("div.row.fields", field(label, text), button("Copy", copy));
}

export function save(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

export function clockText(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}
