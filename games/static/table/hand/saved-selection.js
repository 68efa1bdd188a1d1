// Where a player's chosen and staged cards wait while the tab shows another page, such as the rules.

import { addresses, mySeat, tabMemory } from "../page.js";

const key = () => `choice:${addresses.socket}:${mySeat()}`;

export function put(choice) {
  tabMemory.set(key(), JSON.stringify(choice));
}

export function take() {
  const choice = JSON.parse(tabMemory.get(key()));
  put(null);
  return choice;
}
