// Expects the results of what the browser works on for the page, with no timer or request to show.

/**
 * @param {string} what
 * @param {() => boolean} [isMoot] Whether its end no longer matters.
 */
function expectJob(what, isMoot) {
  const began = native.now();
  return expect(`${what} has not finished`,
    { isOver: () => isMoot?.() || native.now() - began > LONGEST_REQUEST_MS });
}

/**
 * @param {any} prototype
 * @param {string[]} names Of methods that return a promise.
 * @param {string} what
 */
function trackPromises(prototype, names, what) {
  for (const name of names.filter((each) => prototype?.[each])) {
    const method = prototype[name];
    prototype[name] = function (/** @type {unknown[]} */ ...values) {
      const result = method.apply(this, values);
      return isInsidePoll() ? result : result.finally(expectJob(what));
    };
  }
}

/**
 * @param {any} prototype
 * @param {string[]} names Of methods whose result, or else whose object, fires an event at the end.
 * @param {string[]} endings
 * @param {string} what
 */
function trackEndings(prototype, names, endings, what) {
  for (const name of names) {
    const method = prototype[name];
    prototype[name] = function (/** @type {unknown[]} */ ...values) {
      const result = method.apply(this, values);
      if (isInsidePoll()) return result;
      const fulfil = expectJob(what);
      for (const type of endings) (result ?? this).addEventListener(type, fulfil, { once: true });
      return result;
    };
  }
}

/**
 * An image that is loaded outside the page is a request, whose answer only a script awaits. It is
 * `complete` a task before that script hears of it, so only its event ends the wait.
 */
function trackLooseImages() {
  /** @type {WeakSet<object>} */
  const heard = new WeakSet();
  overhear(HTMLImageElement.prototype, "addEventListener", (image) => heard.add(image));
  const { get, set } = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src") ?? {};
  Object.defineProperty(HTMLImageElement.prototype, "src", {
    get,
    set(address) {
      set?.call(this, address);
      if (!hasActed || isInsidePoll() || this.isConnected) return;
      const fulfil = expectJob("the loading of an image",
        () => this.isConnected || !(this.onload || this.onerror || heard.has(this)));
      for (const type of ["load", "error"]) {
        EventTarget.prototype.addEventListener.call(this, type, fulfil, { once: true });
      }
    },
  });
}

function trackJobs() {
  trackLooseImages();
  // Their promises may last as long as the page, but their callbacks come at once.
  overhear(window.LockManager?.prototype, "request", () => expectDelay(SCHEDULING_MS));
  overhear(window.Geolocation?.prototype, "getCurrentPosition", () => expectDelay(SCHEDULING_MS));
  trackPromises(HTMLImageElement.prototype, ["decode"], "the decoding of an image");
  trackPromises(window, ["createImageBitmap"], "the decoding of an image");
  trackPromises(window.WebAssembly, ["compile", "compileStreaming", "instantiate",
    "instantiateStreaming"], "a computation");
  trackPromises(window.CacheStorage?.prototype, ["open", "match"], "a database");
  trackPromises(window.Cache?.prototype, ["add", "addAll", "match", "put"], "a database");
  trackPromises(window.SubtleCrypto?.prototype, ["decrypt", "deriveBits", "deriveKey", "digest",
    "encrypt", "generateKey", "importKey", "sign", "unwrapKey", "verify"], "a computation");
  trackPromises(Blob.prototype, ["arrayBuffer", "bytes", "text"], "the reading of a file");
  trackEndings(FileReader.prototype, ["readAsArrayBuffer", "readAsBinaryString", "readAsDataURL",
    "readAsText"], ["loadend"], "the reading of a file");
  trackEndings(IDBFactory.prototype, ["open"], ["success", "error"], "a database");
  trackEndings(IDBDatabase.prototype, ["transaction"], ["complete", "abort"], "a database");
}
