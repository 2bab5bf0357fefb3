// Redrawing by changing only what differs, so that focus, a press and a transition all survive.

/**
 * Make `parent`'s children look like `wanted`. Children are matched by `data-key`, or else in order.
 * Listeners are not carried over, so listen on an ancestor. An element with `data-patch="keep"`
 * stays as it is, and one with `data-patch="replace"` is always swapped for the new one.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
export function patch(parent, wanted) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const child of parent.childNodes) {
    spare.set(identity(child), [...(spare.get(identity(child)) ?? []), child]);
  }
  const children = wanted.map((node) => updated(spare.get(identity(node))?.shift(), node));
  arrange(parent, children);
}

/**
 * Make these nodes the children of `parent`, without touching those that are in place.
 * @param {Element} parent
 * @param {Node[]} children
 */
export function arrange(parent, children) {
  const kept = new Set(children);
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  for (const [at, child] of children.entries()) {
    if (parent.childNodes[at] !== child) parent.insertBefore(child, parent.childNodes[at] ?? null);
  }
}

/** @param {Node} node */
const identity = (node) =>
  node instanceof Element ? `${node.tagName} ${node.getAttribute("data-key")}` : "";

/**
 * @param {Node | undefined} old
 * @param {Node} fresh
 */
function updated(old, fresh) {
  if (!(old instanceof HTMLElement || old instanceof SVGElement)) {
    return old?.isEqualNode(fresh) ? old : fresh;
  }
  const like = /** @type {HTMLElement} */ (fresh);
  if (like.dataset.patch) return like.dataset.patch === "keep" ? old : like;
  if (old.isEqualNode(like) && !like.querySelector("[data-patch]")) return old;
  for (const name of old.getAttributeNames()) {
    if (!like.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of like.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The page's policy forbids setting the attribute.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  patch(old, [...like.childNodes]);
  return old;
}
