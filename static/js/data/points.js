// The data as points in the link.

/** @import { Changes } from "../common/net.js" */
/** @import { Lab } from "../lab/lab.js" */

/** @typedef {number[][]} Rows Each holds its features, then its target. */

/** @param {URLSearchParams} query */
function dataOf(query) {
  return String([query.getAll("x"), query.get("y")]);
}

export class Points {
  #lab;
  /** @type {{data: string, rows: Rows} | undefined} The last edit, which the picture may not show yet. */
  #edited;

  /** @param {Lab} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  /** @returns {Rows | undefined} nothing where the data is too large for a link */
  get rows() {
    if (this.#edited?.data === dataOf(this.#lab.query)) return this.#edited.rows;
    const columns = this.#lab.picture?.scene.points?.columns;
    return columns?.[0].map((_, i) => columns.map((column) => column[i]));
  }

  /**
   * The settings that put these rows in place of the data on show, and leave the run as it is.
   * @param {Rows} rows
   * @returns {Changes}
   */
  changes(rows) {
    const { query, picture } = this.#lab;
    const columns = rows[0].map((_, k) => rows.map((row) => row[k]).join(",")), y = columns.pop() ?? "";
    const kept = Object.entries(picture?.scene.points?.keeps ?? {}).filter(([name]) => !query.has(name));
    this.#edited = { data: String([columns, y]), rows };
    return { ...Object.fromEntries(kept), data: "", features: "", target: "", positive: "", x: columns, y };
  }
}
