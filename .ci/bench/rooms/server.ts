// The part of docs/rooms-protocol.md that the load generator uses, on Node, ws and poker-ts.
// It has no passwords, reconnection, bots, leaving, rate limits, queries or durability.
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import {
  flushSockets,
  generateId,
  generateToken,
  type Request,
  RequestError,
  sendAck,
  sendMessage,
  type User,
} from "./connection.ts";
import type { Settings } from "./game.ts";
import { Room, roomsByCode } from "./room.ts";

const IDLE_TIMEOUT_MS = 45_000;
const MAX_MESSAGE_BYTES = 8192;
const DEFAULT_SETTINGS: Settings = {
  maxSeats: 9,
  startStack: 500,
  smallBlind: 5,
  bigBlind: 10,
  actionTimeoutMs: 30_000,
};

const usersBySessionToken = new Map<string, User>();

function getRoom(user: User, request: Request) {
  if (!user.room || user.room.id !== request.roomId) throw new RequestError("ROOM_NOT_FOUND");
  return user.room;
}

function resolveSettings(requested: Partial<Settings> | undefined) {
  const settings = { ...DEFAULT_SETTINGS };
  for (const name of Object.keys(settings) as (keyof Settings)[]) {
    settings[name] = requested?.[name] ?? settings[name];
    if (!Number.isSafeInteger(settings[name]) || settings[name] < 1)
      throw new RequestError("BAD_REQUEST", `${name} must be a positive integer`);
  }
  if (settings.maxSeats < 2 || settings.maxSeats > 9)
    throw new RequestError("BAD_REQUEST", "maxSeats must be from 2 to 9");
  return settings;
}

function handleRequest(user: User, request: Request | null) {
  if (
    typeof request?.requestId !== "string" ||
    request.requestId.length < 1 ||
    request.requestId.length > 64
  ) {
    throw new RequestError("BAD_REQUEST", "requestId must be a string of 1 to 64 characters");
  }
  switch (request.type) {
    case "game.action": {
      const { match } = getRoom(user, request);
      if (!match || request.matchId !== match.id) throw new RequestError("NOT_IN_MATCH");
      return match.handleAction(user, request);
    }
    case "game.ping":
      return sendAck(user, request);
    case "room.create":
      if (user.room) throw new RequestError("ALREADY_IN_ROOM");
      return new Room(user, resolveSettings(request.settings)).seatUser(user, request);
    case "room.join": {
      const room = roomsByCode.get(String(request.roomCode).replaceAll(" ", "").toUpperCase());
      if (!room) throw new RequestError("ROOM_NOT_FOUND");
      return room.seatUser(user, request);
    }
    case "game.ready": {
      const room = getRoom(user, request);
      user.isReady = request.ready !== false;
      sendAck(user, request, { ready: user.isReady });
      return room.broadcastSnapshot();
    }
    case "game.start":
      return getRoom(user, request).startMatch(user, request);
    default:
      throw new RequestError("BAD_REQUEST", "type is unknown");
  }
}

function parseJson<T>(text: string): T | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function attachConnection(user: User, webSocket: WebSocket, socket: Duplex) {
  if (user.connection) {
    sendMessage(user, "session.kicked", { userId: user.id, reason: "duplicate_connection" });
    user.connection.webSocket.close(4002);
  }
  const connection = { webSocket, socket, isCorked: false, lastReadAt: Date.now() };
  user.connection = connection;
  webSocket.on("error", () => {}); // a close event follows
  webSocket.on("close", () => {
    if (user.connection === connection) user.connection = null;
  });
  webSocket.on("message", (data) => {
    if (user.connection !== connection) return;
    connection.lastReadAt = Date.now();
    const request = parseJson<Request>(data.toString());
    try {
      handleRequest(user, request);
    } catch (cause) {
      if (!(cause instanceof RequestError)) throw cause;
      const error = { code: cause.code, message: cause.message, retryable: false };
      sendMessage(user, "game.error", { requestId: request?.requestId, ...error, error });
    }
    flushSockets();
  });
  sendMessage(user, "session.ready", {
    userId: user.id,
    displayName: user.displayName,
    roomId: user.room?.id,
  });
  flushSockets();
}

function closeIdleConnections() {
  const cutoff = Date.now() - IDLE_TIMEOUT_MS;
  for (const { connection } of usersBySessionToken.values()) {
    if (connection && connection.lastReadAt < cutoff) connection.webSocket.terminate();
  }
}

function writeJson(response: ServerResponse, status: number, body: object, headers?: OutgoingHttpHeaders) {
  response.writeHead(status, { "Content-Type": "application/json", ...headers }).end(JSON.stringify(body));
}

const isCrossOrigin = ({ headers }: IncomingMessage) =>
  headers.origin !== undefined && headers.origin !== `http://${headers.host}`;

function createGuest(body: string, response: ServerResponse) {
  const displayName = parseJson<{ displayName: unknown }>(body)?.displayName;
  if (typeof displayName !== "string" || !displayName)
    return writeJson(response, 400, { error: "displayName is required." });
  const user = {
    id: generateId("u_"),
    displayName,
    connection: null,
    room: null,
    seatId: -1,
    isReady: false,
    reconnectToken: "",
  };
  const token = generateToken();
  usersBySessionToken.set(token, user);
  writeJson(
    response,
    201,
    { user: { id: user.id, displayName, guest: true, admin: false } },
    { "Set-Cookie": `felt_session=${token}; Path=/; HttpOnly; SameSite=Lax` },
  );
}

const server = createServer((request, response) => {
  if (request.url === "/healthz") return writeJson(response, 200, { ok: true });
  if (request.method !== "POST" || request.url !== "/api/auth/guest")
    return writeJson(response, 404, { error: "There is no such page." });
  if (isCrossOrigin(request)) return writeJson(response, 403, { error: "That origin is not allowed." });
  let body = "";
  request.setEncoding("utf8");
  request.on("data", (chunk) => {
    body += chunk;
    if (body.length > MAX_MESSAGE_BYTES) request.destroy();
  });
  request.on("end", () => createGuest(body, response));
});

const webSocketServer = new WebSocketServer({
  noServer: true,
  maxPayload: MAX_MESSAGE_BYTES,
  perMessageDeflate: false,
  clientTracking: false,
});

server.on("upgrade", (request, socket, head) => {
  const user = usersBySessionToken.get(
    /(?:^|;\s*)felt_session=([^;]+)/.exec(request.headers.cookie ?? "")?.[1] ?? "",
  );
  if (request.url !== "/ws/poker" || !user || isCrossOrigin(request)) {
    socket.on("error", () => {});
    socket.end("HTTP/1.1 401 Unauthorized\r\nConnection: close\r\n\r\n");
    return;
  }
  webSocketServer.handleUpgrade(request, socket, head, (webSocket) =>
    attachConnection(user, webSocket, socket),
  );
});

setInterval(closeIdleConnections, IDLE_TIMEOUT_MS / 3).unref();
server.listen({
  port: Number(process.env.PORT ?? 3003),
  host: process.env.HOST ?? "127.0.0.1",
  backlog: 4096,
});
