// Corrects JSON for text that is not ASCII.
({ defineMethods }) => {
  const { parse, stringify } = JSON;
  const decodeEscape = (sequence, hex) => (hex ? String.fromCharCode(Number.parseInt(hex, 16)) : sequence);
  defineMethods(JSON, {
    // goja replaces a lone surrogate with U+FFFD.
    parse(text, reviver) {
      const source = `${text}`;
      const decoded = source.includes("\\u")
        ? source.replace(/\\(?:u([\da-fA-F]{4})|.)/g, decodeEscape)
        : source;
      if (!decoded.isWellFormed()) throw new TypeError("JSON.parse: a lone surrogate is not supported");
      return parse(source, reviver);
    },
    // goja writes each UTF-8 byte of space as a character. A tab occurs in JSON only as indentation.
    stringify(value, replacer, space) {
      if (typeof space !== "string" || space === "") return stringify(value, replacer, space);
      return stringify(value, replacer, "\t")?.replaceAll("\t", () => space.slice(0, 10));
    },
  });
};
