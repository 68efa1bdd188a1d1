// The table page: takes each message from the server to the part that shows it.

import { noticeFor, withdraw } from "../site/notices.js";
import { afterOwnActions } from "../site/pending-requests.js";
import * as awake from "./effects/awake.js";
import * as bubbles from "./chat/bubbles.js";
import * as chat from "./chat/chat.js";
import * as clock from "./moves/clock.js";
import * as closeUp from "./layout/close-up.js";
import { Connection } from "./connection.js";
import * as fitting from "./layout/fit.js";
import { keepingFocus } from "./moves/focus.js";
import * as guide from "./moves/guide.js";
import * as hand from "./hand/hand.js";
import * as log from "./panel/log.js";
import * as motion from "./effects/motion.js";
import * as others from "./seats/others.js";
import { isLesson, isMyTurn, make, onTap, one } from "./page.js";
import * as panel from "./panel/panel.js";
import { Play } from "./moves/play.js";
import * as points from "./learn/points.js";
import { watchSwitches } from "./panel/preferences.js";
import * as questions from "./panel/questions.js";
import { replace } from "./regions.js";
import * as results from "./result/results.js";
import { sound } from "./effects/sound.js";
import * as speech from "./effects/speech.js";

const site = document.title.slice(one("#table").dataset.title.length);
const revision = () => Number(one("#table").dataset.revision);

let lastTurn = null;
let wasMyTurn = isMyTurn();

const HANDLERS = {
  screen(frame) {
    // The socket's own screen is the truth even if it is older, as after a restored backup.
    const known = frame.posted ? frame.revision <= revision() : frame.revision === revision();
    if (known) return finish(frame);
    const missed = frame.version - one("#table").dataset.version;
    const wasReading = !one("#since").hidden;
    draw(frame);
    log.takeFromScreen();
    if (missed > 1 || wasReading) log.showSince();
    if (missed > 0) log.announce(one("#latest span").textContent);
    if (missed > 0) speech.speak(one("#latest span").textContent);
    finish(frame);
  },
  update(frame) {
    if (frame.revision <= revision()) return;
    const acts = frame.lines.map(motion.prepare);
    draw(frame);
    frame.lines.forEach(log.add);
    frame.lines.forEach(speech.tellMove);
    if (isMyTurn() !== wasMyTurn) guide.forgetRemark();
    finish(frame);
    for (const act of acts) act();
    frame.lines.forEach(bubbles.showMove);
  },
  here({ users }) {
    others.setHere(users);
    panel.affairsChanged();
    questions.tableChanged(false);
  },
  read: chat.readElsewhere,
  seated: (detail) => document.dispatchEvent(new CustomEvent("seated", { detail })),
  withdrawn: withdraw,
  notice(news) {
    const notice = noticeFor(news);
    notice.append(make("button", "button small close-notice", "Got it"));
    one("#notices").append(notice);
  },
  refused({ reason }) {
    one("#offline").textContent = reason;
  },
  gone({ reason, url }) {
    one("#gone p").textContent = reason;
    one("#gone a").href = url;
    afterOwnActions(() => one("#gone").open || one("#gone").showModal());
  },
};

function draw(frame) {
  const prompt = one("#prompt").textContent;
  keepingFocus(() => {
    replace(frame.html);
    Object.assign(one("#table").dataset, { revision: frame.revision, version: frame.version });
    hand.paint();
  });
  if (one("#prompt").textContent !== prompt) guide.outdateRemark();
}

function finish(frame) {
  const turn = one("#table .on-turn")?.id;
  if (!frame.lines?.length || turn !== lastTurn) panel.affairsChanged();
  chat.tableChanged(frame);
  questions.tableChanged(Boolean(frame.lines?.length));
  lastTurn = turn;
  play.tableChanged();
  paint();
}

function paint() {
  const parts = [guide, play, points, clock, chat, awake, results, others, fitting, closeUp, motion];
  for (const part of parts) part.paint();
  const mine = isMyTurn();
  const title = one("#table").dataset.title + site;
  document.title = mine ? `Your turn · ${title}` : title;
  document.body.classList.toggle("my-turn", mine);
  if (mine && !wasMyTurn) sound("turn");
  // A lesson has prompts of its own.
  if (mine && !wasMyTurn && !isLesson) {
    log.announce(one("#prompt").textContent);
    speech.speak(one("#prompt b").textContent);
  }
  wasMyTurn = mine;
}

function showConnection(connected) {
  const offline = one("#offline");
  document.body.toggleAttribute("data-connected", connected);
  if (connected) offline.textContent = "";
  else offline.textContent ||= "Connection lost. Trying again…";
}

const connection = new Connection((message) => HANDLERS[message.type]?.(message), showConnection);
const play = new Play(connection);

onTap(".close-notice", (button) => button.parentNode.remove());
one("#gone").addEventListener("close", () => location.assign(one("#gone a").href));
window.addEventListener("resize", paint);
watchSwitches(paint);
one("#air").className = one("#table").className;
log.takeFromScreen();
log.showSince();
paint();
