import { t } from "./strings";

export const ARENA_BACK_LINK: [string, string] = ["/arena/", t("title")];

export const buildPlayerPath = (urlId: string) => `/arena/players/${urlId}`;
export const buildEditorPath = (urlId: string) => `${buildPlayerPath(urlId)}/editor`;
export const buildMatchPath = (urlId: string) => `/arena/matches/${urlId}`;
