// The board of a game that has no UI: its view laid out, and its actions as controls.

import { fill, html } from "../dom.js";
import { Panes } from "../panes.js";
import { Controls } from "./controls.js";
import { Targets } from "./targets.js";
import { eventText, takesText } from "./text.js";
import { layOut } from "./view.js";

/** @import { Schema } from "../fields.js" */
/** @import { Board, GameUi, Table } from "../types" */

/**
 * @param {Record<string, Schema>} schemas Of the game's actions, by type.
 * @returns {GameUi}
 */
export function genericUi(schemas) {
  const known = { takesText: takesText(schemas) };
  return {
    mount: (root, table) => mount(root, { ...table, ...known }, schemas),
    describe: (event, table) => eventText(event, { ...table, ...known }),
  };
}

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {Record<string, Schema>} schemas
 * @returns {Board}
 */
function mount(root, table, schemas) {
  const panes = new Panes(root, () => panes.redraw(() => {}));
  const controls = new Controls(table, schemas);
  panes.tray.append(controls.element);
  panes.element.classList.add("generic");
  panes.far.tabIndex = 0; // so that the keyboard can scroll a long view
  /** @param {Node | null} content */
  const shown = (content) => content && html("div", { class: "generic-view" }, content);
  return {
    update(snapshot) {
      const targets = new Targets(snapshot.legal, table);
      const { hand, rest } = layOut(snapshot.view, table, targets);
      panes.timers.show(snapshot);
      panes.redraw(() => {
        fill(panes.far, shown(rest));
        fill(panes.mine, shown(hand));
        controls.show(targets.unplaced(), snapshot);
      });
    },
    destroy: () => panes.destroy(),
  };
}
