/** The name of each language in that language, and its BCP 47 tag. */
export const LANGUAGES = {
  en: { name: "English", tag: "en" },
  zh: { name: "简体中文", tag: "zh-CN" },
  ru: { name: "Русский", tag: "ru" },
} as const;

export type Language = keyof typeof LANGUAGES;

/** The storage entry that holds the language chosen in the language menu. */
export const LANGUAGE_STORAGE_NAME = "language";

/** Returns the first supported language among the BCP 47 `tags`, or English. */
export function matchLanguage(tags: readonly unknown[]): Language {
  const primarySubtags = tags.map((tag) => String(tag).toLowerCase().split("-")[0] ?? "");
  return primarySubtags.find((subtag): subtag is Language => Object.hasOwn(LANGUAGES, subtag)) ?? "en";
}
