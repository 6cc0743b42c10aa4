// The site's service worker, which keeps it for use offline. The builder of a site puts `SITE` before this.

/* global SITE */
// @ts-expect-error: see above
const { release, files } = /** @type {{release: string, files: string[]}} */ (SITE);

/** The types of a service worker cannot be had together with those of a page. @type {any} */
const serviceWorker = self;
/** @type {string} */
const TOP = serviceWorker.registration.scope;
/** Other sites may share the origin. */
const OURS = `astragal ${TOP} `;
const PATIENCE_MILLISECONDS = 3000;
const UNAVAILABLE = 503;

const own = () => caches.open(OURS + release);

async function install() {
  const [cache, page] = await Promise.all([own(), fetch(`${TOP}index.html`, { cache: "reload" })]);
  const text = await page.text();
  if (!text.includes(release)) throw new Error("the host has the page of another release");
  await cache.addAll(files);
  await cache.put(TOP, new Response(text, { headers: { "content-type": "text/html; charset=utf-8" } }));
  await serviceWorker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== OURS + release);
  await Promise.all(old.map((name) => caches.delete(name)));
  await serviceWorker.clients.claim();
}

/**
 * The host's page comes first, since it names the latest release.
 * @param {Request} request
 */
async function pageFor(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  const first = await Promise.race([fresh.catch(() => {}), slow]);
  if (first instanceof Response && (first.ok || first.type === "opaqueredirect")) return first;
  return (await (await own()).match(TOP)) ?? fresh;
}

/**
 * A release's files never change. What was left out at first is kept once it has been needed.
 * @param {Request} request
 */
async function fileFor(request) {
  const cache = await own();
  const kept = await cache.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request).catch(() => new Response(null, { status: UNAVAILABLE }));
  if (response.ok && request.url.startsWith(TOP + release)) await cache.put(request, response.clone()).catch(() => {});
  return response;
}

serviceWorker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
serviceWorker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
serviceWorker.onfetch = (/** @type {{request: Request, respondWith: (it: Promise<Response>) => void}} */ event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0].slice(TOP.length);
  if (!request.url.startsWith(TOP)) return;
  if (path === "" || path === "index.html") event.respondWith(pageFor(request));
  else if (path.startsWith(`${release}/`) || files.includes(path)) event.respondWith(fileFor(request));
};
