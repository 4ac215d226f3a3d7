// A student's page in a live class: it follows the teacher's screen and step, and takes their answers.

import { addTexts, embedded, find, text } from "../common/dom.js";
import { changed, encode, getJSON, Refusal, retrying } from "../common/net.js";
import { lab, stepper } from "../lab/main.js";
import { hiddenBy } from "../lab/spoilers.js";
import { Ballot } from "./ballot.js";
import { hold, release } from "./hold.js";
import { conductLesson, player } from "./lesson.js";
import { Line } from "./line.js";
import { goTo, isRevealed, pathOf, queryOf, quickOf, shared } from "./stage.js";
import { showName, showStatus } from "./words.js";

/** @import { State } from "./replies.js" */

/** @type {{code: string, link: string, exploring: boolean}} What the server made this page for. */
const seat = embedded("seat");
const line = new Line(seat.code), ballot = player ? undefined : new Ballot(line, true), partsShown = lab.query.get("show");
/** @type {State | undefined} */
let state;
/** Whether the scene on show stops at the step on show. */
let isCut = !player && !seat.exploring && hidesFuture(lab.query);
let following = new AbortController();

/** @param {URLSearchParams} query */
function hidesFuture(query) {
  return hiddenBy(query).includes("future");
}

/**
 * Shows the teacher's settings. While they hide the future, the scene is one that does not hold it.
 * @param {URLSearchParams} query
 * @param {boolean} isFree
 */
async function follow(query, isFree) {
  following.abort();
  stepper.pause();
  const { signal } = (following = new AbortController()), cuts = !isFree && !player && hidesFuture(query);
  let open = () => lab.visit(query);
  if (cuts || isCut) {
    const url = `${cuts ? "class" : "lab"}/scene?${encode(changed(query, { lang: document.documentElement.lang }))}`;
    const { scene, regions } = await retrying(() => getJSON(url, { signal }), signal, () => {});
    open = () => {
      lab.cancel();
      lab.emit("visit", undefined);
      lab.query = query;
      lab.emit("regions", regions);
      lab.begin(scene);
    };
  }
  isCut = cuts;
  release();
  open();
  if (!isFree) hold(query);
}

/** @param {State | undefined} now */
function statusOf(now) {
  const question = now?.question;
  if (now?.exploring) return text("live.explore");
  if (question?.kind === "goal") return text("live.your_turn");
  if (question?.phase === "open") return text(question.round === 1 ? "live.answer_now" : "live.discuss");
  return text("live.following");
}

/** @param {State} fresh */
async function show(fresh) {
  const before = state ?? { ...seat, question: undefined }, isFirst = !state, query = shared(queryOf(fresh.link));
  state = fresh;
  if (pathOf(fresh.link) !== pathOf(seat.link) || (!player && !fresh.exploring && query.get("show") !== partsShown)) return line.close();
  showStatus(statusOf(fresh));
  find("#class-bar").classList.toggle("calling", fresh.exploring || fresh.question?.phase === "open");
  showName(fresh);
  ballot?.show(fresh);
  const hasMoved = encode(query) !== encode(shared(queryOf(before.link))) || fresh.exploring !== before.exploring;
  if (player) {
    await conductLesson(line, fresh, true);
    // The projector sends all of its settings. A link written by hand may hold only some, and the screen then keeps its own.
    const hasRun = isRevealed(fresh.question) && (query.has("show") || query.has("hide")) && !hidesFuture(query);
    if (fresh.exploring || !isRevealed(fresh.question)) release();
    else if (hasRun && fresh === state && (hasMoved || isFirst)) await follow(query, false);
  } else if (hasMoved && !(fresh.exploring && before.exploring)) {
    await follow(query, fresh.exploring);
    if (quickOf(fresh)?.kind === "fate" && isRevealed(fresh.question) && !isRevealed(before.question)) ballot?.play();
  }
}

addTexts("class-texts");
line.onOutage = (outage) => showStatus(statusOf(state), outage);
if (!player && !seat.exploring) hold(lab.query);
void line.watch((fresh) => show(fresh).catch((error) => {
  if (error instanceof Refusal) lab.emit("refusal", error);
  else if (error.name !== "AbortError") throw error;
})).then(() => goTo(`class/${seat.code}`));
