import { createInterface } from "node:readline";

export const CELLS = 81;
export const HAND = 5;
export const VALUES = 100;

export const isMove = (cell, card) =>
  Number.isInteger(cell) &&
  Number.isInteger(card) &&
  cell >= 0 &&
  cell < CELLS &&
  card >= 0 &&
  card < HAND;

/** Say where the server listens. A line on stdin then collects garbage, so none counts as memory. */
export function announce(server) {
  const { address, port } = server.address();
  console.log(`Open http://${address}:${port}`);
  createInterface({ input: process.stdin })
    .on("line", () => {
      globalThis.gc({ type: "major", execution: "sync", flavor: "last-resort" });
      console.log("Collected");
    })
    .on("close", () => process.exit());
}
