// This browser's activities, homework and uploads. docs/activities.md describes the entries.

import { Shelf } from "../common/shelf.js";

/** @import { Draft } from "../editor/draft.js" */

/**
 * @typedef {object} Activity
 * @property {string} id the server's, or the browser's own until it is saved
 * @property {string} title
 * @property {string} [key]
 * @property {number} [revision] that the draft was made from
 * @property {Draft} [draft] while it has changes that the server lacks
 * @property {number} [time]
 */

/** @typedef {{id: string, key: string, title: string, time?: number}} Homework */
/** @typedef {{id: string, token: string, name: string, query: string, time?: number}} Upload Its token, which deletes it, is kept nowhere else. */

/** @type {Shelf<Activity>} */
export const activities = new Shelf("activity");

/** @type {Shelf<Homework>} */
export const homework = new Shelf("homework");

/** @type {Shelf<Upload>} */
export const uploads = new Shelf("upload");

export function draftID() {
  return `draft-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
}
