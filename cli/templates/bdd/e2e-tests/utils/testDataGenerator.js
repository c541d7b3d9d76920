import { randomInt } from 'node:crypto';

/** @param {number} count */
const digits = (count) => randomInt(10 ** (count - 1), 10 ** count);

/**
 * The first that fits a field's name decides.
 * @type {[RegExp, () => string | number][]}
 */
const GENERATORS = [
  [/^unique$/, () => `u${digits(11)}`],
  [/email/i, () => `user${digits(6)}@example.com`],
  [/phone/i, () => `2025${digits(6)}`],
  [/company.*name|name.*company/i, () => `Maple Works ${digits(6)}`],
  [/username/i, () => `user${digits(6)}`],
  [/name/i, () => `Robin Maple${digits(6)}`],
  [/catchphrase/i, () => `Simply better ${digits(6)}`],
  [/address|street/i, () => `${digits(3)} Maple Street`],
  [/city/i, () => 'Mapleton'],
  [/zip|postal/i, () => digits(5)],
  [/country/i, () => 'Canada'],
  [/state/i, () => 'Oregon'],
  [/website|url/i, () => `https://example.com/${digits(6)}`],
  [/description|comment/i, () => `A short note about maple ${digits(6)}`],
  [/id|number|code/i, () => digits(8)],
  [/tag/i, () => digits(6)],
  [/date/i, () => new Date(Date.now() + 30 * 864e5).toISOString().slice(0, 10)],
  [/amount|price|quantity/i, () => randomInt(1, 1001)],
];

/** @param {string} field */
export function generateValueForField(field) {
  return String(GENERATORS.find(([pattern]) => pattern.test(field))?.[1]() ?? `maple${digits(6)}`);
}
