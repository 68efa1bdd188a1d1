// A group of cards or a player, shown large. It is a copy of the cloth's, and follows the game.

import { cardOf } from "../hand/faces.js";
import { all, make, onTap, one } from "../page.js";

const IN_RESULT = "#result .laid .group";

const dialog = one("#close-up");
const picture = one("div", dialog);

let subject = null; // { side, seat, group }. A group is known by its place among its side's.

onTap("#table .place", (place) => dialog.open || show(place.dataset));
onTap("#goal .read-all", () => show(one(".me").dataset));
document.addEventListener("click", lookAtGroup, { capture: true });
onTap(IN_RESULT, showFromResult);
document.addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.matches(IN_RESULT)) return;
  event.preventDefault();
  showFromResult(event.target);
});
dialog.addEventListener("click", ({ target }) => target.closest("a, button") || dialog.close());

/** With cards selected or staged, a tap on one's own group is a move. Otherwise it enlarges it. */
function lookAtGroup(event) {
  const group = event.target.closest?.("#table .cloth .laid .group:not(.new)");
  if (!group) return;
  if (group.matches("[data-target]:is(.lit, .choosing *, .staging *)")) return;
  event.stopImmediatePropagation();
  const laid = group.closest(".laid");
  show({ side: laid.id.replace("laid-", ""), group: groupsIn(laid).indexOf(group) });
}

const groupsIn = (laid) => all(".group:not(.new)", laid);

function show({ side, seat, group }) {
  subject = { side, seat, group, size: groupsIn(one(`#laid-${side}`)).length };
  dialog.showModal();
  paint();
}

/** A result does not change, so its group stays until the dialog is closed or the result goes. */
function showFromResult(group) {
  subject = { round: one("#result").dataset.round };
  picture.className = one("#table").className;
  picture.replaceChildren(...spread(group));
  one("a", dialog).hidden = true;
  dialog.showModal();
}

export function paint() {
  // A result's sheet is also drawn on pages with no close-up, so its groups come as pictures.
  for (const group of all(IN_RESULT)) {
    group.setAttribute("role", "button");
    group.tabIndex = 0;
  }
  if (!dialog.open) return;
  if (subject.round) return subject.round === one("#result").dataset.round || dialog.close();
  const { side, seat } = subject;
  const laid = one(`#laid-${side}`);
  const groups = groupsIn(laid);
  if (!one("#result").hidden) return dialog.close();
  const group = groups.length === subject.size && groups[subject.group];
  const owners = all(`#table .place[data-side="${side}"][data-seat]`);
  const isTeams = group && owners.length > 1;
  const places = owners.filter((it) => (seat ? it.dataset.seat === seat : !isTeams));
  const isOwn = Boolean(seat) && places[0].matches(".me");
  picture.className = one("#table").className;
  picture.replaceChildren(
    ...places.map((place) => copyOf(one(".seat", place))),
    ...(group ? spread(group) : [sideOf(laid)]),
    ...(isOwn ? [copyOf(one("#goal"), "goal")] : []),
  );
  one("a", dialog).hidden = !isOwn;
}

function sideOf(laid) {
  const copy = copyOf(laid);
  one(".new", copy)?.remove();
  for (const button of all("button", copy)) button.replaceWith(pictureOf(button));
  return copy;
}

function pictureOf(button) {
  const group = make("span", button.className);
  group.setAttribute("role", "img");
  group.setAttribute("aria-label", button.getAttribute("aria-label"));
  group.append(...button.childNodes);
  group.classList.remove("lit", "pointed");
  return group;
}

/** Every card of a group, side by side. */
function spread(group) {
  const cards = make("div", "cards overlap");
  cards.setAttribute("aria-hidden", true);
  cards.append(...all("[data-card]", group).map((card) => cardOf(card.dataset.card)));
  return [make("h2", "", group.getAttribute("aria-label")), cards];
}

function copyOf(element, className = element.className) {
  const copy = Object.assign(element.cloneNode(true), { className });
  for (const part of [copy, ...all("*", copy)]) {
    part.removeAttribute("id");
    part.removeAttribute("aria-labelledby");
  }
  return copy;
}
