// A tap does what it was aimed at, once, or nothing.

/** Nobody sees a control, aims at it and hits it in less time than this. */
const AIMING_MS = 320;
/** A control may rise or swell by this much under the pointer, and still be where it was. */
const SLACK_PX = 12;
const CONTROLS = "button, [data-piece], [role=button]";

/**
 * What a control is known by from one redraw to the next.
 * @param {Element} control
 */
export const nameOf = (control) =>
  control.getAttribute("data-key") ??
  control.getAttribute("data-piece") ??
  control.ariaLabel ??
  control.textContent;

/**
 * Drop a click on a control that has only just come under the pointer, or has only just been
 * clicked, or while `root` is `aria-busy`. Only the last holds for the keyboard.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal Ends the guard.
 * @returns {() => void} To be called just before the controls may change.
 */
export function guardTaps(root, signal) {
  /** @type {{until: number, places: {name: string | null, box: DOMRect}[]}[]} */
  let recent = [];
  let last = { name: /** @type {string | null} */ (null), at: -Infinity };

  const remember = () => {
    const until = performance.now();
    const places = [...root.querySelectorAll(CONTROLS)].map((control) => ({
      name: nameOf(control),
      box: control.getBoundingClientRect(),
    }));
    recent = [...recent.filter((layout) => until - layout.until < AIMING_MS), { until, places }];
  };

  /** @param {MouseEvent} click @param {Element} control */
  const isHasty = ({ x, y, timeStamp: at }, control) => {
    const name = nameOf(control);
    /** @param {DOMRect} box */
    const covers = ({ left, right, top, bottom }) =>
      Math.max(left - x, x - right, top - y, y - bottom) <= SLACK_PX;
    const moved = recent.some(
      ({ until, places }) =>
        at - until < AIMING_MS && !places.some((place) => place.name === name && covers(place.box)),
    );
    const again = name === last.name && at - last.at < AIMING_MS;
    last = { name, at };
    return moved || (again && !control.hasAttribute("data-repeats"));
  };

  /** @param {MouseEvent} click */
  const screen = (click) => {
    const control = /** @type {Element} */ (click.target).closest(CONTROLS);
    if (control && (root.ariaBusy === "true" || (click.detail && isHasty(click, control)))) {
      click.preventDefault();
      click.stopImmediatePropagation();
    } else if (click.detail) remember();
  };
  /** @param {KeyboardEvent} event */
  const once = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  root.addEventListener("click", screen, { capture: true, signal });
  root.addEventListener("keydown", once, { signal });
  return remember;
}
