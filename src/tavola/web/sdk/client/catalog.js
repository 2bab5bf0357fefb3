// Texts in one language, by their English.

/** @typedef {Record<string, unknown>} Values What stands for each `{name}`. It stays as it is. */
/** @typedef {string | Record<string, string>} Message A plural has a text for each category. */

const PLACEHOLDER = /\{\{|\}\}|\{(\w+)(:\w*)?\}/g;
const FILLED_IN = "server\x04";

/**
 * @param {readonly string[]} preferred
 * @param {string[]} offered
 */
export function bestLanguage(preferred, offered) {
  const base = (/** @type {string} */ tag) => tag.split("-")[0].toLowerCase();
  for (const tag of preferred) {
    const found =
      offered.find((each) => each.toLowerCase() === tag.toLowerCase()) ??
      offered.toSorted().find((each) => base(each) === base(tag));
    if (found) return found;
  }
  return "en";
}

/**
 * Fill each `{name}` or `{name:format}` in. A doubled brace stands for a single one.
 * @param {string} text
 * @param {(name: string, format?: string) => string} textFor
 */
export const substitute = (text, textFor) =>
  text.replace(PLACEHOLDER, (match, name, format) => (name ? textFor(name, format) : match[0]));

/** @param {string} english */
function patternOf(english) {
  const seen = new Set();
  const source = english.replace(/\{\{|\}\}|\{(\w+)\}|[^\w\s]/g, (match, name) => {
    if (!name) return `\\u${match.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return seen.has(name) ? `\\k<${name}>` : seen.add(name) && `(?<${name}>.*?)`;
  });
  return new RegExp(`^${source}$`, "s");
}

export class Catalog {
  /** @type {Map<string, Message>} */
  #messages = new Map();
  #plurals;
  #numbers;

  /** @param {string} language */
  constructor(language) {
    this.#plurals = new Intl.PluralRules(language);
    this.#numbers = new Intl.NumberFormat(language, { useGrouping: false });
  }

  /** @param {Record<string, Message>} messages */
  use(messages) {
    this.#messages = new Map(Object.entries(messages));
  }

  /**
   * Without `values`, the text keeps its placeholders.
   * @param {string} english
   * @param {Values} [values]
   */
  t = (english, values) => this.#filled(this.#find(english, 1) ?? english, values);

  /**
   * @param {string} one
   * @param {string} several
   * @param {number} count It is also the value of `{count}`.
   * @param {Values} [values]
   */
  tn = (one, several, count, values) =>
    this.#filled(this.#find(one, count) ?? (count === 1 ? one : several), { count, ...values });

  /**
   * For English that has several meanings.
   * @param {string} context
   * @param {string} english
   * @param {Values} [values]
   */
  tc = (context, english, values) =>
    this.#filled(this.#find(`${context}\x04${english}`, 1) ?? english, values);

  /**
   * The one text that has this context, whatever its English, if it is translated.
   * @param {string} context
   */
  only = (context) => {
    const key = [...this.#messages.keys()].find((each) => each.startsWith(`${context}\x04`));
    return key && this.#find(key, 1);
  };

  /**
   * Translate a sentence whose values are filled in already. The most detailed pattern wins.
   * @param {string} sentence
   * @returns {string}
   */
  recognise = (sentence) => {
    const exact = this.#find(sentence, 1);
    if (exact) return exact;
    const words = (/** @type {string} */ key) => key.replace(PLACEHOLDER, "").length;
    const keys = [...this.#messages.keys()].filter((key) => key.startsWith(FILLED_IN));
    for (const key of keys.sort((a, b) => words(b) - words(a))) {
      const match = patternOf(key.slice(FILLED_IN.length)).exec(sentence);
      if (match) return this.#filled(this.#find(key, 1) ?? sentence, match.groups ?? {});
    }
    return sentence;
  };

  /**
   * @param {string} key
   * @param {number} count
   * @returns {string | undefined}
   */
  #find(key, count) {
    const found = this.#messages.get(key);
    if (typeof found === "object") return found[this.#plurals.select(count)] ?? found.other;
    return found;
  }

  /**
   * In one pass, so that no value is ever read as a pattern.
   * @param {string} text
   * @param {Values} [values]
   */
  #filled(text, values) {
    if (!values) return text;
    return substitute(text, (name, format = "") => {
      if (!Object.hasOwn(values, name)) return `{${name}${format}}`;
      const value = values[name];
      if (typeof value === "number") return this.#numbers.format(value);
      const text = String(value);
      if (format !== ":t") return text;
      // A name within a sentence is listed with a capital, as a label has it.
      const label = text.charAt(0).toUpperCase() + text.slice(1);
      const keys = [text, `value\x04${text}`, label];
      return keys.map((key) => this.#find(key, 1)).find(Boolean) ?? this.recognise(text);
    });
  }
}
