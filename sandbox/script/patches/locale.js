// Defines the locale-sensitive methods for en-US, the default, and en-GB. Any other
// locale, and any option that is not implemented, throws a RangeError that names it.
({ defineMethods, compareText }) => {
  const booleans = [true, false];
  const digitCounts = Array.from({ length: 21 }, (_, count) => count);
  const numberOptions = {
    style: ["decimal", "percent"],
    minimumFractionDigits: digitCounts,
    maximumFractionDigits: digitCounts,
    useGrouping: booleans,
  };
  const collationStrengths = { base: "level1", accent: "level2", variant: "level3" };
  const collationOptions = { numeric: booleans, sensitivity: Object.keys(collationStrengths) };

  // Returns the locale in lower case. allowedOptions maps each option's name to its supported values.
  const resolveLocale = (method, locales, options, allowedOptions) => {
    const requested = [locales].flat()[0] ?? "en-US";
    const locale = `${requested}`.toLowerCase();
    if (!["en", "en-us", "en-gb"].includes(locale)) {
      throw new RangeError(`${method}: the locale "${requested}" is not supported: use "en-US" or "en-GB"`);
    }
    for (const [name, value] of Object.entries(options ?? {})) {
      if (value !== undefined && !allowedOptions[name]?.includes(value)) {
        throw new RangeError(`${method}: the option ${name}: ${JSON.stringify(value)} is not supported`);
      }
    }
    return locale;
  };

  // Returns the digits of |value| * 10 ** scale. Like ICU, it rounds the shortest decimal form half up.
  const roundToDigits = (value, scale) => {
    const [mantissa, exponent = 0] = `${value}`.replace(/^-/, "").split("e");
    const [integer, fraction = ""] = mantissa.split(".");
    const shift = scale + Number(exponent) - fraction.length;
    const digits = BigInt(integer + fraction);
    const factor = 10n ** BigInt(Math.abs(shift));
    return `${shift >= 0 ? digits * factor : (digits + factor / 2n) / factor}`;
  };

  const formatNumber = (value, locales, options = {}) => {
    resolveLocale("toLocaleString", locales, options, numberOptions);
    const isPercent = options.style === "percent";
    const minimum = options.minimumFractionDigits ?? 0;
    const maximum = options.maximumFractionDigits ?? Math.max(minimum, isPercent ? 0 : 3);
    if (minimum > maximum) throw new RangeError("maximumFractionDigits is less than minimumFractionDigits");
    const sign = value < 0 || Object.is(value, -0) ? "-" : "";
    const suffix = isPercent ? "%" : "";
    if (typeof value === "number" && !Number.isFinite(value)) {
      return sign + (Number.isNaN(value) ? "NaN" : "∞") + suffix;
    }
    const digits = roundToDigits(value, maximum + (isPercent ? 2 : 0)).padStart(maximum + 1, "0");
    const integer = digits.slice(0, digits.length - maximum);
    const fraction = digits.slice(integer.length).replace(/0+$/, "").padEnd(minimum, "0");
    const grouped = options.useGrouping === false ? integer : integer.replace(/\B(?=(\d{3})+$)/g, ",");
    return sign + grouped + (fraction && `.${fraction}`) + suffix;
  };

  const padTwo = (number) => `${number}`.padStart(2, "0");
  const formatDay = (date, isBritish) => {
    const [day, month, year] = [date.getUTCDate(), date.getUTCMonth() + 1, date.getUTCFullYear()];
    const yearOfEra = year > 0 ? year : 1 - year;
    return isBritish ? `${padTwo(day)}/${padTwo(month)}/${yearOfEra}` : `${month}/${day}/${yearOfEra}`;
  };
  const formatTime = (date, isBritish) => {
    const hours = date.getUTCHours();
    const rest = `${padTwo(date.getUTCMinutes())}:${padTwo(date.getUTCSeconds())}`;
    return isBritish ? `${padTwo(hours)}:${rest}` : `${hours % 12 || 12}:${rest} ${hours < 12 ? "AM" : "PM"}`;
  };
  const dateFormats = {
    toLocaleString: [formatDay, formatTime],
    toLocaleDateString: [formatDay],
    toLocaleTimeString: [formatTime],
  };
  for (const [method, formats] of Object.entries(dateFormats)) {
    defineMethods(Date.prototype, {
      [method](locales, options) {
        if (Number.isNaN(this.getTime())) return "Invalid Date";
        const isBritish = resolveLocale(method, locales, options, { timeZone: ["UTC"] }) === "en-gb";
        return formats.map((format) => format(this, isBritish)).join(", ");
      },
    });
  }

  for (const prototype of [Number.prototype, BigInt.prototype]) {
    defineMethods(prototype, {
      toLocaleString(locales, options) {
        return formatNumber(prototype.valueOf.call(this), locales, options);
      },
    });
  }
  // goja's methods do not pass their arguments on to the items.
  for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)]) {
    defineMethods(prototype, {
      toLocaleString(locales, options) {
        return Array.from(this, (item) => item?.toLocaleString(locales, options) ?? "").join();
      },
    });
  }

  // Collation orders digit sequences of equal length by value.
  const padNumbers = (text, width) => text.replace(/\d+/g, (digits) => digits.padStart(width, "0"));
  const { localeCompare } = String.prototype;
  defineMethods(String.prototype, {
    localeCompare(other, locales, options) {
      if (locales !== undefined || options !== undefined)
        resolveLocale("localeCompare", locales, options, collationOptions);
      if (options === undefined) return localeCompare.call(this, other);
      const texts = [`${this}`, `${other}`];
      const width = Math.max(texts[0].length, texts[1].length);
      const [a, b] = options.numeric ? texts.map((text) => padNumbers(text, width)) : texts;
      return compareText(a, b, `en-u-ks-${collationStrengths[options.sensitivity ?? "variant"]}`);
    },
    toLocaleLowerCase(locales) {
      resolveLocale("toLocaleLowerCase", locales);
      return `${this}`.toLowerCase();
    },
    toLocaleUpperCase(locales) {
      resolveLocale("toLocaleUpperCase", locales);
      return `${this}`.toUpperCase();
    },
  });
};
