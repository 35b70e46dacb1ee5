// After a move the next button may appear under the finger, where the second half of a double tap would press it.

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 40;

let latest = null;
addEventListener("click", (event) => (latest = event), { capture: true });

/** Ignores a repeat of the latest click: one that comes soon, at the same place or by the same key. */
export function ignoreSecondTap() {
  const first = latest;
  const guard = new AbortController();
  const listen = (type, handler) => addEventListener(type, handler, { capture: true, signal: guard.signal });
  const isNear = ({ clientX, clientY }) => Math.hypot(clientX - first.clientX, clientY - first.clientY) < FINGER_PX;
  const isByKey = ({ detail }) => detail === 0;
  listen("click", (event) => {
    if (isByKey(first) ? !isByKey(event) : !isNear(event)) return;
    event.preventDefault();
    event.stopPropagation();
  });
  listen("pointermove", (event) => isNear(event) || guard.abort());
  listen("keydown", ({ key }) => key === "Enter" || key === " " || guard.abort());
  setTimeout(() => guard.abort(), DOUBLE_TAP_MS);
}

// A key that is held down is one press.
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.target.matches("button") && event.preventDefault());
