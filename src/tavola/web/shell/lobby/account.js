// A player's name, and the optional password that lets them play from elsewhere.

import {
  get,
  hasCode,
  playerName,
  post,
  rename,
  signIn,
  signOut,
  storedPlayer,
} from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { labelled } from "../../sdk/fields.js";
import { button, closeSheet, form, sheet, submitButton, toast } from "../../sdk/widgets.js";

/** @import { Me } from "../../sdk/protocol" */

/** @returns {Promise<Me | null>} */
export async function whoAmI() {
  if (!storedPlayer()) return null;
  return get("/api/me").catch((error) => {
    if (hasCode(error, "unauthorized")) return null;
    throw error;
  });
}

/** @param {string} autocomplete */
const passwordInput = (autocomplete) =>
  html("input", { type: "password", required: true, autocomplete });

/**
 * @param {string} value
 * @param {string} autocomplete
 */
const nameInput = (value, autocomplete) =>
  html("input", { value, required: true, autofocus: true, autocomplete });

/** @param {string} news */
function done(news) {
  closeSheet();
  toast(news);
}

export async function openAccount() {
  const me = await whoAmI();
  if (me?.account) {
    const leave = async () => {
      await signOut();
      done("You are signed out.");
    };
    const about = "You are signed in. Your tables and ratings follow you to any device.";
    sheet(me.name, html("p", {}, about), button("Sign out", leave));
    return;
  }
  const name = nameInput(playerName(), "nickname");
  const save = async () => {
    await rename(name.value.trim());
    closeSheet();
  };
  sheet(
    "Playing as a guest",
    form(save, labelled("Your name", name), submitButton("Save")),
    html("hr"),
    html("p", { class: "muted" }, "With a password, your tables and ratings follow you anywhere."),
    html(
      "div",
      { class: "cluster" },
      button("Add a password", () => openRegistration(name.value)),
      button("Sign in", openSignIn),
    ),
  );
  name.select();
}

/** @param {string} suggestion */
function openRegistration(suggestion) {
  const [name, password] = [nameInput(suggestion, "username"), passwordInput("new-password")];
  const register = async () => {
    await rename(name.value.trim());
    await post("/api/accounts", { password: password.value });
    done("The name is yours. Sign in with it on any device.");
  };
  sheet(
    "Add a password",
    form(
      register,
      labelled("Name", name),
      labelled("Password", password, "It cannot be reset, so keep it somewhere safe."),
      submitButton("Keep this name"),
    ),
  );
}

function openSignIn() {
  const [name, password] = [nameInput("", "username"), passwordInput("current-password")];
  const enter = async () => {
    await signIn(name.value.trim(), password.value);
    done(`Welcome back, ${playerName()}.`);
  };
  const warning = "Tables that you joined here as a guest will not come along.";
  sheet(
    "Sign in",
    form(
      enter,
      labelled("Name", name),
      labelled("Password", password),
      storedPlayer() && html("p", { class: "muted" }, warning),
      submitButton("Sign in"),
    ),
  );
}
