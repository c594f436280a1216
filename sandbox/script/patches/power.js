// Defines the function that the rewritten ** operator calls.
({ defineMethods }) => {
  const { pow } = Math;
  defineMethods(globalThis, {
    "%power": (base, exponent) => (typeof base === "bigint" ? base ** exponent : pow(base, exponent)),
  });
};
