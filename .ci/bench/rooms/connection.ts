// Users and their sockets. The messages of one input are written to each socket in one system call.
import { randomBytes } from "node:crypto";
import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";
import type { Settings } from "./game.ts";
import type { Room } from "./room.ts";

export interface Connection {
  webSocket: WebSocket;
  socket: Duplex;
  isCorked: boolean;
  lastReadAt: number;
}

export interface User {
  id: string;
  displayName: string;
  connection: Connection | null;
  room: Room | null;
  seatId: number;
  isReady: boolean;
  reconnectToken: string;
}

/** The union of the fields of all requests. */
export interface Request {
  type: string;
  requestId: string;
  roomId?: string;
  roomCode?: string;
  settings?: Partial<Settings>;
  ready?: boolean;
  matchId?: string;
  handId?: string;
  turnId?: number;
  clientActionId?: string;
  action: string;
  amount: number;
}

export class RequestError extends Error {
  readonly code: string;

  constructor(code: string, message = code) {
    super(message);
    this.code = code;
  }
}

export const generateId = (prefix: string) => prefix + randomBytes(8).toString("hex");
export const generateToken = () => randomBytes(24).toString("base64url");

const TEXT_FRAME = { binary: false };
const corkedConnections: Connection[] = [];

/** Buffers data until flushSockets. */
export function sendText({ connection }: User, data: string | Buffer) {
  if (!connection) return;
  if (!connection.isCorked) {
    connection.isCorked = true;
    connection.socket.cork();
    corkedConnections.push(connection);
  }
  connection.webSocket.send(data, TEXT_FRAME);
}

export function flushSockets() {
  for (const connection of corkedConnections) {
    connection.isCorked = false;
    connection.socket.uncork();
  }
  corkedConnections.length = 0;
}

export function sendMessage(user: User, type: string, fields: object) {
  sendText(user, JSON.stringify({ type, protocolVersion: 1, serverTime: Date.now(), ...fields }));
}

export function sendAck(user: User, request: Request, fields?: object) {
  sendText(
    user,
    JSON.stringify({
      type: "ack",
      protocolVersion: 1,
      serverTime: Date.now(),
      requestId: request.requestId,
      request: request.type,
      ok: true,
      ...fields,
    }),
  );
}
