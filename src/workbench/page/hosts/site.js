// The program as a static site has it: fetched from beside the page, and kept for use offline.

import { inBrowser } from "./browser.js";
import { stored } from "./storage.js";

/** @param {string} name */
async function load(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.blob();
}

export const site = inBrowser(load, stored);

/** A browser allows this only over HTTPS, or on the same computer. */
export async function keepOffline() {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    // The site then works as long as there is a network.
  }
}
