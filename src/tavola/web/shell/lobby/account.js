// A player's name, signing in and out, and what is stored about them.

import {
  client,
  deleteAccount,
  get,
  playerName,
  rename,
  serverInfo,
  signOut,
  whoAmI,
} from "../../sdk/api.js";
import { html } from "../../sdk/dom.js";
import { labelled } from "../../sdk/fields.js";
import { t } from "../../sdk/language.js";
import { EMBED } from "../../sdk/urls.js";
import {
  attempt,
  button,
  closeSheet,
  form,
  formSheet,
  remark,
  row,
  sheet,
  submitButton,
  toast,
  yesOrNo,
} from "../../sdk/widgets.js";
import {
  nameInput,
  openPasswordChange,
  openRecovery,
  openRegistration,
  passwordInput,
} from "./passwords.js";

/** @import { Me } from "../../sdk/protocol" */

/** @param {string} news */
function done(news) {
  closeSheet();
  toast(news);
}

async function leave() {
  await signOut();
  done(t("You are signed out."));
}

export async function openAccount() {
  const [me, { guests }] = await Promise.all([whoAmI(), serverInfo()]);
  const data = me && [
    html("hr"),
    row(
      button(t("Download my data"), download, "small"),
      button(t("Delete my account"), () => openDeletion(me), "small"),
    ),
  ];
  if (me?.from_site) {
    const about = remark(
      t("You play as {name}. Your name and sign-in come from the site.", { name: me.name }),
    );
    return sheet(t("Your account"), about, row(button(t("Sign out"), leave)), data);
  }
  if (!guests)
    return sheet(t("Not signed in"), remark(t("To play here, sign in on the site first.")));
  const name = nameInput(playerName(), "nickname");
  const save = async () => {
    await rename(name.value.trim());
    closeSheet();
  };
  const register = () => openRegistration(name.value);
  sheet(
    me?.account ? t("Your account") : t("Playing as a guest"),
    form(save, labelled(t("Your name"), name), submitButton(t("Save"))),
    html("hr"),
    me?.account
      ? [
          remark(t("On any device, you sign in as {name}.", { name: me.sign_in_name })),
          row(button(t("Change password"), openPasswordChange), button(t("Sign out"), leave)),
        ]
      : [
          remark(t("With a password, your tables and ratings follow you anywhere.")),
          row(button(t("Add a password"), register), button(t("Sign in"), openSignIn)),
        ],
    data,
  );
  name.select();
}

/** A button for a table's page. It shows only where someone could have an account to go to. */
export function signInButton(label = t("Sign in")) {
  const element = button(label, openSignIn, "quiet");
  element.hidden = true;
  const update = async () => {
    const [me, { guests }] = await Promise.all([whoAmI(), serverInfo()]);
    element.hidden = EMBED !== null || !guests || Boolean(me?.account || me?.from_site);
  };
  attempt(update, () => {});
  return element;
}

function openSignIn() {
  const [name, password] = [nameInput("", "username"), passwordInput("current-password")];
  const enter = async () => {
    await client.signIn({ name: name.value.trim(), password: password.value });
    done(t("Welcome back, {name}.", { name: playerName() }));
  };
  sheet(
    t("Sign in"),
    form(
      enter,
      labelled(t("Name"), name),
      labelled(t("Password"), password),
      client.player && remark(t("Tables that you joined here as a guest will not come along.")),
      submitButton(t("Sign in")),
    ),
    button(t("I forgot my password"), () => openRecovery(), "quiet small"),
  );
}

async function download() {
  const text = JSON.stringify(await get("/api/me/data"), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href, download: "tavola-data.json" }).click();
}

/** @param {Me} me */
function openDeletion(me) {
  const password = passwordInput("current-password");
  const erase = async () => {
    await deleteAccount(password.value);
    done(t("Your account is deleted."));
  };
  formSheet(
    t("Delete your account?"),
    yesOrNo(t("Delete for good"), t("Keep my account")),
    erase,
    html("p", {}, t("Your name, chat and ratings go for good, and you resign your games.")),
    remark(t("Your opponents keep their records, with your moves but without your name.")),
    me.account && labelled(t("Password"), password),
  );
}
