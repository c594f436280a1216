import { defineMessages } from "../../i18n/define";

export const t = defineMessages(import.meta.url, {
  fourColours: "Four-colour deck",
  sound: "Sound on your turn",
  soundWhenMuted: "Sound in silent mode too",
  soundWhenMutedHint: "This pauses any music that the phone is playing.",
  vibration: "Vibrate on your turn",
  keepAwake: "Keep the screen on",
  shortcuts: "Keyboard keys",
  shortcutsHint:
    "F folds, C checks or calls, R raises. M, H, P and A pick minimum, half pot, pot and all-in; ↑ and ↓ adjust.",
});
