// Chooses the page by its address. Moving between lobby, table and replay loads the page anew.

import { ApiError, client, hasCode } from "../sdk/api.js";
import { fromServer, loadLanguage, t } from "../sdk/language.js";
import { EMBED, ROOT } from "../sdk/urls.js";
import { place } from "../sdk/widgets.js";
import { connectToParent } from "./embedding.js";
import { showMessagePage } from "./layout.js";

/** The operator's site may sign a player in with `#jwt=`, which must not stay in the history. */
async function signInFromAddress() {
  const hash = new URLSearchParams(location.hash.slice(1));
  const jwt = hash.get("jwt");
  if (jwt === null) return;
  hash.delete("jwt");
  history.replaceState(
    null,
    "",
    location.pathname + location.search + (hash.size ? `#${hash}` : ""),
  );
  await client.signIn({ jwt });
}

async function openPage() {
  await Promise.all([loadLanguage(), connectToParent()]);
  place("tools").ariaLabel = t("Page");
  await signInFromAddress();
  const path = location.pathname.slice(ROOT.length);
  const [, tournament] = path.match(/^\/tournaments\/([^/]+)/) ?? [];
  if (tournament) return (await import("./tournament/page.js")).openTournament(tournament);
  const [, id, replay] = path.match(/^\/t\/([^/]+)(\/replay)?/) ?? [];
  if (!id && EMBED !== null) return showMessagePage(t("You have left the table"), "");
  if (!id) return (await import("./lobby/page.js")).openLobby();
  try {
    if (replay) await (await import("./table/replay.js")).openReplay(id);
    else await (await import("./table/page.js")).openTable(id);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    showMessagePage(
      t("No such table"),
      t("The link may be incomplete, or the table has been cleared away."),
    );
  }
}

// A page that comes back from the browser's cache has lost its socket and missed moves.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A frame whose address changes in its hash alone is not loaded anew.
addEventListener("hashchange", () => /[#&]jwt=/.test(location.hash) && location.reload());

openPage().catch((error) => {
  showMessagePage(t("That did not work"), fromServer(error.message));
  if (!(error instanceof ApiError)) throw error;
});
