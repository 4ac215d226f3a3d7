// A draft has the keys of a lesson's file. Those that the form has no field for stay as they came.

import { changed, encode } from "../common/net.js";

/** @typedef {{of: string, most?: number, least?: number, unit?: string}} Need */
/** @typedef {{needs: Need[], solution?: string, vary?: string[]}} Goal */
/** @typedef {{choices: string[], right: string}} Question */
/** @typedef {Record<string, any>} Texts by key, with choice, reply and preset holding more */

/**
 * @typedef {object} Screen
 * @property {string} name
 * @property {string} lab
 * @property {string[]} [free]
 * @property {string[]} [pins]
 * @property {string[]} [readout]
 * @property {Record<string, object>} [figures]
 * @property {string} [tool]
 * @property {{name: string, set: string}[]} [preset]
 * @property {Question} [question]
 * @property {Goal} [goal]
 * @property {Record<string, Texts>} texts by language
 */

/** @typedef {{name: string, texts: Record<string, Texts>, screen: Screen[]}} Draft */

/** @param {Draft} draft */
export function titleOf({ texts = {} }) {
  return (texts[document.documentElement.lang] ?? Object.values(texts)[0])?.title ?? "";
}

/** @returns {Draft} */
export function emptyDraft() {
  return { name: "activity", texts: { [document.documentElement.lang]: {} }, screen: [] };
}

/**
 * Gives the draft of a faulty file all that the form relies on.
 * @param {Draft} draft
 */
export function complete(draft) {
  if (!Object.keys(draft.texts ?? {}).length) draft.texts = emptyDraft().texts;
  draft.name ||= emptyDraft().name;
  draft.screen ??= [];
  if (!draft.screen.length) addScreen(draft, "");
  for (const screen of draft.screen) {
    screen.lab ??= "";
    screen.texts ??= {};
    for (const language of Object.keys(draft.texts)) screen.texts[language] ??= {};
    if (screen.goal) screen.goal.needs ??= [];
    else (screen.question ??= newQuestion()).choices ??= [];
  }
  return draft;
}

/** @param {string[]} taken */
export function unusedLetter(taken) {
  return [..."abcdefghijklmnopqrstuvwxyz"].find((letter) => !taken.includes(letter)) ?? randomName();
}

function randomName() {
  return crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
}

/** @returns {Question} */
export function newQuestion() {
  return { choices: ["a", "b"], right: "" };
}

/**
 * The settings of a lab, less those that belong to one visit. A picture of one step keeps its step.
 * @param {URLSearchParams | string} query
 */
export function labOf(query) {
  const isOfOneStep = /step|curvature/.test(new URLSearchParams(query).get("see") ?? "");
  return changed(query, { ...(!isOfOneStep && { at: "" }), beat: "", present: "", lang: "" });
}

/** @param {URLSearchParams} lab */
function usualPanels(lab) {
  if (lab.has("surface") || lab.has("formula")) return "surface,curve,stepper";
  const isNetwork = (lab.get("hidden") ?? "none") !== "none" || lab.get("model") === "softmax";
  return `${isNetwork ? "network" : "surface"},fit,curve,stepper`;
}

/**
 * Adds a question about that lab.
 * @param {Draft} draft
 * @param {URLSearchParams | string} query
 */
export function addScreen(draft, query) {
  const lab = labOf(query);
  if (!lab.has("show")) lab.set("show", usualPanels(lab));
  const texts = Object.fromEntries(Object.keys(draft.texts).map((language) => [language, {}]));
  // Names are not counted up, so that a removed screen's links and answers never pass to another.
  draft.screen.push({ name: randomName(), lab: encode(lab), question: newQuestion(), texts });
}

/**
 * Replaces a table wherever a screen names it, in its pinned runs too.
 * @param {Draft} draft
 * @param {string} missing
 * @param {string} table
 */
export function replaceTable(draft, missing, table) {
  draft.screen = JSON.parse(JSON.stringify(draft.screen).replaceAll(`data=${missing}`, `data=${table}`).replaceAll(`data%3D${missing}`, `data%3D${table}`));
}

/**
 * @param {Screen} screen
 * @param {"show" | "see" | "hide"} setting
 */
export function listed(screen, setting) {
  return new URLSearchParams(screen.lab).get(setting)?.split(",").filter(Boolean) ?? [];
}

/**
 * @param {Screen} screen
 * @param {"show" | "see" | "hide"} setting
 * @param {string} name
 * @param {boolean} isListed
 */
export function setListed(screen, setting, name, isListed) {
  const others = listed(screen, setting).filter((other) => other !== name);
  screen.lab = encode(changed(screen.lab, { [setting]: [...others, ...(isListed ? [name] : [])].join(",") }));
}

/**
 * @param {Texts} texts
 * @param {string} key such as "title" or "choice.left"
 * @returns {string}
 */
export function readText(texts, key) {
  const [group, name] = key.split(".");
  return (name ? texts[group]?.[name] : texts[group]) ?? "";
}

/**
 * @param {Texts} texts
 * @param {string} key
 * @param {string} value
 */
export function writeText(texts, key, value) {
  const [group, name] = key.split(".");
  if (name) (texts[group] ??= {})[name] = value;
  else texts[group] = value;
}

/**
 * The draft as it is sent. Texts that the screen has no place for stay behind, and so do figures that no text uses.
 * @param {Draft} draft
 * @param {Screen[]} [screens] where only some are wanted
 * @returns {Draft}
 */
export function trimmed(draft, screens = draft.screen) {
  const copy = JSON.parse(JSON.stringify({ ...draft, screen: screens }));
  for (const { question, preset = [], figures = {}, texts } of /** @type {Screen[]} */ (copy.screen)) {
    const choice = question?.choices ?? [];
    const places = { choice, reply: choice.filter((name) => name !== question?.right), preset: preset.map(({ name }) => name) };
    for (const own of Object.values(texts)) {
      delete own[question ? "goal" : "ask"];
      for (const [group, names] of Object.entries(places)) {
        for (const name of Object.keys(own[group] ?? {})) if (!names.includes(name)) delete own[group][name];
      }
    }
    for (const name of Object.keys(figures)) if (!JSON.stringify(texts).includes(`{{.${name}}}`)) delete figures[name];
  }
  return copy;
}

/**
 * The first thing that a screen lacks, as the language and the selector of its field.
 * @param {Screen} screen
 */
export function firstGap({ question, goal, texts, preset = [] }) {
  const keys = ["title", ...preset.map(({ name }) => `preset.${name}`), ...(question ? ["ask", ...question.choices.map((name) => `choice.${name}`)] : [])];
  for (const [language, own] of Object.entries(texts)) {
    const key = keys.find((key) => !readText(own, key).trim());
    if (key) return { language, field: `[data-text="${CSS.escape(key)}"]`, why: "teach.say.fill_in" };
  }
  if (question && !question.choices.includes(question.right)) return { field: "[name=right]", why: "teach.say.mark_right" };
  const open = goal?.needs.findIndex((need) => !Number.isFinite(need.most ?? need.least)) ?? -1;
  return open < 0 ? undefined : { field: `#needs li:nth-child(${open + 1}) input`, why: "teach.say.give_number" };
}
