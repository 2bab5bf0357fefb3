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

const ours = new Catalog(language);
/** The texts of the game in hand come before ours, but never change a word of the frame. */
const games = new Catalog(language, ours);

/** @param {string} path */
async function fetchMessages(path) {
  if (language === "en") return {};
  // English is better than no page.
  const reply = await fetch(`${ROOT}/translations/${path}.json`).catch(() => null);
  return reply?.ok ? reply.json() : {};
}

/** A module that calls `t` as it loads must be imported after this. */
export async function loadLanguage() {
  ours.use(await fetchMessages(language));
  document.documentElement.lang = language;
}

/** @param {string} name */
export async function loadGameTexts(name) {
  games.use(await fetchMessages(`${language}/${name}`));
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
export const fromServer = games.recognise;

/**
 * A translated text with elements in the places of its `{names}`, as children for `html`.
 * @param {string} text From `t`, given no values.
 * @param {Record<string, Child>} values
 */
export const withElements = (text, values) =>
  text.split(/\{(\w+)\}/).flatMap((part, at) => (at % 2 ? values[part] : part));
