// Runs a step's own script as a console would: it may await, and its last statement is its value.

const evaluateGlobally = eval;
const AsyncFunction = /** @type {FunctionConstructor} */ (runScript.constructor);

/**
 * Only a function may await, so the last statement is found and returned.
 * @param {string} code
 */
function asAsyncFunction(code) {
  const body = code.replace(/[;\s]+$/, "");
  const breaks = [...body.matchAll(/[;\n}]/g)].map(({ index }) => index + 1);
  for (const at of [0, ...breaks]) {
    try {
      return new AsyncFunction(`${body.slice(0, at)}\nreturn (${body.slice(at)}\n)`);
    } catch {
      // The last statement starts further on.
    }
  }
  return new AsyncFunction(code);
}

/** @param {string} code */
function evaluateCode(code) {
  // A block keeps its declarations to itself.
  const block = /^\{.*\}$/s.test(code) ? `(${code}\n)` : `{${code}\n}`;
  return /\bawait\b/.test(code) ? asAsyncFunction(code)() : evaluateGlobally(block);
}

/** @param {string | (() => unknown)} code A function, if the driver has compiled it. */
async function runScript(code) {
  try {
    const value = await (typeof code === "string" ? evaluateCode(code) : code());
    return { value: typeof value === "object" ? native.stringify(value) : String(value) };
  } catch (error) {
    throw new Refused(`the script threw ${String(error).split("\n")[0]}`);
  }
}
