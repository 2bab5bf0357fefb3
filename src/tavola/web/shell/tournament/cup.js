// A tournament as its page holds it: the latest news, and the way to change it.

import { get, post, remove } from "../../sdk/api.js";
import { fill, html } from "../../sdk/dom.js";
import { place } from "../../sdk/widgets.js";
import { Following } from "./following.js";

/** @import { EntryInfo, GameInfo, TournamentInfo } from "../../sdk/protocol" */

/** A changed name is no news of the tournament's, so all is fetched now and then anyway. */
const FRESH_MS = 30_000;

export class Cup {
  /** @type {Map<number, EntryInfo>} */
  entries = new Map();
  onChange = () => {};
  onTick = () => {};
  #fetchedAt = Date.now();

  /**
   * @param {TournamentInfo} info
   * @param {GameInfo} game
   */
  constructor(info, game) {
    this.info = info;
    this.game = game;
    this.path = `/api/tournaments/${info.id}`;
    /** @param {{news: number}} progress */
    const hear = async ({ news }) => {
      if (news !== this.info.news || Date.now() - this.#fetchedAt > FRESH_MS) await this.refresh();
    };
    this.following = new Following(info.id, hear, () => this.onTick());
    this.#take(info);
  }

  get own() {
    return this.entries.get(this.info.your_entry ?? -1) ?? null;
  }

  /** @param {number} entry */
  name = (entry) => this.entries.get(entry)?.name ?? "";

  /** @param {EntryInfo} entry */
  lacksPartner = (entry) => entry.members.length < this.info.side_size;

  async refresh() {
    this.#take(await get(this.path));
  }

  /**
   * @param {string} what
   * @param {object} [body]
   */
  async do(what, body) {
    await post(`${this.path}/${what}`, body);
    await this.refresh();
  }

  /** @param {number} entry */
  async remove(entry) {
    this.#take(await remove(`${this.path}/entries/${entry}`));
  }

  /** @param {TournamentInfo} info */
  #take(info) {
    if (info.news < this.info.news) return; // A slow answer has been overtaken.
    [this.info, this.#fetchedAt] = [info, Date.now()];
    this.entries = new Map(info.entries.map((entry) => [entry.id, this.#withBotsTitles(entry)]));
    document.title = `${info.name} · Tavola`; // A moderator can take the name away.
    fill(place("heading"), html("h1", {}, info.name));
    this.following.note(info);
    this.onChange();
  }

  /** @param {EntryInfo} entry */
  #withBotsTitles(entry) {
    const names = entry.members.map(({ name, server_bot }) => {
      const bot = this.game.bots.find((each) => each.name === server_bot);
      return bot ? bot.title + (name.match(/ \d+$/) ?? "") : name;
    });
    return { ...entry, name: names.join(" & ") };
  }
}
