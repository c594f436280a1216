// Code generated from felt/gateway/operator by `npm run generate`. DO NOT EDIT.

export type ActorTree = {
  kinds: Array<import("./actors").KindCount>;
  actors: Array<import("./actors").ActorNode | null>;
};
export type Health = {
  ok: boolean;
  activeRooms: number;
  activeMatches: number;
  uptime: number;
};
export type KickRequest = {
  userId: string;
  roomId?: string;
  reason?: string;
};
export type KickResult = {
  ok: boolean;
  kicked: boolean;
  userId?: string;
};
