// The window on the field. Where hexes are too small for a finger, it closes in on the unit that
// is in hand, and shows the whole field again when there is none.

import { html } from "/web/dom.js";
import { t } from "/web/words.js";
import { nameOf, touches } from "./hexes.js";

/** @import { Field } from "./field.js" */
/** @import { Point } from "./hexes.js" */
/** @import { Unit } from "./types.d.ts" */

const SMALLEST_HEX_PX = 36;
const ZOOMED_HEX_PX = 46;

export class Lens {
  zoomed = false;
  /** The unit that was followed last, and its hex. A zoom by hand holds until either changes. */
  #followed = "";

  /** @param {Field} field */
  constructor(field) {
    this.field = field;
    const style = {
      "--columns": field.span,
      "--shape": field.shape,
      "--near": `${ZOOMED_HEX_PX}px`,
    };
    this.element = html("div", { class: "stage", style }, field.element);
    const onclick = () => this.#show(!this.zoomed);
    const attributes = { class: "button zoom", "aria-pressed": "false", onclick };
    this.button = html("button", attributes, t("Zoom"));
    /** @type {Point} Where the button closes in. */
    this.interest = field.points[0];
    const fit = () => {
      this.button.hidden = !this.element.classList.toggle("tiny", this.#cramped);
      if (this.zoomed) this.#show(this.#cramped);
    };
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(this.element);
  }

  get #cramped() {
    const { offsetWidth, offsetHeight } = this.element;
    return (
      Math.min(offsetWidth, offsetHeight * this.field.shape) / this.field.span < SMALLEST_HEX_PX
    );
  }

  /** @param {Unit | undefined} unit */
  follow(unit) {
    const key = unit ? `${unit.id} ${nameOf(unit)}` : "";
    if (key === this.#followed) return;
    this.#followed = key;
    if (this.#cramped) this.#show(unit !== undefined);
  }

  /**
   * The unit that a finger meant, if it came down on a tiny empty hex beside one.
   * @param {Point} point
   * @param {Unit[]} units
   */
  meant(point, units) {
    const tiny = this.#cramped && !this.zoomed;
    return tiny ? units.find((unit) => touches(unit, point)) : undefined;
  }

  /** @param {boolean} zoomed */
  #show(zoomed) {
    const { element } = this;
    this.zoomed = element.classList.toggle("zoomed", zoomed);
    this.button.setAttribute("aria-pressed", String(zoomed));
    // `scrollIntoView` would move the page as well.
    const hex = this.field.cell(this.interest).getBoundingClientRect();
    const pane = element.getBoundingClientRect();
    element.scrollBy(
      hex.x + hex.width / 2 - (pane.x + pane.width / 2),
      hex.y + hex.height / 2 - (pane.y + pane.height / 2),
    );
  }
}
