// The screen's question or goal.

import { find, findAll, setText, text } from "../common/dom.js";
import { changed, encode } from "../common/net.js";
import { fromTemplate } from "../teach/page.js";
import { listed, newQuestion, setListed, unusedLetter } from "./draft.js";
import { askInLab } from "./frames.js";

/** @import { Goal, Need, Question, Screen } from "./draft.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Offer } from "./replies.js" */

/** @type {WeakMap<Screen, {question?: Question, goal?: Goal}>} The task that a screen had before, for a change of mind. */
const setAside = new WeakMap();

/** @type {HTMLInputElement} */
const stretch = find("#varying input");

/** @returns {Need} with its bound still to be typed */
const newNeed = (of = "arrived", side = "most", unit = "steps") => ({ of, [side]: NaN, ...(unit && { unit }) });

/** @param {Screen} screen whose tool may do more than change settings, and then serves only its goal */
const hasOwnWork = ({ tool }) => !!tool && !["dials", "outlier"].includes(tool);

/** @param {Need} need */
const sideOf = (need) => ("least" in need ? "least" : "most");

/** @param {Editor} editor */
export function connectTask(editor) {
  /** @type {HTMLInputElement[]} */
  const kinds = findAll("[name=task]");
  editor.on("show", () => {
    const { question, goal } = editor.screen;
    for (const kind of kinds) Object.assign(kind, { checked: (kind.value === "goal") === !!goal, disabled: !!goal && hasOwnWork(editor.screen) });
    find("#question").hidden = !!goal;
    find("#goal").hidden = !goal;
    find("#choices").replaceChildren(...(question?.choices.map((name) => choiceRow(editor, question, name)) ?? []));
    find("#add-choice").hidden = (question?.choices.length ?? 0) >= Number(find("#editor").dataset.mostChoices);
    find("#needs").replaceChildren(...(goal?.needs.map((_, i) => needRow(editor, goal, i)) ?? []));
    showProof(editor);
  });
  editor.on("review", () => showProof(editor));
  for (const kind of kinds) kind.addEventListener("change", () => switchTask(editor));

  find("#add-choice").addEventListener("click", () => {
    const { question, texts } = editor.screen;
    question?.choices.push(unusedLetter([...question.choices, ...Object.keys(texts[editor.language].choice ?? {})]));
    editor.reshaped();
    find("#choices li:last-child .choice").focus();
  });
  find("#add-need").addEventListener("click", () => {
    const { needs = [] } = editor.screen.goal ?? {}, unused = editor.review?.phrases?.find(({ of }) => !needs.some((need) => need.of === of));
    needs.push(newNeed(unused?.of, unused?.side, unused?.unit));
    editor.reshaped();
    find("#needs li:last-child select").focus();
  });
  stretch.addEventListener("change", () => {
    const { goal } = editor.screen, vary = stretch.checked ? ["x", ...(goal?.vary ?? [])] : goal?.vary?.filter((name) => name !== "x");
    if (goal) goal.vary = vary?.length ? vary : undefined;
    editor.edited();
  });
  find("#show-solution").addEventListener("click", () => askForSolution(editor));
}

/** @param {Editor} editor */
function switchTask(editor) {
  const { screen } = editor, earlier = setAside.get(screen);
  setAside.set(screen, { question: screen.question, goal: screen.goal });
  if (screen.goal) {
    screen.question = earlier?.question ?? newQuestion();
    delete screen.goal;
  } else {
    screen.goal = earlier?.goal ?? { needs: [newNeed()] };
    delete screen.question;
    if (!document.querySelector("#controls :checked")) setListed(screen, "show", "alpha", true);
    setListed(screen, "hide", "zones", true); // the slider's colours would give a goal away
  }
  editor.reshaped();
}

/**
 * @param {Editor} editor
 * @param {Question} question
 * @param {string} name
 */
function choiceRow(editor, question, name) {
  const row = fromTemplate("choice-row");
  /** @type {HTMLInputElement[]} */
  const [right, choice, reply] = findAll("input, textarea", row);
  editor.bind(choice, `choice.${name}`);
  editor.bind(reply, `reply.${name}`).hidden = right.checked = question.right === name;
  right.onchange = () => {
    question.right = name;
    for (const other of findAll("#choices .reply")) other.hidden = other === reply;
    editor.edited();
  };
  Object.assign(find("button", row), { disabled: question.choices.length <= 2 }).onclick = () => {
    question.choices = question.choices.filter((other) => other !== name);
    editor.reshaped();
    find("#add-choice").focus();
  };
  return row;
}

/**
 * A count takes no comma, which would make 1 of "1,000". An accuracy may come with its % sign.
 * @param {string} typed
 * @param {Need} need
 */
function boundOf(typed, { of, unit }) {
  const whole = typed.normalize("NFKC").replace(/\s/g, "").replace("−", "-"), plain = of.endsWith("accuracy") ? whole.replace(/%$/, "") : whole;
  return !plain || (unit && !/^\d+$/.test(plain)) ? NaN : Number(plain.replace(",", "."));
}

/**
 * @param {Editor} editor
 * @param {Goal} goal
 * @param {number} i
 */
function needRow(editor, goal, i) {
  const row = fromTemplate("need-row"), bound = goal.needs[i][sideOf(goal.needs[i])];
  /** @type {HTMLInputElement} */
  const box = find("input", row);
  /** @type {HTMLSelectElement} */
  const menu = find("select", row);
  box.value = Number.isFinite(bound) ? String(bound) : "";
  box.oninput = () => {
    goal.needs[i][sideOf(goal.needs[i])] = boundOf(box.value, goal.needs[i]);
    editor.edited();
  };
  menu.onchange = () => {
    goal.needs[i] = newNeed(...menu.value.split(" "));
    forgetWording(editor);
    box.dispatchEvent(new Event("input"));
  };
  Object.assign(find("button", row), { disabled: goal.needs.length === 1 }).onclick = () => {
    goal.needs.splice(i, 1);
    forgetWording(editor);
    editor.reshaped();
    find("#add-need").focus();
  };
  return row;
}

/**
 * A wording with the bounds as blanks would misstate other needs, so their phrases take its place.
 * @param {Editor} editor
 */
function forgetWording(editor) {
  for (const texts of Object.values(editor.screen.texts)) if (texts.goal?.includes("{{.Goal")) delete texts.goal;
  editor.bind(/** @type {HTMLInputElement} */ (find('[data-text="goal"]')), "goal");
}

/** @param {Pick<Offer, "of" | "side" | "unit">} phrase */
const valueOf = ({ of, side, unit }) => `${of} ${side} ${unit}`;

/** @param {Editor} editor */
function showProof({ review, screen }) {
  const offers = review?.phrases ?? [];
  screen.goal?.needs.forEach((need, i) => {
    const row = findAll("#needs li")[i], chosen = valueOf({ of: need.of, side: sideOf(need), unit: need.unit ?? "" });
    /** @type {HTMLSelectElement} */
    const menu = find("select", row);
    if ([...menu.options].map(({ value }) => value).join() !== offers.map(valueOf).join()) {
      menu.replaceChildren(...offers.map((offer) => new Option(offer.label, valueOf(offer))));
    }
    menu.value = chosen;
    setText(find(".notes", row), offers.find((offer) => valueOf(offer) === chosen)?.opening ?? "");
  });
  setText(find("#proof"), review?.proof?.text ?? "");
  find("#proof").dataset.holds = String(review?.proof?.holds);
  find("#show-solution").hidden = hasOwnWork(screen);
  find("#split-tip").hidden = !review?.canSplit;
  find("#varying").hidden = !review?.canStretch;
  stretch.checked = !!screen.goal?.vary?.includes("x");
}

/**
 * Opens the lab with the student's controls, and keeps what the teacher changes there.
 * @param {Editor} editor
 */
function askForSolution(editor) {
  const { screen } = editor, opening = new URLSearchParams(screen.lab);
  const presets = (screen.preset ?? []).flatMap(({ set }) => [...new URLSearchParams(set).keys()]);
  const controls = [...(screen.free ?? []), ...presets, ...(screen.tool === "dials" ? ["start"] : [])];
  const show = [...listed(screen, "show"), "verdict", "curve", ...controls.filter((name) => editor.review?.controls?.some((control) => control.name === name))];
  const free = [...show, ...(editor.review?.free ?? [])];
  askInLab(text("teach.say.solve"), changed(opening, { show: [...new Set(show)].join(","), hide: show.includes("start") ? "" : "drag" }), (query) => {
    const changes = [...query].filter(([name]) => free.includes(name) && query.getAll(name).join() !== opening.getAll(name).join());
    // A change may remove another setting, as new layers do the start.
    const removed = [...opening.keys()].filter((name) => !query.has(name) && name !== "hide").map((name) => [name, ""]);
    if (screen.goal) screen.goal.solution = encode(new URLSearchParams([...changes, ...removed]));
    editor.edited();
  });
}
