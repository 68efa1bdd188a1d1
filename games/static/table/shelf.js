// Where a player's chosen and staged cards wait while the tab shows another page, such as the rules.

import { addresses, mySeat } from "./page.js";

const key = () => `choice:${addresses.socket}:${mySeat()}`;

export function put(choice) {
  try {
    sessionStorage.setItem(key(), JSON.stringify(choice));
  } catch {
    // A browser that forbids storage starts with nothing chosen.
  }
}

export function take() {
  try {
    const choice = JSON.parse(sessionStorage.getItem(key()));
    sessionStorage.removeItem(key());
    return choice;
  } catch {
    return null;
  }
}
