// Tells the server this device's time zone, in which it then writes every date and time.

const A_YEAR = 365 * 24 * 3600;

const visit = document.querySelector("meta[name=visit]");
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
const cookie = `zone=${timeZone}`;
const isTold = () => document.cookie.split("; ").includes(cookie);

const wasTold = isTold();
document.cookie = `${cookie}; path=/; max-age=${A_YEAR}; samesite=lax`;

// Only the first page after the zone changes can have been rendered in the wrong zone.
const isMisdrawn = !wasTold && isTold() && visit.dataset.zone !== timeZone;
const showsDates = visit.hasAttribute("data-dated") || document.querySelector("time");
if (isMisdrawn && showsDates && visit.content === "GET") location.reload();
