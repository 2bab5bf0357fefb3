// A tournament's page. With `#screen` in its address it is for a projector.

import { allGames, get } from "../../sdk/api.js";
import { gameOf, loadStyle } from "../../sdk/board.js";
import { fill, html } from "../../sdk/dom.js";
import { icon } from "../../sdk/icons.js";
import { keepingFocus } from "../../sdk/keys.js";
import { language, t } from "../../sdk/language.js";
import { urlOf } from "../../sdk/urls.js";
import { attempt, button, choice, place, row, setText, sheet, tag } from "../../sdk/widgets.js";
import { duration } from "../../sdk/words.js";
import { openLanguageMenu } from "../language-menu.js";
import { toolLabel } from "../layout.js";
import { openAccount } from "../lobby/account.js";
import { waysToShareAddress } from "../table/sharing.js";
import { Cup } from "./cup.js";
import { OwnPart, withdraw } from "./entering.js";
import { callOff, openBots, organiserButtons, takesEntries } from "./organising.js";
import { bracket, corrections, roundTables } from "./pairings.js";
import { headline, showScreen } from "./screen.js";
import { entryList, standingsTable } from "./standings.js";
import { countdownText, roundName, scoringText, termsText } from "./words.js";

/** @import { Child } from "../../sdk/dom.js" */

/** @param {string} id */
export async function openTournament(id) {
  const style = loadStyle(urlOf("/web/shell/css/tournament.css"), true);
  const [info, games] = await Promise.all([get(`/api/tournaments/${id}`), allGames(), style]);
  const game =
    games.find(({ name }) => name === info.game) ??
    gameOf({ game: info.game, version: 0, seats: [] }, games);
  const cup = new Cup(info, game);
  addEventListener("hashchange", () => location.reload());
  addEventListener("tavola:player", () => attempt(() => cup.refresh()));
  if (location.hash === "#screen") await showScreen(cup);
  else await new TournamentPage(cup).show();
  cup.onChange();
  cup.onTick();
  cup.following.ask();
}

/**
 * @param {string} name
 * @param {string} heading
 * @param {...Child} content
 */
const part = (name, heading, ...content) =>
  html("section", { class: "stack", "data-part": name }, html("h2", {}, heading), ...content);

class TournamentPage {
  #head = html("header", { class: "cup-head" });
  #countdown = html("p", { class: "cup-countdown", role: "timer" });
  #own = html("section", { class: "cup-card panel" });
  #organiser = html("section", { class: "cup-card panel" });
  #tabs = html("div", { class: "cup-tabs" });
  #body = html("div", { class: "cup-body" });
  /** @type {HTMLElement[]} */
  #sharing = [];
  /** The round that was chosen, or null for the latest. @type {number | null} */
  #round = null;
  /** The one part that a narrow screen shows. */
  #tab = "standings";

  /** @param {Cup} cup */
  constructor(cup) {
    this.cup = cup;
    this.ownPart = new OwnPart(cup);
    cup.onChange = () => this.#draw();
    cup.onTick = () => this.#tick();
  }

  async show() {
    this.#sharing = await this.#waysToShare();
    fill(
      place("tools"),
      html("a", { class: "button quiet", href: "#screen" }, toolLabel("screen", t("Big screen"))),
      button(toolLabel("menu", t("Tournament")), () => this.#openMenu(), "quiet"),
    );
    const cards = html("div", { class: "cup-cards" }, this.#organiser, this.#own);
    fill(place("page"), html("div", { class: "cup" }, this.#head, cards, this.#tabs, this.#body));
  }

  #waysToShare() {
    const { info, path } = this.cup;
    const label = t("Link to this tournament");
    return waysToShareAddress(`/tournaments/${info.id}`, `${path}/qr.svg`, label);
  }

  #tick() {
    const { following } = this.cup;
    setText(this.#countdown, following.online ? countdownText(following) : t("Reconnecting…"));
    following.goToNewTable();
  }

  #draw() {
    const { cup } = this;
    const { info } = cup;
    const tags = [cup.game.title, ...termsText(info.terms)];
    fill(
      this.#head,
      html("h2", {}, info.status === "finished" && !info.called_off && icon("cup"), headline(cup)),
      this.#countdown,
      row(tags.map((text) => tag(text))),
    );
    update(this.#own, this.ownPart.content());
    update(this.#organiser, this.#organiserPart());
    const left = this.#body.querySelector(".bracket")?.scrollLeft ?? 0;
    update(this.#body, this.#parts());
    this.#body.querySelector(".bracket")?.scrollTo(left, 0);
    this.#drawTabs();
    this.#tick();
  }

  #organiserPart() {
    const { cup } = this;
    const { yours, status } = cup.info;
    if (!yours || status === "finished") return [];
    const buttons = organiserButtons(cup).filter(Boolean);
    const late = [...cup.entries.values()].filter((entry) => entry.state === "applied");
    if (!buttons.length && !late.length) return [];
    return [
      html("h2", {}, t("You organise it")),
      ...(status === "waiting" ? this.#sharing : []),
      late.length > 0 && entryList(cup, late, true),
      row(...buttons),
    ];
  }

  #parts() {
    const { cup } = this;
    const { info } = cup;
    const manages = info.yours && info.status !== "finished";
    const time = duration(info.terms.no_show_s);
    const noShow = t("Whoever is not at their table within {time} forfeits.", { time });
    const rules = html("p", { class: "muted cup-note" }, scoringText(info.terms), " ", noShow);
    if (!info.rounds.length) {
      return [
        part("entries", t("Entries"), entryList(cup, [...cup.entries.values()], manages), rules),
      ];
    }
    const shown = this.#round ?? info.rounds.length - 1;
    const pager = info.rounds.map((_, index) => {
      const choose = () => {
        this.#round = index === info.rounds.length - 1 ? null : index;
        this.#draw();
      };
      const element = button(String(index + 1), choose, "small");
      element.title = roundName(info, index);
      element.ariaPressed = String(index === shown);
      return element;
    });
    return [
      info.seeds.length > 0 && part("bracket", t("Bracket"), bracket(cup)),
      part("standings", t("Standings"), standingsTable(cup, manages), rules),
      part(
        "rounds",
        roundName(info, shown),
        pager.length > 1 && row(pager),
        roundTables(cup, shown, info.yours),
      ),
      info.corrections.length > 0 &&
        part("corrections", t("Corrected by the organiser"), corrections(cup)),
    ];
  }

  #drawTabs() {
    const { rounds, seeds } = this.cup.info;
    const tabs = [
      ["standings", t("Standings")],
      ["rounds", t("Tables")],
      ...(seeds.length ? [["bracket", t("Bracket")]] : []),
    ].map(([name, label]) => {
      const element = button(label, () => {
        this.#tab = name;
        this.#drawTabs();
      });
      element.ariaPressed = String(name === this.#tab);
      return element;
    });
    this.#body.dataset.tab = this.#tab;
    update(this.#tabs, rounds.length ? tabs : []);
  }

  #openMenu() {
    const { cup } = this;
    const { info, own } = cup;
    const isOpen = info.status !== "finished";
    const share = async () => sheet(t("Share this tournament"), await this.#waysToShare());
    /** @param {string} name */
    const download = (name) => {
      const href = urlOf(`${cup.path}/${name}.csv?lang=${language}`);
      html("a", { href, download: `${info.name} ${name}.csv` }).click();
    };
    sheet(
      t("Organised by {name}", { name: info.organiser }),
      choice("link", t("Share"), t("Anyone with the link can enter or watch."), share),
      choice("download", t("Standings as CSV"), t("For a spreadsheet."), () =>
        download("standings"),
      ),
      choice("download", t("Results as CSV"), t("Every game of every round."), () =>
        download("results"),
      ),
      choice("globe", t("Language"), t("Read the page in another language."), openLanguageMenu),
      choice("person", t("Account"), t("Change your name, or sign in."), openAccount),
      isOpen &&
        (own?.state === "in" || own?.state === "applied") &&
        choice("flag", t("Withdraw from the tournament"), t("Play no more rounds."), () =>
          withdraw(cup, own),
        ),
      info.yours &&
        takesEntries(cup) &&
        choice("bot", t("Add bots"), t("They play from the next round."), () => openBots(cup)),
      isOpen &&
        info.yours &&
        choice("stop", t("Call off the tournament"), t("End it for everyone."), () => callOff(cup)),
    );
  }
}

/**
 * An element with nothing in it is hidden. One that is being typed in is left alone.
 * @param {HTMLElement} element
 * @param {Child[]} content
 */
function update(element, content) {
  const focused = document.activeElement;
  const stays = content.some((each) => each instanceof Element && each.contains(focused));
  if (!(stays && focused instanceof HTMLInputElement && !focused.readOnly)) {
    keepingFocus(element, () => fill(element, ...content));
  }
  element.hidden = !content.length;
}
