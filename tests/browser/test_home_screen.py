"""An iPad's Home Screen app, as far as Chromium can stand in for one."""

import json

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from notifications.models import Subscription
from notifications.services import subscriptions

STANDALONE = """
navigator.standalone = true;
let tooLate = true;
navigator.share = async ({ files: [file] }) => {
  if (tooLate) throw (tooLate = false, new DOMException("", "NotAllowedError"));
  window.shared = { name: file.name, text: await file.text() };
};
"""
REPLACE_SUBSCRIPTION = """({ endpoint, ...keys }) => new Promise((done, fail) => {
  // A browser under test has no push service to give it an address.
  PushManager.prototype.subscribe = async () => ({ toJSON: () => ({ endpoint, keys }) });
  const event = new ExtendableEvent("pushsubscriptionchange");
  event.waitUntil = (work) => work.then(done, fail);
  self.dispatchEvent(event);
})"""
TAP = """async (path) => {
  self.clients.openWindow = async () => null;  // As on an iPad, the address is lost.
  await self.registration.showNotification("Your turn", { data: { path } });
  const [notification] = await self.registration.getNotifications();
  await new Promise((done) => {
    const event = new NotificationEvent("notificationclick", { notification });
    event.waitUntil = (work) => work.then(done);
    self.dispatchEvent(event);
  });
}"""


def test_a_download_goes_to_the_share_sheet_and_a_tapped_notification_finds_its_page(
    site, visit, host
):
    page = visit(site, "/", host, permissions=["notifications"])
    page.add_init_script(STANDALONE)
    page.goto("/accounts/data/")

    page.get_by_role("link", name="Download my data").click()
    page.get_by_role("link", name="Ready: tap to save").click()

    shared = page.wait_for_function("() => window.shared").json_value()
    assert shared["name"] == "my-data.json"
    assert "Host" in json.dumps(json.loads(shared["text"]))

    with page.context.expect_event("serviceworker") as started:
        page.evaluate("() => navigator.serviceWorker.register('/service-worker.js').then(() => {})")
    page.evaluate("() => navigator.serviceWorker.ready.then(() => {})")
    started.value.evaluate(TAP, "/rules/castelino/")

    page.goto("/", wait_until="commit")
    expect(page).to_have_url(f"{site.url}/rules/castelino/")
    page.goto("/")
    page.wait_for_load_state("networkidle")
    expect(page).to_have_url(f"{site.url}/")


def test_a_subscription_that_the_browser_replaces_is_renewed(start_site, visit, host, push_service):
    page = visit(start_site(**push_service.settings), "/", host)
    with page.context.expect_event("serviceworker") as started:
        page.evaluate("() => navigator.serviceWorker.register('/service-worker.js').then(() => {})")
    page.evaluate("() => navigator.serviceWorker.ready.then(() => {})")
    session_key = Session.objects.get().session_key
    old, new = push_service.new_device().subscription, push_service.new_device().subscription

    started.value.evaluate(REPLACE_SUBSCRIPTION, new)
    assert not Subscription.objects.exists()  # Nobody has turned notifications on.

    subscriptions.subscribe(user=host, session_key=session_key, **old)
    started.value.evaluate(REPLACE_SUBSCRIPTION, new)
    assert Subscription.objects.get().endpoint == new["endpoint"]
