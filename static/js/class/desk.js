// The teacher's private view: who is here and how they are doing, the results and the secret link.

import { find, hit, make, setText, text } from "../common/dom.js";
import { connectCopyButtons, download, publicRoot } from "../common/handout.js";
import { Refusal } from "../common/net.js";
import { writeSession } from "../common/session.js";
import { teachingKey } from "./hook.js";
import { Line } from "./line.js";
import { goTo, taught } from "./stage.js";
import { Steering } from "./steering.js";
import { spaced, tellProblem } from "./words.js";

/** @import { Member, State } from "./replies.js" */

/** In milliseconds. A changed answer changes no count, so no event tells of it. */
const refreshEvery = 2000;
/** Those who need the teacher come first. */
const urgency = ["stuck", "silent", "trying", "answered", "met"];

const code = find("#desk").dataset.code ?? "", key = location.hash.slice(1) || taught.get(code)?.key;
const line = new Line(code, key), steering = new Steering(line), roster = find("#roster");
/** @type {HTMLInputElement} */
const lock = find("#desk-lock");
/** @type {HTMLInputElement} */
const secretLink = find("#desk-link");
/** @type {State | undefined} */
let state;
/** @type {Map<number, HTMLElement>} Rows are kept, so that a button does not vanish under a finger. */
const rows = new Map();
let isFetching = false;

/** @param {Member} member */
function standingOf({ standing, right, attempts, here }) {
  const away = here ? "" : text("live.standing.away");
  if (!state?.question) return away || text("live.standing.here");
  const isJudged = standing === "answered" && !["alpha", "start"].includes(state.question.kind);
  return [text(`live.standing.${isJudged ? (right ? "right" : "wrong") : standing}`, { attempts }), away].filter(Boolean).join(", ");
}

/** @param {number} number */
function newRow(number) {
  const button = (/** @type {string} */ action) => make("button", { type: "button", className: "quiet", name: action }, text(`live.${action}`));
  const row = make("li", {}, make("b"), make("span"), button("rename"), button("remove"));
  row.dataset.student = String(number);
  rows.set(number, row);
  return row;
}

/** @param {Member[]} members */
function showRoster(members) {
  const rank = (/** @type {Member} */ { here, standing }) => (here ? 0 : urgency.length) + urgency.indexOf(standing);
  const wanted = members.sort((a, b) => rank(a) - rank(b)).map((member) => {
    const { number } = member, row = rows.get(number) ?? newRow(number);
    setText(find("b", row), member.name);
    setText(find("span", row), standingOf(member));
    row.dataset.standing = member.here ? member.standing : "away";
    return row;
  });
  if (wanted.length !== roster.children.length || wanted.some((row, i) => row !== roster.children[i])) roster.replaceChildren(...wanted);
}

async function refresh() {
  if (isFetching || !state || document.hidden) return;
  isFetching = true;
  await line.get("/students").then(showRoster, tellProblem);
  isFetching = false;
}

roster.addEventListener("click", (event) => {
  const action = hit(event, "button")?.getAttribute("name"), row = hit(event, "li");
  if (!action || !row) return;
  const path = `/students/${row.dataset.student}`, name = find("b", row).textContent ?? "";
  const newName = action === "rename" && prompt(text("live.new_name"), name);
  if (newName) line.send("PATCH", path, { name: newName }).then(refresh, tellProblem);
  if (action === "remove" && confirm(text("live.sure_remove", { name }))) line.send("DELETE", path).then(refresh, tellProblem);
});
lock.addEventListener("change", () => line.send("PATCH", "", { locked: lock.checked }).catch(tellProblem));
find("#desk-project").addEventListener("click", () => {
  writeSession(teachingKey, code);
  location.assign(new URL(state?.link || "?data=bowl", document.baseURI));
});
find("#desk-results").addEventListener("click", () => line.file("/results.csv").then((file) => download(`class-${code}.csv`, file), tellProblem));
connectCopyButtons();
find("#desk-delete").addEventListener("click", () => {
  if (!confirm(text("live.sure_delete", { code: spaced(code) }))) return;
  line.send("DELETE", "").then(() => {
    taught.remove(code);
    goTo("class");
  }, tellProblem);
});

/** @param {State} fresh */
function show(fresh) {
  // Only a key that has proved right is kept. It then leaves the address bar, where a projector could show it.
  if (!state && key && (taught.get(code)?.key === key || taught.put({ id: code, key }))) history.replaceState(null, "", location.pathname + location.search);
  if (fresh.version !== state?.version) tellProblem();
  state = fresh;
  find("#desk-body").hidden = false;
  lock.checked = !!fresh.counts?.locked;
  setText(find("#class-here"), text("live.here_of", { count: fresh.counts?.here ?? 0, of: fresh.counts?.joined ?? 0 }));
  steering.show(fresh);
  void refresh();
}

secretLink.value = `${publicRoot}class/${code}/teacher#${key}`;
line.onOutage = tellProblem;
addEventListener("hashchange", () => location.reload());
const timer = setInterval(refresh, refreshEvery);
void (key ? line.watch(show) : Promise.resolve(new Refusal({ error: text("live.no_key"), field: "" }))).then((refusal) => {
  clearInterval(timer);
  find("#desk-body").hidden = true;
  tellProblem(refusal);
});
