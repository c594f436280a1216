// Turn notifications: sound, vibration, the document title and screen reader announcements.
import { useEffect, useRef } from "preact/hooks";
import { formatAccessibleText, type LogLine } from "../hand/describe";
import { formatCardName } from "../table/cards";
import { TIME_WARNING_MS } from "../table/Seat";
import { formatList } from "../ui/format";
import { announceText } from "../ui/messages";
import { findLastHandIndex } from "./match/keyframes";
import { sound, soundWhenMuted, vibration } from "./preferences";
import type { Room } from "./room";
import { t } from "./strings";

const TURN_NOTES = [659, 880];
const TIME_WARNING_NOTES = [880, 880, 880];
const NOTE_SECONDS = 0.13;

declare global {
  interface Navigator {
    /** The Audio Session API, which only Safari has. */
    audioSession?: { type: string };
  }
}

let audio: AudioContext | undefined;

/** Resumes the AudioContext on user gestures, as autoplay policies require, and after a screen lock suspends it. */
export function unlockSoundOnTouch(): void {
  const resumeAudio = () => {
    audio ??= new AudioContext();
    void audio.resume();
  };
  addEventListener("click", resumeAudio);
  addEventListener("keydown", resumeAudio);
  document.addEventListener("visibilitychange", () => document.hidden || audio?.resume().catch(() => {}));
}

function playAlert(notes: number[]): void {
  // Safari does not implement the Vibration API.
  if (vibration.value && audio) navigator.vibrate?.(notes.flatMap(() => [90, 60]));
  if (!sound.value || audio?.state !== "running") return;
  for (const [index, frequency] of notes.entries()) {
    const startTime = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, startTime)
      .linearRampToValueAtTime(0.2, startTime + 0.01)
      .exponentialRampToValueAtTime(0.001, startTime + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(startTime);
    tone.stop(startTime + 0.5);
  }
}

export function useAlerts(room: Room): void {
  const { log, table } = room.viewState.value;
  const turn = room.turn.value;
  const code = room.snapshot.value.roomCode;

  // An iPhone's silent switch mutes Web Audio unless the session's type is "playback".
  const overridesSilentSwitch = sound.value && soundWhenMuted.value;
  useEffect(() => {
    const { audioSession } = navigator;
    if (!audioSession || !overridesSilentSwitch) return;
    audioSession.type = "playback";
    return () => {
      audioSession.type = "auto";
    };
  }, [overridesSilentSwitch]);

  const lastAnnouncedLine = useRef<LogLine | undefined>(undefined);
  useEffect(() => {
    // The last announced line is absent from `log` if `rebuildLog` has replaced its hand.
    const lastAnnouncedIndex = lastAnnouncedLine.current ? log.lastIndexOf(lastAnnouncedLine.current) : -1;
    const newLines = log.slice(lastAnnouncedIndex < 0 ? findLastHandIndex(log) : lastAnnouncedIndex + 1);
    if (newLines.length > 0) announceText(newLines.map(formatAccessibleText).join(". "));
    lastAnnouncedLine.current = log.at(-1);
  }, [log]);

  useEffect(() => {
    const previousTitle = document.title;
    document.title = turn ? t("turnTitle") : t("tableTitle", { roomCode: code });
    if (turn) {
      const cards = formatList(turn.holeCards.map(formatCardName));
      announceText(t("turnAnnouncement", { callAmount: turn.callAmount, pot: turn.pot, cards }));
      playAlert(TURN_NOTES);
    }
    return () => {
      document.title = previousTitle;
    };
  }, [turn?.turnId, code]);

  const endsAt = turn && table?.clock?.endsAt;
  useEffect(() => {
    const delayMs = (endsAt ?? 0) - TIME_WARNING_MS - Date.now();
    if (delayMs < 1000) return;
    const timer = setTimeout(() => {
      announceText(t("timeWarning", { count: TIME_WARNING_MS / 1000 }));
      playAlert(TIME_WARNING_NOTES);
    }, delayMs);
    return () => clearTimeout(timer);
  }, [endsAt]);
}
