// Numbers as they stand in a program or a spreadsheet, turned into a link's lists.
// What is not understood is left as typed, so that the server's refusal names it.

/** An innermost list in code. */
const bracketed = /[[({]([^[\](){}]*)[\])}]/g;
/** What may stand around the lists without changing their numbers. */
const harmless = new RegExp([
  /\.(?:reshape|view|unsqueeze)\([-\d, ()]*?\)+|\.(?:float|double|flatten|ravel)\(\)|\.astype\([\w."']*float\d*["']?\)|\.T\b|\[:, *(?:None|np\.newaxis)\]/,
  /,\s*(?:dtype\s*=[\w."']+|(?:np|torch)\.float\d*)/,
  /^[^=\n[({]*(?:=|<-)|\b(?:\w+\.)?(?:array|asarray|tensor|(?:Float|Double)?Tensor|constant|c)(?=\()/,
].map(({ source }) => source).join("|"), "gm");
/** Whole numbers in a row. Python leaves the last one out, and Octave and R do not. */
const pythonRange = /\b(?:(?:np|numpy|torch)\.a|a)?range\((?:(-?\d+), *)?(-?\d+)\)/g, colonRange = /(^|[=([]|<-) *(-?\d+):(-?\d+)(?= *(?:[)\];']|$))/gm;
/** What R prints before each line of a vector. */
const rIndex = /^ *\[\d+\] +(?=[-\dN])/gm;
/** A comment after a list. Inside one, the same signs could be arithmetic. */
const comment = /([\])}][;,]?[ \t]*)(?:#|%|\/\/).*/g;

/** @param {string} text */
function items(text) {
  return text.split(/[\s,]+/).filter(Boolean);
}

/**
 * @param {number} first
 * @param {number} end
 * @returns {string | null} the list, unless it is empty or too long for a link
 */
function countUp(first, end) {
  const most = 1000;
  return end > first && end - first <= most ? `[${Array.from({ length: end - first }, (_, i) => first + i)}]` : null;
}

/** @param {string} typed */
function withRangesAsLists(typed) {
  return typed
    .replace(pythonRange, (range, first, end) => countUp(Number(first ?? 0), Number(end)) ?? range)
    .replace(colonRange, (range, before, first, last) => {
      const list = countUp(Number(first), Number(last) + 1);
      return list ? before + list : range;
    });
}

/**
 * Reads code, in which a comma always parts numbers and a semicolon ends a row.
 * @param {string} typed
 * @returns {{lists: string[][], matrix: boolean} | null} null unless it is only lists
 */
function code(typed) {
  const text = withRangesAsLists(typed.replace(comment, "$1")).replace(harmless, "").replaceAll("，", ",");
  const groups = [...text.matchAll(bracketed)].map((match) => match[1]);
  if (!groups.length || /[^\s,;'[\](){}]/.test(text.replace(bracketed, ""))) return null;
  const lists = groups.flatMap((group) => group.split(";")).map(items).filter((list) => list.length);
  return { lists, matrix: lists.length > groups.length || /[[({]\s*[[({][^[\](){}]*[\])}]\s*,?\s*[[({]/.test(text) };
}

/** @param {string} typed */
function plainList(typed) {
  const cells = typed.replace(/^.*(?:=|<-)/, "").replaceAll("，", ", ").trim().split(/\s*;\s*|,\s+|,$|\s+/).filter(Boolean);
  // A comma inside one of several cells is a decimal one, which the server reads between semicolons.
  return cells.join(cells.some((cell) => cell.includes(",")) ? ";" : ",");
}

/** @param {string} typed */
export function targets(typed) {
  return code(typed)?.lists.flat().join(",") ?? plainList(typed.replace(rIndex, ""));
}

/**
 * @param {string} typed a line or a list for each feature, one feature as a column, or a matrix
 * @param {string} y the targets' list. A matrix with a row for each target has the features as columns.
 */
export function features(typed, y) {
  const read = code(typed);
  if (!read && typed.match(rIndex)) return [plainList(typed.replace(rIndex, ""))];
  if (!read) {
    const lines = typed.split("\n").map(plainList).filter(Boolean);
    return lines.some((line) => /[,;]/.test(line)) ? lines : [plainList(typed)];
  }
  const { lists, matrix } = read, count = y.split(y.includes(";") ? ";" : ",").length;
  const byRows = lists.length === count && lists.every((list) => list.length === lists[0].length) && (matrix || lists[0].length !== count);
  const columns = byRows ? lists[0].map((_, j) => lists.map((row) => row[j])) : lists;
  // A column of ones is how many programs hold b.
  const ones = columns.length > 1 ? columns.findIndex((column) => column.every((cell) => Number(cell) === 1)) : -1;
  return columns.filter((_, j) => j !== ones).map((list) => list.join(","));
}
