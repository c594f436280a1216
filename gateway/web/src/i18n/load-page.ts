// The only script that a page's HTML runs. It selects the language, and loads the page's bundle for that language.
import { readStored } from "../ui/storage";
import { LANGUAGE_STORAGE_NAME, LANGUAGES, matchLanguage } from "./language";

const language = matchLanguage([readStored(LANGUAGE_STORAGE_NAME), ...navigator.languages]);
document.documentElement.lang = LANGUAGES[language].tag;
const template = document.querySelector<HTMLTemplateElement>(`template[data-language=${language}]`);
if (template) document.head.append(document.importNode(template.content, true));
