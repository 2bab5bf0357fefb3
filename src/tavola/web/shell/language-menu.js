// Choosing another language than the browser's.

import { labelled, picker } from "../sdk/fields.js";
import { chooseLanguage, chosenLanguage, LANGUAGES, t } from "../sdk/language.js";
import { formSheet, remark } from "../sdk/widgets.js";

/** @param {string} language Named in itself, for someone who cannot read the present one. */
const ownName = (language) =>
  new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;

export function openLanguageMenu() {
  /** @type {[string | null, string][]} */
  const choices = LANGUAGES.map((language) => [language, ownName(language)]);
  const { select, read } = picker([[null, t("As in the browser")], ...choices], chosenLanguage());
  for (const [at, language] of LANGUAGES.entries()) select.options[at + 1].lang = language;
  const credit = t("The German was written by a language model. No translator has checked it.");
  const field = labelled(t("Language on this device"), select);
  formSheet(t("Language"), t("Save"), () => chooseLanguage(read()), field, remark(credit));
}
