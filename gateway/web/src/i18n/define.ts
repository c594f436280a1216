// Runs only in Node. The build replaces each module that calls defineMessages with a compiled catalogue.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import compileMessage from "icu-minify/compile";
import type { Language } from "./language";
import { language } from "./locale";
import { createTranslator, type Messages, type Translator } from "./translator";

const require = createRequire(import.meta.url);

/** Declares the English messages of the `strings.ts` file at `moduleUrl`, and returns its translator. */
export function defineMessages<const English extends Messages>(
  moduleUrl: string,
  english: English,
): Translator<English> {
  const file = fileURLToPath(moduleUrl);
  const messages = language === "en" ? english : loadMessages(file, language);
  return Object.assign(createTranslator<English>(compileMessages(messages)), { english });
}

/** Returns the messages in `targetLanguage` of the `strings.ts` file at the absolute path `file`. */
export function loadMessages(file: string, targetLanguage: Language): Messages {
  if (targetLanguage === "en") return require(file).t.english;
  return require(file.replace(/\.ts$/, `.${targetLanguage}.ts`)).default;
}

export function compileMessages(messages: Messages) {
  const entries = Object.entries(messages).map(([key, message]) => {
    try {
      return [key, compileMessage(message)] as const;
    } catch (cause) {
      throw new Error(`message "${key}" is not valid ICU syntax: ${message}`, { cause });
    }
  });
  return Object.fromEntries(entries);
}
