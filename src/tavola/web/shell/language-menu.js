// Choosing another language than the browser's.

import { html } from "../sdk/dom.js";
import { labelled, picker } from "../sdk/fields.js";
import { chooseLanguage, chosenLanguage, LANGUAGES, t } from "../sdk/language.js";
import { form, sheet, submitButton } from "../sdk/widgets.js";

/** @param {string} language Named in itself, for someone who cannot read the present one. */
const ownName = (language) =>
  new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;

export function openLanguageMenu() {
  /** @type {[string | null, string][]} */
  const choices = LANGUAGES.map((language) => [language, ownName(language)]);
  const { select, read } = picker([[null, t("As in the browser")], ...choices], chosenLanguage());
  for (const [at, language] of LANGUAGES.entries()) select.options[at + 1].lang = language;
  const credit = t("The German was written by a language model. No translator has checked it.");
  sheet(
    t("Language"),
    form(
      () => chooseLanguage(read()),
      labelled(t("Language on this device"), select),
      html("p", { class: "muted" }, credit),
      submitButton(t("Save")),
    ),
  );
}
