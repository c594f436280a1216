import { type MessageFormatElement, parse, TYPE } from "@formatjs/icu-messageformat-parser";
import type { Language } from "../src/i18n/language";
import type { Messages } from "../src/i18n/translator";

function flattenElements(elements: MessageFormatElement[]): MessageFormatElement[] {
  return elements.flatMap((element) => {
    if (element.type === TYPE.tag) return [element, ...flattenElements(element.children)];
    if (!("options" in element)) return [element];
    return [element, ...flattenElements(Object.values(element.options).flatMap((option) => option.value))];
  });
}

/** The type that a placeholder requires. A translation may use `plural` where English uses `number`, and so on. */
const PLACEHOLDER_TYPES: Partial<Record<TYPE, string>> = {
  [TYPE.argument]: "string",
  [TYPE.select]: "string",
  [TYPE.number]: "number",
  [TYPE.plural]: "number",
  [TYPE.date]: "Date",
  [TYPE.time]: "Date",
  [TYPE.tag]: "tag",
};

function formatPlaceholders(message: string): string {
  const placeholders = flattenElements(parse(message)).flatMap((element) =>
    "value" in element && element.type in PLACEHOLDER_TYPES
      ? `${element.value}: ${PLACEHOLDER_TYPES[element.type]}`
      : [],
  );
  return `{${[...new Set(placeholders)].sort().join(", ")}}`;
}

function findMissingPluralForms(message: string, language: Language): string[] {
  return flattenElements(parse(message)).flatMap((element) => {
    if (element.type !== TYPE.plural) return [];
    const { pluralCategories } = new Intl.PluralRules(language, {
      type: element.pluralType,
    }).resolvedOptions();
    return pluralCategories.filter((category) => !(category in element.options));
  });
}

/** Lists the differences in keys and placeholders between `messages` and `english`, and missing plural forms. */
export function findCatalogueErrors(english: Messages, messages: Messages, language: Language): string[] {
  return Object.keys({ ...english, ...messages }).flatMap((key) => {
    const [source, message] = [english[key], messages[key]];
    if (source === undefined) return `"${key}" is not an English key`;
    if (!message) return `"${key}" is missing`;
    const [expected, actual] = [formatPlaceholders(source), formatPlaceholders(message)];
    if (expected !== actual) return `"${key}" has the placeholders ${actual}, expected ${expected}`;
    return findMissingPluralForms(message, language).map(
      (form) => `"${key}" lacks the plural form "${form}"`,
    );
  });
}

/**
 * Lists the `keys` that `source` neither contains as a string literal nor can build with a template literal that
 * starts with a dotted prefix, such as `street.${name}`.
 */
export function findUnusedKeys(keys: string[], source: string): string[] {
  const prefixes = [...source.matchAll(/`([\w.]+\.)\$\{/g)].flatMap((match) => match[1] ?? []);
  return keys.filter(
    (key) => !source.includes(`"${key}"`) && !prefixes.some((prefix) => key.startsWith(prefix)),
  );
}
