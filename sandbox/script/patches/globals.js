// Defines atob, btoa and queueMicrotask.
({ defineMethods, decodeLatin1, encodeLatin1 }) => {
  const createCharacterError = (message) =>
    Object.assign(new Error(message), { name: "InvalidCharacterError" });
  defineMethods(globalThis, {
    atob(text) {
      try {
        return decodeLatin1(Uint8Array.fromBase64(`${text}`).buffer);
      } catch {
        throw createCharacterError("atob: the argument is not valid base64");
      }
    },
    btoa(text) {
      const buffer = encodeLatin1(`${text}`);
      if (!buffer) throw createCharacterError("btoa: the argument has a character above U+00FF");
      return new Uint8Array(buffer).toBase64();
    },
    queueMicrotask(callback) {
      if (typeof callback !== "function") throw new TypeError("queueMicrotask: callback must be a function");
      Promise.resolve().then(() => callback());
    },
  });
};
