// The draft in hand, and which screen and language of it are on show.

import { readText, writeText } from "./draft.js";

/** @import { Draft } from "./draft.js" */
/** @import { Review } from "./replies.js" */

/**
 * Its events are "show" when the form must be filled afresh, "edit" after any change, and "review" when one has come.
 */
export class Editor extends EventTarget {
  /** @type {Draft} */
  draft = { name: "", texts: {}, screen: [] };
  place = 0;
  language = "";
  /** @type {Partial<Review> | undefined} Of a draft that was refused, only why. */
  review;

  get screen() {
    return this.draft.screen[this.place];
  }

  /**
   * @param {"show" | "edit" | "review"} event
   * @param {() => void} listener
   */
  on(event, listener) {
    this.addEventListener(event, listener);
  }

  /** @param {Draft} draft */
  open(draft) {
    this.draft = draft;
    const languages = Object.keys(draft.texts);
    this.show(this.place, [this.language, document.documentElement.lang].find((code) => languages.includes(code)) ?? languages[0]);
  }

  show(place = this.place, language = this.language) {
    this.place = Math.max(0, Math.min(place, this.draft.screen.length - 1));
    this.language = language;
    this.dispatchEvent(new Event("show"));
  }

  edited() {
    this.dispatchEvent(new Event("edit"));
  }

  /**
   * Follows a change that adds, moves or removes fields.
   * @param {number} [place]
   */
  reshaped(place) {
    this.show(place);
    this.edited();
  }

  /** @param {Partial<Review>} review */
  reviewed(review) {
    this.review = review;
    this.dispatchEvent(new Event("review"));
  }

  /**
   * Ties a field to one of the screen's texts.
   * @template {HTMLInputElement | HTMLTextAreaElement} T
   * @param {T} field
   * @param {string} key
   */
  bind(field, key) {
    field.dataset.text = key;
    field.value = readText(this.screen.texts[this.language], key);
    field.oninput = () => {
      writeText(this.screen.texts[this.language], key, field.value);
      this.edited();
    };
    return field;
  }
}
