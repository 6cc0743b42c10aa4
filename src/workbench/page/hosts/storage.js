// The site's files, in the browser's database.
//
// Every later release must read this form: the database `astragal` has the store `files`, whose keys are
// `[path, stamp]` and whose values are bytes. The keys alone then show what has changed.

import { Problem } from "../frame/api.js";
import { freshId } from "../frame/store.js";

/** @typedef {import("./workers.js").Stamps} Stamps */

const STORE = "files";
const NO_ROOM = 507;

/** Sends `change` when `trouble` does. */
export const storage = new EventTarget();
/** Why files cannot be kept, if they cannot. */
export let trouble = "";

const REFUSED = "this browser will not let Astragal keep files";
const FULL = "this browser has no more room for files";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @param {string} fresh */
function note(fresh) {
  if (trouble === fresh) return;
  trouble = fresh;
  storage.dispatchEvent(new Event("change"));
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function open() {
  const request = indexedDB.open("astragal");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const opened = await resultOf(request);
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    database = undefined;
  };
  return opened;
}

/**
 * Does some work whole or not at all.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore, stamps: Stamps) => Promise<T> | T} work
 */
async function inTransaction(mode, work) {
  const opened = await (database ??= open()).catch((error) => {
    database = undefined;
    throw error;
  });
  const transaction = opened.transaction(STORE, mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const store = transaction.objectStore(STORE);
  const done = resultOf(store.getAllKeys()).then(async (keys) => {
    try {
      return await work(store, new Map(/** @type {[string, string][]} */ (keys)));
    } catch (error) {
      transaction.abort();
      throw error;
    }
  });
  return (await Promise.all([done, ended]))[0];
}

/**
 * @param {Stamps} known
 * @param {Stamps} stamps
 */
function differing(known, stamps) {
  return [...new Set([...known.keys(), ...stamps.keys()])].filter((path) => known.get(path) !== stamps.get(path));
}

/** @type {import("./browser.js").Files} */
export const stored = {
  async since(known) {
    try {
      const found = await inTransaction("readonly", async (store, stamps) => {
        /** @type {(path: string) => Promise<import("./workers.js").Change>} */
        const read = async (path) => [path, await resultOf(store.get([path, stamps.get(path) ?? ""]))];
        return { stamps, fresh: await Promise.all(differing(known, stamps).map(read)) };
      });
      if (trouble === REFUSED) note("");
      return found;
    } catch {
      // The library can still be played, and games written and downloaded.
      note(REFUSED);
      return { stamps: new Map(), fresh: [...known.keys()].map((path) => [path]) };
    }
  },

  async commit(changes, seen) {
    const isDone = await inTransaction("readwrite", (store, stamps) => {
      if (differing(seen, stamps).length > 0) return false;
      for (const [path, bytes] of changes) {
        store.delete([path, stamps.get(path) ?? ""]);
        if (bytes) store.put(bytes, [path, freshId()]);
      }
      return true;
    }).catch((error) => {
      note(error?.name === "QuotaExceededError" ? FULL : REFUSED);
      throw new Problem(`nothing was saved: ${trouble}`, "your work is still here; download it to keep it", NO_ROOM);
    });
    if (!isDone) return false;
    note("");
    // A browser that agrees does not throw the files away to make room.
    navigator.storage?.persist?.().catch(() => {});
    return true;
  },
};

/** What has been deleted or replaced, and is still kept. */
export async function backups() {
  const all = await inTransaction("readonly", (_, stamps) => [...stamps.keys()]).catch(() => []);
  return all.filter((path) => path.endsWith("~"));
}

/** @param {string[]} paths */
export function destroy(paths) {
  return inTransaction("readwrite", (store, stamps) =>
    paths.forEach((path) => store.delete([path, stamps.get(path) ?? ""])),
  );
}
