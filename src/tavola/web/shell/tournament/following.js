// Keeping up with a tournament, and taking its players to their tables.

import { get } from "../../sdk/api.js";
import { urlOf } from "../../sdk/urls.js";
import { attempt } from "../../sdk/widgets.js";

/** @import { TournamentProgress } from "../../sdk/protocol" */

const ASK_EVERY_MS = 1500;
const TICK_MS = 500;
const VISITED_KEY = "tavola.tournament-table";

/**
 * Once for each table, so that a player can come back and look at the standings.
 * @param {string} table
 */
export const noteVisit = (table) => sessionStorage.setItem(VISITED_KEY, table);

export class Following {
  /** @type {TournamentProgress | null} */
  progress = null;
  online = true;
  #heardAt = 0;
  #timer = 0;

  /**
   * @param {string} id
   * @param {(progress: TournamentProgress) => unknown} hear
   * @param {() => void} tick For what counts down.
   */
  constructor(id, hear, tick) {
    this.path = `/api/tournaments/${id}`;
    this.hear = hear;
    setInterval(tick, TICK_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.ask());
  }

  async ask() {
    const ask = async () => {
      this.note(await get(`${this.path}/progress`));
      if (this.progress) await this.hear(this.progress);
    };
    await attempt(ask, () => {
      this.online = false;
    });
    clearTimeout(this.#timer);
    const slower = this.progress?.status === "finished" ? 10 : 1; // It can still be corrected.
    this.#timer = setTimeout(() => this.ask(), slower * ASK_EVERY_MS);
  }

  /** @param {TournamentProgress} progress */
  note(progress) {
    [this.progress, this.online, this.#heardAt] = [progress, true, Date.now()];
  }

  /**
   * The seconds that are left by now.
   * @param {"no_show_in_s" | "round_ends_in_s" | "next_round_in_s"} what
   */
  left(what) {
    const then = this.progress?.[what] ?? null;
    return then === null ? null : Math.max(0, then - (Date.now() - this.#heardAt) / 1000);
  }

  goToNewTable() {
    const [table] = this.progress?.your_tables ?? [];
    if (!table || sessionStorage.getItem(VISITED_KEY) === table) return;
    noteVisit(table);
    location.assign(urlOf(`/t/${table}`));
  }
}
