export const TOURNAMENTS_PATH = "/tournaments/";

export const buildLobbyPath = (code: string) => TOURNAMENTS_PATH + encodeURIComponent(code);
export const buildClockPath = (code: string) => `${buildLobbyPath(code)}/clock`;
export const buildSeatPath = (roomCode: string) => `/texas-holdem/?room=${roomCode}`;
export const buildWatchPath = (roomCode: string) => `/texas-holdem/?watch=${roomCode}`;

/** Returns the URL of `path` for other devices. `publicUrl` is the server's, if it has one. */
export const buildSharedUrl = (path: string, publicUrl?: string) =>
  new URL(path, publicUrl || location.origin);
