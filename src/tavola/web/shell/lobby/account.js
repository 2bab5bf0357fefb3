// A player's name, and the optional password that lets them play from elsewhere.

import {
  playerName,
  register,
  rename,
  signIn,
  signOut,
  storedPlayer,
  whoAmI,
} from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { labelled } from "../../sdk/fields.js";
import { button, closeSheet, form, sheet, submitButton, toast } from "../../sdk/widgets.js";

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
  const name = nameInput(playerName(), "nickname");
  const save = async () => {
    await rename(name.value.trim());
    closeSheet();
  };
  const leave = async () => {
    await signOut();
    done("You are signed out.");
  };
  const about = me?.account
    ? ["On any device, you sign in as ", html("b", {}, me.sign_in_name), "."]
    : "With a password, your tables and ratings follow you anywhere.";
  const buttons = me?.account
    ? [button("Sign out", leave)]
    : [button("Add a password", () => openRegistration(name.value)), button("Sign in", openSignIn)];
  sheet(
    me?.account ? "Your account" : "Playing as a guest",
    form(save, labelled("Your name", name), submitButton("Save")),
    html("hr"),
    html("p", { class: "muted" }, about),
    html("div", { class: "cluster" }, buttons),
  );
  name.select();
}

/** @param {string} suggestion */
function openRegistration(suggestion) {
  const [name, password] = [nameInput(suggestion, "username"), passwordInput("new-password")];
  const keep = async () => {
    await register(name.value.trim(), password.value);
    done("The name is yours. Sign in with it on any device.");
  };
  sheet(
    "Add a password",
    form(
      keep,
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
