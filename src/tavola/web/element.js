// <tavola-table>: our table, framed in someone else's page. See docs/embedding.md.

import { Tavola } from "./client.js";
import { Catalog } from "./sdk/client/catalog.js";

/** @import { Credentials } from "./sdk/protocol.js" */

const STYLE = `:host { display: block; height: min(100svh, 50rem) }
  :host([hidden]) { display: none }
  iframe { display: block; width: 100%; height: 100%; border: 0 }`;

/**
 * The server's texts in the first of these languages that it has.
 * @param {string} server
 * @param {string[]} preferred
 */
async function catalogFor(server, preferred) {
  const catalog = new Catalog("en");
  for (const language of new Set(preferred.map((tag) => tag.split("-")[0]))) {
    if (language === "en") break;
    const reply = await fetch(`${server}/translations/${language}.json`).catch(() => null);
    if (!reply?.ok) continue;
    catalog.use(await reply.json());
    break;
  }
  return catalog;
}

export class TavolaTable extends HTMLElement {
  static observedAttributes = ["server", "table", "jwt", "lang"];

  #root = this.attachShadow({ mode: "open" });
  #loaded = new AbortController();
  /** @type {Credentials | null} */
  #player = null;
  /** A signed token soon expires, so each is exchanged once. */
  #session = { jwt: "", player: /** @type {Promise<Credentials> | null} */ (null) };

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    this.#root.adoptedStyleSheets = [sheet];
    // A page may have set it before this module loaded.
    this.#player = Object.getOwnPropertyDescriptor(this, "player")?.value ?? null;
    Reflect.deleteProperty(this, "player");
  }

  /** A client's `player`, in place of the attribute `jwt`. */
  get player() {
    return this.#player;
  }

  set player(player) {
    if (player?.token !== this.#player?.token) this.#reload();
    this.#player = player;
  }

  connectedCallback() {
    this.#reload();
  }

  disconnectedCallback() {
    this.#loaded.abort();
    this.#root.replaceChildren();
  }

  /**
   * @param {string} _name
   * @param {string | null} before
   * @param {string | null} now
   */
  attributeChangedCallback(_name, before, now) {
    if (before !== now) this.#reload();
  }

  /** Several changes in a row load the frame once. */
  #reload() {
    this.disconnectedCallback();
    this.#loaded = new AbortController();
    const { signal } = this.#loaded;
    queueMicrotask(() => signal.aborted || this.#load(signal));
  }

  /** @param {AbortSignal} signal */
  async #load(signal) {
    const table = this.getAttribute("table");
    if (!table || !this.isConnected) return;
    const tavola = new Tavola(this.getAttribute("server") ?? new URL("..", import.meta.url).href);
    const { t, recognise } = await catalogFor(
      tavola.url,
      [this.lang || [], navigator.languages].flat(),
    );
    let player = this.#player;
    try {
      player ??= await this.#signIn(tavola);
    } catch (error) {
      if (signal.aborted) return;
      this.#session.jwt = "";
      this.#root.replaceChildren(recognise(/** @type {Error} */ (error).message));
      this.#announce("error", error);
      return;
    }
    if (signal.aborted) return;
    const query = new URLSearchParams({ embed: "element", ...(this.lang && { lang: this.lang }) });
    const frame = Object.assign(document.createElement("iframe"), {
      src: `${tavola.url}/t/${encodeURIComponent(table)}?${query}`,
      title: this.title || t("Game table"),
      allow: "clipboard-write",
    });
    // Each page that loads in the frame asks who plays: a replay and a rematch do too.
    /** @param {MessageEvent} message */
    const greet = ({ source, origin, data, ports: [port] }) => {
      const isOurs = source === frame.contentWindow && origin === new URL(tavola.url).origin;
      if (!isOurs || data !== "tavola:ready") return;
      port.onmessage = ({ data }) => this.#announce(data.type, data.detail);
      port.postMessage(player);
    };
    addEventListener("message", greet, { signal });
    this.#root.replaceChildren(frame);
  }

  /** @param {Tavola} tavola */
  #signIn(tavola) {
    const jwt = this.getAttribute("jwt") ?? "";
    if (jwt !== this.#session.jwt) {
      this.#session = { jwt, player: jwt ? tavola.signIn({ jwt }) : null };
    }
    return this.#session.player;
  }

  /**
   * @param {string} type
   * @param {unknown} detail
   */
  #announce(type, detail) {
    this.dispatchEvent(new CustomEvent(`tavola-${type}`, { detail, bubbles: true }));
  }
}

if (!customElements.get("tavola-table")) customElements.define("tavola-table", TavolaTable);
