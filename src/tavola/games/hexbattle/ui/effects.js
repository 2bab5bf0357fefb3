// Animations. The field already shows the new position, so any of them can be cut short.

import { animate, fill, svg } from "/web/dom.js";
import { shake } from "/web/motion.js";
import { seatColor } from "/web/pieces.js";
import { burst } from "./art.js";
import { placed, token } from "./field.js";
import { at, centre, through } from "./hexes.js";

/** @import { Field } from "./field.js" */
/** @import { Attacked, GameEvent, Moved } from "./types.d.ts" */

const LUNGE_MS = 300;
const IMPACT_MS = LUNGE_MS * 0.4;

/** @param {Moved} event */
const pathOf = (event) => event.path.map(([x, y]) => ({ x, y }));

/** @param {Field} field @param {GameEvent} event */
export async function play(field, event) {
  if (event.type === "moved") await walk(field, event);
  if (event.type === "attacked") await strike(field, event);
}

/**
 * Leave the latest turn on the ground, for whoever looked away or sees no animations.
 * @param {Field} field
 * @param {GameEvent[]} events
 */
export function showTrail(field, events) {
  const marks = events.flatMap((event) => {
    if (event.type === "moved") {
      const path = pathOf(event);
      const steps = svg("polyline", { points: through(path) });
      const start = placed(path[0], "", svg("circle", { r: 11 }));
      return svg("g", { stroke: seatColor(event.unit.seat) }, steps, start);
    }
    return event.type === "attacked" ? placed(event.target, "struck", burst()) : [];
  });
  fill(field.trail, marks);
}

/** @param {Field} field @param {Moved} event */
async function walk(field, event) {
  const walker = field.tokens.get(event.unit.id);
  const pose = walker?.querySelector(".pose");
  if (!walker || !pose) return;
  const steps = event.path.length - 1;
  const duration = 160 + 70 * steps;
  const places = pathOf(event).map((point) => ({ transform: at(point) }));
  animate(pose, [{}, { translate: "0 -10px" }, {}], {
    duration: duration / steps,
    iterations: steps,
  });
  await animate(walker, places, { duration, easing: "ease-in-out" });
}

/** @param {Field} field @param {Attacked} event */
async function strike(field, { unit, target, damage }) {
  const [from, to] = [centre(unit), centre(target)];
  const lunge = { translate: `${(to.x - from.x) / 2}px ${(to.y - from.y) / 2}px`, offset: 0.4 };
  const attacker = field.tokens.get(unit.id);
  const lunging =
    attacker && animate(attacker, [lunge], { duration: LUNGE_MS, easing: "ease-in-out" });

  const [flash, number] = [burst(), svg("text", { class: "loss" }, `−${damage}`)];
  const fallen = target.hp ? null : token(target);
  const scene = svg("g", {}, fallen, placed(target, "impact", flash, number));
  field.effects.append(scene);
  const later = { delay: IMPACT_MS, easing: "ease-out" };
  const flare = { opacity: 1, scale: 0.4 };
  animate(flash, [flare, { opacity: 1, scale: 1.1 }, { scale: 1.3 }], { ...later, duration: 320 });
  const rise = [{ opacity: 1 }, { opacity: 1, translate: "0 -42px" }, { translate: "0 -52px" }];
  animate(number, rise, { ...later, duration: 1100 }).then(() => scene.remove());

  await lunging;
  await shake(field.tokens.get(target.id));
  if (fallen) {
    const fade = [
      { opacity: 1, offset: 0.4 },
      { opacity: 0, translate: "0 16px" },
    ];
    await animate(fallen, fade, { ...later, duration: 520 });
    fallen.remove();
  }
}
