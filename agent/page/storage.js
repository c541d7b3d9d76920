// An origin's local storage and IndexedDB, in Playwright's storage-state form.

/** @type {Record<string, any>} */
const TYPED_ARRAYS = {
  i8: Int8Array, ui8: Uint8Array, ui8c: Uint8ClampedArray, i16: Int16Array, ui16: Uint16Array,
  i32: Int32Array, ui32: Uint32Array, f32: Float32Array, f64: Float64Array, bi64: BigInt64Array,
  bui64: BigUint64Array,
};
/** @type {Record<string, unknown>} */
const SPECIAL_VALUES = {
  "undefined": undefined, "null": null, "NaN": NaN, "Infinity": Infinity, "-Infinity": -Infinity,
  "-0": -0,
};

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
/** @param {string} text */
function fromBase64(text) {
  const letters = atob(text);
  return new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at)).buffer;
}

/**
 * @param {any} value
 * @param {Map<object, number>} ids
 * @returns {unknown}
 */
function encodeStored(value, ids = new Map()) {
  const special = Object.keys(SPECIAL_VALUES).find((key) => Object.is(SPECIAL_VALUES[key], value));
  if (special) return { v: special };
  if (typeof value === "bigint") return { bi: String(value) };
  if (typeof value !== "object") return value;
  if (value instanceof Date) return { d: value.toJSON() };
  if (value instanceof RegExp) return { r: { p: value.source, f: value.flags } };
  if (value instanceof ArrayBuffer) return { ab: { b: toBase64(new Uint8Array(value)) } };
  const k = Object.keys(TYPED_ARRAYS).find((kind) => value instanceof TYPED_ARRAYS[kind]);
  if (k) {
    const bytes = new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
    return { ta: { k, b: toBase64(bytes) } };
  }
  if (ids.has(value)) return { ref: ids.get(value) };
  const id = ids.set(value, ids.size + 1).size;
  if (Array.isArray(value)) return { id, a: value.map((item) => encodeStored(item, ids)) };
  return { id, o: Object.entries(value).map(([k, item]) => ({ k, v: encodeStored(item, ids) })) };
}

/**
 * @param {any} value
 * @param {Map<number, unknown>} objects
 * @returns {any}
 */
function decodeStored(value, objects = new Map()) {
  if (typeof value !== "object" || value === null) return value;
  if ("ref" in value) return objects.get(value.ref);
  if ("v" in value) return SPECIAL_VALUES[value.v];
  if ("bi" in value) return BigInt(value.bi);
  if ("d" in value) return new Date(value.d);
  if ("r" in value) return new RegExp(value.r.p, value.r.f);
  if ("ab" in value) return fromBase64(value.ab.b);
  if ("ta" in value) return new TYPED_ARRAYS[value.ta.k](fromBase64(value.ta.b));
  /** @type {any} */
  const decoded = value.a ? [] : {};
  objects.set(value.id, decoded);
  for (const item of value.a ?? []) decoded.push(decodeStored(item, objects));
  for (const { k, v } of value.o ?? []) decoded[k] = decodeStored(v, objects);
  return decoded;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new native.Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(new Refused(`IndexedDB failed: ${request.error?.message}`));
    request.addEventListener("blocked", () => reject(new Refused("a page is using its IndexedDB")));
  });
}

/** @param {IDBObjectStore | IDBIndex} holder */
const keyPathOf = ({ keyPath }) =>
  (Array.isArray(keyPath) ? { keyPathArray: keyPath } : { keyPath: keyPath ?? undefined });

/** @param {IDBObjectStore} store */
async function readStore(store) {
  const indexes = [...store.indexNames].map((name) => store.index(name)).map((index) => {
    const { name, multiEntry, unique } = index;
    return { name, ...keyPathOf(index), multiEntry, unique };
  });
  const requests = [store.getAllKeys(), store.getAll()];
  const [keys, values] = await native.Promise.all(requests.map(resultOf));
  const records = values.map((value, at) => ({
    keyEncoded: store.keyPath === null ? encodeStored(keys[at]) : undefined,
    valueEncoded: encodeStored(value),
  }));
  const { name, autoIncrement } = store;
  return { name, autoIncrement, ...keyPathOf(store), records, indexes };
}

/** @param {IDBDatabaseInfo} info */
async function readDatabase({ name = "", version }) {
  const database = await resultOf(indexedDB.open(name));
  const stores = await native.Promise.all([...database.objectStoreNames].map((store) =>
    readStore(database.transaction(store).objectStore(store))));
  database.close();
  return { name, version, stores };
}

async function readStorage() {
  const items = Object.entries(localStorage).map(([name, value]) => ({ name, value }));
  const databases = await native.Promise.all((await indexedDB.databases()).map(readDatabase));
  if (items.length + databases.length === 0) return {};
  return { origin, localStorage: items, indexedDB: databases.length > 0 ? databases : undefined };
}

/** @param {{name: string, version: number, stores: any[]}} saved */
async function writeDatabase({ name, version, stores }) {
  const opening = indexedDB.open(name, version);
  opening.onupgradeneeded = () => {
    for (const { name, autoIncrement, keyPath, keyPathArray, indexes } of stores) {
      const store =
        opening.result.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
      for (const index of indexes ?? []) {
        store.createIndex(index.name, index.keyPathArray ?? index.keyPath, index);
      }
    }
  };
  // An open page may hold the database, so its stores are emptied instead of deleted.
  const database = await resultOf(opening);
  for (const name of database.objectStoreNames) {
    const store = database.transaction(name, "readwrite").objectStore(name);
    store.clear();
    for (const record of stores.find((saved) => saved.name === name)?.records ?? []) {
      store.put("value" in record ? record.value : decodeStored(record.valueEncoded),
        record.key ?? decodeStored(record.keyEncoded));
    }
    await resultOf(database.transaction(name).objectStore(name).count());
  }
  database.close();
}

/** @param {{localStorage?: {name: string, value: string}[], indexedDB?: any[]}} saved */
async function writeStorage(saved = {}) {
  localStorage.clear();
  setStorageItems((saved.localStorage ?? []).map(({ name, value }) => [name, value]));
  const present = (await indexedDB.databases()).map((info) => ({ ...info, stores: [] }));
  const byName = new Map([...present, ...(saved.indexedDB ?? [])].map((each) => [each.name, each]));
  for (const database of byName.values()) await writeDatabase(database);
  return {};
}

/** @param {(storage: Storage) => object} use */
function withLocalStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    throw new Refused(`local storage cannot be used: ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {string[][]} entries */
function setStorageItems(entries) {
  return withLocalStorage((storage) => {
    for (const [name, value] of entries) storage.setItem(name, value);
    return {};
  });
}

/** @param {string} name */
function getStorageItem(name) {
  return withLocalStorage((storage) => ({ value: storage.getItem(name) }));
}
