import { createPersistentSignal } from "../ui/storage";

export const sound = createPersistentSignal("sound", true);
export const vibration = createPersistentSignal("vibration", true);
export const shortcuts = createPersistentSignal("shortcuts", true);
export const soundWhenMuted = createPersistentSignal("soundWhenMuted", true);
export const keepAwake = createPersistentSignal("keepAwake", true);
/** Sent with `room.join`: wait for the big blind instead of posting one, if the game has started. */
export const waitForBigBlind = createPersistentSignal("waitForBigBlind", false);
