// Serves the site when there is no network. It fetches nothing ahead until a page that has started asks it to.
// A file is cached under its name and digest, and offline.json says which are one build's. That list is cached last,
// so a build takes over only once it is whole.

const SITE = registration.scope;
const LIST = `${SITE}offline.json`;
const FORMAT = 1;
const UNCHANGING = /^(app|pyodide|lite\/cardkit)-[^/]+\//; // folders that are named after what they hold
const PATIENCE_MS = 2000;
const REST_MS = 30_000; // how long a network that did not answer is left alone
const AT_ONCE = 4;

const opened = () => caches.open(`cardkit ${new URL(SITE).pathname}`);
const addressOf = (name) => SITE + name.split("/").map(encodeURIComponent).join("/");
const keyOf = (name, digest) => `${addressOf(name)}?${encodeURIComponent(digest)}`;
let build;
let silentUntil = 0;
let filling = Promise.resolve();

async function cachedBuild() {
  return (build ??= await (await (await opened()).match(LIST))?.json());
}

async function cached(name) {
  const [cache, { site, lite } = {}] = [await opened(), await cachedBuild()];
  const files = { ...site, ...lite };
  const listed = [name, `${name}index.html`, `${name}.html`].find((each) => Object.hasOwn(files, each));
  if (listed) return cache.match(keyOf(listed, files[listed]));
  if (UNCHANGING.test(name)) return cache.match(addressOf(name), { ignoreSearch: true }); // for a tab of another build
}

/** What may change is taken from the network if that answers, so that a rebuilt site is seen at once. */
async function answer(request, name) {
  const kept = await cached(name).catch(() => {});
  if (UNCHANGING.test(name)) return kept ?? fetch(request);
  if (kept && Date.now() < silentUntil) return kept;
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, "silence"));
  const reply = await Promise.race([fresh.catch(() => {}), silence]);
  if (reply === "silence") silentUntil = Date.now() + REST_MS;
  return reply?.status < 500 ? reply : kept;
}

async function download(name, digest, app) {
  const address = addressOf(name);
  const checked = (cache) => fetch(address, { cache, integrity: `sha256-${digest}` });
  const isPage = name.endsWith(".html"); // which some hosts rewrite, so it need only name no other build
  const reply = await (isPage ? fetch(address, { cache: "no-cache" }) : checked("force-cache").catch(() => checked("reload")));
  const content = await reply.blob();
  const named = isPage && (await content.text()).match(/(?<=["/])app-[0-9a-f]{12}(?=\/)/);
  if (!reply.ok || (named && named[0] !== app)) throw new Error(`${name} is not this build's.`);
  return new Response(content, { headers: { "Content-Type": reply.headers.get("Content-Type") ?? "" } });
}

async function keep(cache, files, app) {
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const missing = Object.entries(files).filter((file) => !held.has(keyOf(...file)));
  const waiting = [...missing];
  const work = async () => {
    for (let file; (file = waiting.pop()); ) await cache.put(keyOf(...file), await download(...file, app));
  };
  const faults = (await Promise.allSettled(Array.from({ length: AT_ONCE }, work))).flatMap(({ reason }) => reason ?? []);
  if (faults.some(({ name }) => name === "QuotaExceededError")) {
    await Promise.all(missing.map((file) => cache.delete(keyOf(...file)))); // games and progress need the room more
  }
  if (faults.length) throw faults[0];
}

/** Cache the build that is now published: with JupyterLite, if that has ever been opened. */
async function fill(page) {
  const cache = await opened();
  const listed = await (await fetch(LIST, { cache: "no-cache" })).json();
  if (listed.version !== FORMAT) return;
  await keep(cache, listed.site, listed.app);
  await cache.put(LIST, new Response(JSON.stringify(listed)));
  build = listed;
  const held = (await cache.keys()).map(({ url }) => url);
  if ([page.url, ...held].some((url) => url.startsWith(`${SITE}lite/`))) await keep(cache, listed.lite, listed.app);
  const tabs = (await clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(SITE));
  if (tabs.length > 1 || !page.script.startsWith(`${SITE}${listed.app}/`)) return; // an older build may be in use
  const wanted = new Set([LIST, ...Object.entries({ ...listed.site, ...listed.lite }).map((file) => keyOf(...file))]);
  await Promise.all(held.filter((url) => !wanted.has(url)).map((url) => cache.delete(url)));
}

/** The parts that would now work offline. */
async function wholeParts() {
  const [held, listed] = [new Set((await (await opened()).keys()).map(({ url }) => url)), await cachedBuild()];
  return ["site", "lite"].filter((part) => listed && Object.entries(listed[part]).every((file) => held.has(keyOf(...file))));
}

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  filling = filling
    .then(() => fill({ url: event.source.url, script: event.data.script }))
    .catch((error) => console.warn("The site was not cached.", error))
    .then(wholeParts)
    .catch(() => [])
    .then((parts) => event.source.postMessage({ offline: parts }));
  event.waitUntil(filling);
});
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SITE)) return;
  event.respondWith(answer(request, decodeURIComponent(request.url.slice(SITE.length).split(/[?#]/)[0])));
});
