// Defines structuredClone.
({ defineMethods }) => {
  const errorTypes = { EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
  const getTag = (value) => Object.prototype.toString.call(value).slice(8, -1);

  // Returns a copy of value without its entries and properties.
  const createCopy = (value, clone) => {
    const tag = getTag(value);
    if (Array.isArray(value)) return new Array(value.length);
    if (value instanceof Map) return new Map();
    if (value instanceof Set) return new Set();
    if (value instanceof ArrayBuffer) return value.slice(0);
    if (value instanceof DataView)
      return new DataView(clone(value.buffer), value.byteOffset, value.byteLength);
    if (ArrayBuffer.isView(value))
      return new globalThis[tag](clone(value.buffer), value.byteOffset, value.length);
    if (value instanceof Error) {
      const options = Object.hasOwn(value, "cause") ? { cause: clone(value.cause) } : {};
      return new (errorTypes[value.name] ?? Error)(value.message, options);
    }
    if (tag === "Date" || tag === "RegExp") return new globalThis[tag](value);
    if (/^(Number|String|Boolean|BigInt)$/.test(tag)) return Object(value.valueOf());
    if (/^(Symbol|.*Function|Weak.*|Promise|Generator|.*Iterator.*)$/.test(tag)) {
      throw Object.assign(new Error(`structuredClone cannot copy a ${tag}`), { name: "DataCloneError" });
    }
    return {};
  };

  defineMethods(globalThis, {
    structuredClone(original, options) {
      if (options?.transfer?.length)
        throw new TypeError('structuredClone: the option "transfer" is not supported');
      const copies = new Map();
      const clone = (value) => {
        if (Object(value) !== value && typeof value !== "symbol") return value;
        if (copies.has(value)) return copies.get(value);
        const isPlain = Object.getPrototypeOf(value) === Object.prototype;
        const copy = isPlain ? {} : createCopy(value, clone);
        copies.set(value, copy);
        if (isPlain || Array.isArray(copy) || getTag(copy) === "Object") {
          for (const key of Object.keys(value)) {
            const item = clone(value[key]);
            if (key !== "__proto__") copy[key] = item;
            else
              Object.defineProperty(copy, key, {
                value: item,
                writable: true,
                enumerable: true,
                configurable: true,
              });
          }
        } else if (copy instanceof Map) {
          for (const [key, item] of value) copy.set(clone(key), clone(item));
        } else if (copy instanceof Set) {
          for (const item of value) copy.add(clone(item));
        }
        return copy;
      };
      return clone(original);
    },
  });
};
