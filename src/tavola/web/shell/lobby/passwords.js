// Adding, changing and recovering a password. Each gives a new recovery code.

import { client, post, storePlayer, whoAmI } from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { labelled } from "../../sdk/fields.js";
import { button, closeSheet, form, sheet, submitButton } from "../../sdk/widgets.js";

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
  const hint = "It is shown only now. Any earlier code no longer works.";
  sheet(
    "Your password is set",
    html("p", {}, `On any device, you sign in as ${sign_in_name}.`),
    html("p", {}, "If you forget your password, this code sets a new one. Keep it somewhere safe."),
    labelled("Recovery code", code, hint),
    button("I have kept it", closeSheet, "primary"),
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
  sheet(
    "Add a password",
    form(
      () => setPassword({ name: name.value.trim(), password: password.value }),
      labelled("Name", name),
      labelled("Password", password),
      submitButton("Keep this name"),
    ),
  );
}

export function openPasswordChange() {
  const [current, password] = [passwordInput("current-password"), passwordInput("new-password")];
  sheet(
    "Change your password",
    form(
      () => setPassword({ current_password: current.value, password: password.value }),
      labelled("Current password", current),
      labelled("New password", password, "Your other devices are signed out."),
      submitButton("Set password"),
    ),
  );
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
    storePlayer({ id, name, token });
    showRecoveryCode(account);
  };
  const hint = "You got it with your password. Without it, ask this server's operator for a link.";
  sheet(
    "Set a new password",
    form(
      recover,
      !linked && labelled("Recovery code", code, hint),
      labelled("New password", password, "Your other devices are signed out."),
      submitButton("Set password"),
    ),
  );
}
