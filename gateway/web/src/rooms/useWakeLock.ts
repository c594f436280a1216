// Keeps the screen on, because a locked phone drops its connection and cannot signal the turn.
import { useEffect } from "preact/hooks";
import "./keep-awake.css";

const FRAME_INTERVAL_MS = 1000;

/** Acquires a Screen Wake Lock, and returns the function that releases it. */
function requestWakeLock(): () => void {
  // The request is rejected in battery-saver mode; the screen then locks as usual.
  const sentinel = navigator.wakeLock.request("screen").catch(() => undefined);
  return () => void sentinel.then((lock) => lock?.release());
}

/**
 * Plays a one-pixel video, and returns the function that stops it. Chromium keeps the screen on for a muted video
 * this small only if its source is a MediaStream. WebKit also requires an unmuted audio track, which may be silent.
 */
function playKeepAwakeVideo(): () => void {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const context = canvas.getContext("2d");
  const stream = canvas.captureStream();
  const audio = navigator.audioSession && new AudioContext();
  for (const track of audio?.createMediaStreamDestination().stream.getTracks() ?? []) stream.addTrack(track);
  const video = Object.assign(document.createElement("video"), {
    className: "keep-awake",
    ariaHidden: "true",
    muted: !audio,
    playsInline: true,
    srcObject: stream,
  });
  document.body.append(video);
  const drawFrame = () => context?.fillRect(0, 0, canvas.width, canvas.height);
  const timer = setInterval(drawFrame, FRAME_INTERVAL_MS);
  drawFrame();
  video.play().catch(() => {});
  return () => {
    clearInterval(timer);
    for (const track of stream.getTracks()) track.stop();
    void audio?.close();
    video.remove();
  };
}

/** Keeps the screen on while `enabled` is true and the page is visible. */
export function useWakeLock(enabled: boolean): void {
  useEffect(() => {
    if (!enabled) return;
    // The Screen Wake Lock API exists only in secure contexts, and home games run on plain HTTP.
    const acquireLock = "wakeLock" in navigator ? requestWakeLock : playKeepAwakeVideo;
    let releaseLock: (() => void) | undefined;
    const renewLock = () => {
      releaseLock?.();
      releaseLock = document.hidden ? undefined : acquireLock();
    };
    // Hiding the page releases the lock, and Safari may reject a new request until the next user gesture.
    const handleVisibilityChange = () => {
      renewLock();
      document.addEventListener("click", renewLock, { once: true });
    };
    handleVisibilityChange();
    document.addEventListener("visibilitychange", handleVisibilityChange);
    return () => {
      document.removeEventListener("visibilitychange", handleVisibilityChange);
      document.removeEventListener("click", renewLock);
      releaseLock?.();
    };
  }, [enabled]);
}
