import { LANGUAGES, type Language } from "./language";

/** The language of this bundle. The build substitutes it; in Node it is the environment variable, or English. */
export const language = (process.env.FELT_LANGUAGE ?? "en") as Language;

/** The first argument of every `Intl` constructor. */
export const locale: string = LANGUAGES[language].tag;
