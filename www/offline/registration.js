// Starting and ending a site's service worker.

const SCRIPT = "offline-worker.js";

/** Why a site was not saved. Each has a string. @param {"denied" | "full" | "taken" | "network" | "changing"} reason */
export const refusal = (reason) => Object.assign(new Error(reason), { reason });

/** @type {{ createScriptURL(url: string): string } | undefined} A Trusted Types policy can be made only once. */
let policy;

/** The registration for exactly this folder, whoever made it. @param {URL} site */
async function registrationAt(site) {
  const registration = await navigator.serviceWorker.getRegistration(site);
  if (registration?.scope !== site.href) return;
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  return worker ? { registration, isOurs: worker.scriptURL === site + SCRIPT } : undefined;
}

/** @param {URL} site */
export const isRegistered = async (site) => !!(await registrationAt(site))?.isOurs;

/** Resolves once the worker answers for the site. @param {URL} site */
export async function register(site) {
  // A folder has one worker, and this would put the owner's out of work.
  if ((await registrationAt(site))?.isOurs === false) throw refusal("taken");
  let registration;
  try {
    policy ??= Reflect.get(globalThis, "trustedTypes")?.createPolicy("papersift-offline", { createScriptURL: String });
    registration = await navigator.serviceWorker.register(policy?.createScriptURL(site + SCRIPT) ?? site + SCRIPT);
  } catch {
    throw refusal("denied");
  }
  const worker = registration?.installing ?? registration?.waiting ?? registration?.active;
  while (worker && worker.state !== "activated" && worker.state !== "redundant") {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  if (!registration?.active) throw refusal("denied");
  // A worker that was active already has not claimed a page that was loaded past it.
  registration.active.postMessage("claim");
}

/** @param {URL} site */
export async function unregister(site) {
  const found = await registrationAt(site);
  if (found?.isOurs) await found.registration.unregister();
}
