import { useState } from "preact/hooks";
import { LANGUAGE_STORAGE_NAME, LANGUAGES } from "../i18n/language";
import { language } from "../i18n/locale";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { writeStored } from "../ui/storage";
import { t } from "./strings";

/** Stores `selectedLanguage` and reloads the page, because each language has its own bundle. */
function selectLanguage(selectedLanguage: string): void {
  writeStored(LANGUAGE_STORAGE_NAME, selectedLanguage);
  if (selectedLanguage !== language) location.reload();
}

/** A button for each language, and the note on the translations' origin. */
export function LanguageChoices() {
  return (
    <div class="stack tight">
      <div class="row">
        {Object.entries(LANGUAGES).map(([code, { name, tag }]) => (
          <Button
            key={code}
            small
            lang={tag}
            tone={code === language ? "primary" : undefined}
            aria-pressed={code === language}
            onClick={() => selectLanguage(code)}
          >
            {name}
          </Button>
        ))}
      </div>
      <p class="muted small">{t("language.note")}</p>
    </div>
  );
}

/** A button that opens LanguageChoices in a dialog. */
export function LanguageMenu() {
  const [isOpen, setOpen] = useState(false);
  const { name } = LANGUAGES[language];
  return (
    <>
      <Button
        small
        tone="quiet"
        icon="globe"
        aria-label={t("language.current", { name })}
        onClick={() => setOpen(true)}
      >
        {name}
      </Button>
      {isOpen && (
        <Dialog title={t("language.title")} onClose={() => setOpen(false)}>
          <LanguageChoices />
        </Dialog>
      )}
    </>
  );
}
