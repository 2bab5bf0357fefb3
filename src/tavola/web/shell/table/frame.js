// What a live table and a replay share: the board with its seats, log and rules around it.

import { allGames, get } from "../../sdk/api.js";
import { gameOf, loadUi, withBotsTitles } from "../../sdk/board.js";
import { fill, html } from "../../sdk/dom.js";
import { valueText, visibleProperties } from "../../sdk/fields.js";
import { fromServer, t, withElements } from "../../sdk/language.js";
import { button, place, remark, sheet, tag } from "../../sdk/widgets.js";
import { clockText, named } from "../../sdk/words.js";
import { toolLabel } from "../layout.js";
import { Feed } from "./feed.js";
import { Seats } from "./seats.js";

/** @import { GameInfo, TableInfo } from "../../sdk/protocol" */
/** @import { GameUi, RulesSection } from "../../sdk/types" */

export class Frame {
  #info;
  board = html("div", { id: "board" });
  prompt = html("p", { id: "prompt", role: "status" });
  seats = new Seats();
  bar = html("div", { class: "bar" }, this.prompt, this.seats.runningClock);
  /** Presence draws its marks in here, over the board. */
  surface = html("div", { class: "surface" }, this.board);
  play = html("div", { class: "play" }, this.bar, this.surface);
  log = new Feed("log", "moves", t("Moves"));
  talk = html("div", { class: "talk panel" }, this.log.element);
  side = html("div", { class: "side" }, this.seats.element, this.talk);
  element = html("div", { id: "table" }, this.play, this.side);
  /** Told of the rules' dialog as it opens. @type {(dialog: HTMLDialogElement) => void} */
  onRules = () => {};

  /** @param {string} id */
  static async load(id) {
    /** @type {[TableInfo, GameInfo[]]} */
    const [info, games] = await Promise.all([get(`/api/tables/${id}`), allGames()]);
    const game = gameOf(info, games);
    return new Frame(info, game, await loadUi(game));
  }

  /**
   * @param {TableInfo} info
   * @param {GameInfo} game
   * @param {GameUi} ui
   */
  constructor(info, game, ui) {
    this.#info = withBotsTitles(info, game);
    this.game = game;
    this.ui = ui;
    this.path = `/api/tables/${info.id}`;
  }

  get info() {
    return this.#info;
  }

  set info(info) {
    this.#info = withBotsTitles(info, this.game);
  }

  /** @param {number} seat */
  name = (seat) => this.info.seats[seat]?.name ?? t("Seat {number}", { number: seat + 1 });

  /**
   * Put the frame on the page.
   * @param {string} title
   * @param {...HTMLElement} tools For the masthead, after the rules.
   */
  show(title, ...tools) {
    document.title = `${title} · Tavola`;
    const rules = button(toolLabel("book", t("Rules")), () => this.#showRules(), "quiet");
    fill(place("heading"), html("h1", {}, title), this.seats.speech);
    fill(place("tools"), rules, tools);
    fill(place("page"), this.element);
    const { tournament } = this.info;
    if (tournament) import("../tournament/strip.js").then((it) => it.showStrip(this, tournament));
  }

  /**
   * Tell tests and styles what the board has drawn.
   * @param {{seq: number, status: string, seat: number | null}} drawn
   */
  mark({ seq, status, seat }) {
    Object.assign(this.element.dataset, { seq, status, seat: seat ?? "" });
  }

  /** How this table differs from any other of its game, in a few words each. */
  terms() {
    const { options, clock, rated, presence } = this.info;
    const chosen = visibleProperties(this.game.options)
      .filter(({ key }) => options[key] !== null && options[key] !== undefined)
      .map(
        ({ key, schema }) => `${schema.title ?? named(key)}: ${valueText(schema, options[key])}`,
      );
    const terms = [
      rated ? t("Rated") : t("Unrated"),
      this.info.public ? t("Public") : t("Private"),
      clock && clockText(clock),
      !presence && t("No emotes or pointing"),
      ...chosen,
    ].map((term) => term && tag(term));
    return html("div", { class: "cluster terms" }, terms);
  }

  /** What players of a table that is open to old clients should know. */
  legacyNotes() {
    const { notice, join_code: code } = this.info;
    const joining = t("Old clients join with the code {code}");
    return [
      code && html("p", {}, withElements(joining, { code: html("code", {}, code) })),
      notice && remark(fromServer(notice)),
    ].map((note) => note || null);
  }

  #showRules() {
    const rules = this.ui.rules?.(this.info.options) ?? [];
    /** @type {RulesSection[]} */
    const parts = Array.isArray(rules)
      ? rules
      : Object.entries(rules).map(([heading, text]) => ({ heading, text }));
    /**
     * @param {string} heading
     * @param {...(Element | undefined)} body
     */
    const section = (heading, ...body) => html("section", {}, html("h3", {}, heading), body);
    const dialog = sheet(
      this.game.title,
      this.game.about && remark(this.game.about),
      parts.map(({ heading, text, picture }) => section(heading, html("p", {}, text), picture)),
      section(t("This table"), this.terms()),
      this.legacyNotes(),
    );
    this.onRules(dialog);
  }
}
