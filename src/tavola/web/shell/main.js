// Chooses the page by its address. Moving between lobby, table and replay loads the page anew.

import { ApiError, hasCode } from "../sdk/api.js";
import { ROOT } from "../sdk/urls.js";
import { deadEnd } from "./layout.js";

async function openPage() {
  const [, id, replay] =
    location.pathname.slice(ROOT.length).match(/^\/t\/([^/]+)(\/replay)?/) ?? [];
  if (!id) return (await import("./lobby/page.js")).openLobby();
  try {
    if (replay) await (await import("./table/replay.js")).openReplay(id);
    else await (await import("./table/page.js")).openTable(id);
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
    deadEnd("No such table", "The link may be incomplete, or the table has been cleared away.");
  }
}

// A page that comes back from the browser's cache has lost its socket and missed moves.
addEventListener("pageshow", (event) => event.persisted && location.reload());

openPage().catch((error) => {
  deadEnd("That did not work", error.message);
  if (!(error instanceof ApiError)) throw error;
});
