// Sends only the rows that differ from the last look's.

/** @type {{number: number, rows: Row[]}} */
let lastSent = { number: 0, rows: [] };

/**
 * @param {Row} row
 * @param {Row | undefined} other
 */
function isSameRow(row, other) {
  if (row === other) return true;
  if (row.length !== other?.length) return false;
  for (let column = 0; column < row.length; column++) {
    if (row[column] !== other[column]) return false;
  }
  return true;
}

/**
 * Where each element's row is. Its runs of text share its reference, and come later.
 * @param {Row[]} rows
 */
function indexByRef(rows) {
  /** @type {Map<unknown, number>} */
  const indexes = new Map();
  for (let at = rows.length; at-- > 0; ) indexes.set(rows[at][COLUMN.ref], at);
  return indexes;
}

/**
 * @param {Row[]} rows
 * @param {number} held The number of the look whose rows the driver has.
 * @param {number} number This look's.
 * @returns {(Row | {from: number, count: number})[]} New rows, and stretches of the held ones.
 */
function encodeRows(rows, held, number) {
  const known = held === lastSent.number ? lastSent.rows : [];
  lastSent = { number, rows };
  const pieces = [];
  let indexes;
  let stretch;
  for (let at = 0, from = 0; at < rows.length; at++, from++) {
    const row = rows[at];
    if (row[COLUMN.ref] !== known[from]?.[COLUMN.ref]) {
      indexes ??= indexByRef(known);
      from = indexes.get(row[COLUMN.ref]) ?? from;
      stretch = undefined;
    }
    if (isSameRow(row, known[from])) {
      if (!stretch) pieces.push(stretch = { from, count: 0 });
      stretch.count++;
    } else {
      pieces.push(row);
      stretch = undefined;
    }
  }
  return pieces;
}
