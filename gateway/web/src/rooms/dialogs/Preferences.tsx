import { LanguageChoices } from "../../shell/LanguageMenu";
import { InlineCards } from "../../table/Card";
import { fourColours } from "../../table/preferences";
import { Toggle } from "../../ui/fields";
import { keepAwake, shortcuts, sound, soundWhenMuted, vibration } from "../preferences";
import { bindPreference, WaitForBigBlindToggle } from "../screens/join-fields";
import { t } from "./preferences.strings";

export function Preferences() {
  return (
    <div class="stack tight">
      <Toggle {...bindPreference(fourColours)}>
        {t("fourColours")}{" "}
        <span class="small" aria-hidden="true">
          <InlineCards cards={["As", "Kh", "Qd", "Jc"]} />
        </span>
      </Toggle>
      <Toggle {...bindPreference(sound)}>{t("sound")}</Toggle>
      {navigator.audioSession && sound.value && (
        <Toggle {...bindPreference(soundWhenMuted)} hint={t("soundWhenMutedHint")}>
          {t("soundWhenMuted")}
        </Toggle>
      )}
      {"vibrate" in navigator && <Toggle {...bindPreference(vibration)}>{t("vibration")}</Toggle>}
      <Toggle {...bindPreference(keepAwake)}>{t("keepAwake")}</Toggle>
      <WaitForBigBlindToggle />
      <Toggle {...bindPreference(shortcuts)} hint={t("shortcutsHint")}>
        {t("shortcuts")}
      </Toggle>
      <LanguageChoices />
    </div>
  );
}
