// Turns push on and off for this browser, or explains what stands in the way.

const panel = document.getElementById("device");
const problem = document.getElementById("device-problem");
const UNREACHED = "That did not work. Check that this device is online, and try again.";

class Refusal extends Error {}

function show(state) {
  const hadFocus = panel.contains(document.activeElement);
  panel.dataset.showing = state;
  for (const part of panel.querySelectorAll("[data-state]")) {
    part.hidden = part.dataset.state !== state;
    if (hadFocus && !part.hidden) part.querySelector("button")?.focus();
  }
}

// An iPad calls itself a Mac, but no Mac has a touch screen.
function isAppleTouchDevice() {
  return /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;
}

function obstacle() {
  if (!window.isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    return isAppleTouchDevice() && !navigator.standalone ? "install" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : null;
}

async function worker() {
  await navigator.serviceWorker.register(panel.dataset.worker);
  return navigator.serviceWorker.ready;
}

async function post(url, fields = {}) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: panel.dataset.csrf, ...fields });
  const response = await fetch(url, { method: "POST", body });
  if (response.status === 400) throw new Refusal(await response.text());
  if (response.status !== 204) throw new Refusal("That did not work. Reload this page and retry.");
}

function tellTheSite(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  return post(panel.dataset.on, { endpoint, ...keys });
}

function siteKey() {
  const bytes = atob(panel.dataset.key.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (character) => character.charCodeAt(0));
}

async function forgetSubscription(registration) {
  await (await registration.pushManager.getSubscription())?.unsubscribe();
}

async function turnOn() {
  // Safari asks only if this comes straight from the tap.
  if ((await Notification.requestPermission()) !== "granted") return obstacle() ?? "off";
  const registration = await worker();
  // An old subscription may be the last person's on this tablet, or made for another key.
  await forgetSubscription(registration);
  const options = { userVisibleOnly: true, applicationServerKey: siteKey() };
  await tellTheSite(await registration.pushManager.subscribe(options));
  await registration.showNotification("Notifications are on", {
    body: "This is how you will hear that it is your turn.",
  });
  return "on";
}

async function turnOff() {
  await post(panel.dataset.off);
  await forgetSubscription(await worker());
  return "off";
}

async function presentState() {
  if (!("subscribed" in panel.dataset)) return "off";
  const subscription = await (await worker()).pushManager.getSubscription();
  if (!subscription) return "off";
  await tellTheSite(subscription); // Browsers change the address now and then.
  return "refused" in panel.dataset ? "refused" : "on";
}

async function attempt(step, otherwise) {
  problem.hidden = true;
  try {
    show(await step());
  } catch (error) {
    show(otherwise);
    problem.textContent = error instanceof Refusal ? error.message : UNREACHED;
    problem.hidden = false;
  }
}

document.getElementById("turn-on").addEventListener("click", () => attempt(turnOn, "off"));
document.getElementById("turn-off").addEventListener("click", () => attempt(turnOff, "on"));
document.getElementById("start-again").addEventListener("click", () => attempt(turnOff, "refused"));
attempt(() => obstacle() ?? presentState(), "off");
