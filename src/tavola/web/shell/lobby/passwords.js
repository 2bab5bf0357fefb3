// Adding, changing and recovering a password. Each gives a new recovery code.

import { client, post, whoAmI } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { labelled } from "../../sdk/fields.js";
import { t } from "../../sdk/language.js";
import { button, closeSheet, formSheet, sheet } from "../../sdk/widgets.js";

/** @param {string} autocomplete */
export const passwordInput = (autocomplete) =>
  html("input", { type: "password", required: true, autocomplete });

/**
 * @param {string} value
 * @param {string} autocomplete
 */
export const nameInput = (value, autocomplete) =>
  html("input", { value, required: true, autofocus: true, autocomplete });

/** @param {{sign_in_name: string | null, recovery_code: string}} account */
function showRecoveryCode({ sign_in_name, recovery_code }) {
  const code = html("input", { readonly: true, value: recovery_code, class: "recovery-code" });
  code.addEventListener("focus", () => code.select());
  const hint = t("It is shown only now. Any earlier code no longer works.");
  sheet(
    t("Your password is set"),
    html("p", {}, t("On any device, you sign in as {name}.", { name: sign_in_name })),
    html(
      "p",
      {},
      t("If you forget your password, this code sets a new one. Keep it somewhere safe."),
    ),
    labelled(t("Recovery code"), code, hint),
    button(t("I have kept it"), closeSheet, "primary"),
  );
}

/** @param {object} request */
async function setPassword(request) {
  showRecoveryCode(await post("/api/accounts", request));
  await whoAmI();
}

/** @param {string} suggestion */
export function openRegistration(suggestion) {
  const [name, password] = [nameInput(suggestion, "username"), passwordInput("new-password")];
  const submit = () => setPassword({ name: name.value.trim(), password: password.value });
  const fields = [labelled(t("Name"), name), labelled(t("Password"), password)];
  formSheet(t("Add a password"), t("Keep this name"), submit, fields);
}

/** @param {HTMLElement} input */
const newPasswordField = (input) =>
  labelled(t("New password"), input, t("Your other devices are signed out."));

export function openPasswordChange() {
  const [current, password] = [passwordInput("current-password"), passwordInput("new-password")];
  const submit = () => setPassword({ current_password: current.value, password: password.value });
  const fields = [labelled(t("Current password"), current), newPasswordField(password)];
  formSheet(t("Change your password"), t("Set password"), submit, fields);
}

/** @param {string} [linked] The code in a moderator's link. */
export function openRecovery(linked) {
  const code = html("input", { required: true, autofocus: true, autocomplete: "off" });
  const password = passwordInput("new-password");
  const recover = async () => {
    const request = { code: linked ?? code.value, password: password.value };
    // Sent as nobody, or a wrong code would sign the present player out.
    const answer = await client.request("POST", "/api/recovery", request, null);
    const { id, name, token, ...account } = answer;
    client.player = { id, name, token };
    showRecoveryCode(account);
  };
  const hint = t(
    "You got it with your password. Without it, ask this server's operator for a link.",
  );
  const fields = [!linked && labelled(t("Recovery code"), code, hint), newPasswordField(password)];
  formSheet(t("Set a new password"), t("Set password"), recover, fields);
}
