// The page's language, and its texts in it. See docs/translation.md.

import "./storage.js";
import { bestLanguage, Catalog } from "./client/catalog.js";
import { LANG, ROOT } from "./urls.js";

/** @import { Child } from "./dom.js" */

const CHOICE_KEY = "tavola.language";

/** Those that the server has translations for. */
export const LANGUAGES = document.documentElement.dataset.languages?.split(" ") ?? ["en"];

/** From the menu, or null to follow the browser. */
export const chosenLanguage = () => localStorage.getItem(CHOICE_KEY);

const asked = [chosenLanguage(), LANG];
const preferred = [...asked.filter((each) => each !== null), ...navigator.languages];

export const language = bestLanguage(preferred, LANGUAGES);

/** For `Intl`: the language, with the browser's region if it has one for it. */
export const locale =
  navigator.languages.find((each) => each.startsWith(`${language}-`) && !each.includes("@")) ??
  language;

// A game and the frame may mean different things by one word, so each has its own catalog.
const [ours, games, both] = [1, 2, 3].map(() => new Catalog(language));
let ourMessages = {};

/** @param {string} path */
async function fetchMessages(path) {
  if (language === "en") return {};
  // English is better than no page.
  const reply = await fetch(`${ROOT}/translations/${path}.json`).catch(() => null);
  return reply?.ok ? reply.json() : {};
}

/** A module that calls `t` as it loads must be imported after this. */
export async function loadLanguage() {
  ourMessages = await fetchMessages(language);
  ours.use(ourMessages);
  both.use(ourMessages);
  document.documentElement.lang = language;
}

/** @param {string} name */
export async function loadGameTexts(name) {
  const messages = await fetchMessages(`${language}/${name}`);
  games.use(messages);
  both.use({ ...ourMessages, ...messages });
}

/** @param {string | null} choice */
export function chooseLanguage(choice) {
  if (choice) localStorage.setItem(CHOICE_KEY, choice);
  else localStorage.removeItem(CHOICE_KEY);
  location.reload();
}

export const { t, tn, tc } = ours;

/** The same three, for a game's UI and for texts that its rules wrote. */
export const game = { t: games.t, tn: games.tn, tc: games.tc, only: games.only };

/** A sentence that the server sent, such as a refusal. */
export const fromServer = both.recognise;

/** A sentence of the log, which the game or its parts wrote, with its placeholders. */
export const fromRules = both.t;

/**
 * A translated text with elements in the places of its `{names}`, as children for `html`.
 * @param {string} text From `t`, given no values.
 * @param {Record<string, Child>} values
 */
export const withElements = (text, values) =>
  text.split(/\{(\w+)\}/).flatMap((part, at) => (at % 2 ? values[part] : part));
