import { signal } from "@preact/signals";
import { type Ack, CloseKicked, CloseReplaced, type RequestType } from "../../wire/rooms";
import {
  generateRandomKey,
  NoResponseError,
  RequestError,
  type RequestFields,
  type ServerMessage,
} from "./messages";

const PING_INTERVAL_MS = 15_000;
/**
 * A network failure seldom closes the socket, so it is reopened after this long without a message while a response
 * is pending.
 */
const RESPONSE_TIMEOUT_MS = 6000;
const INITIAL_BACKOFF_MS = 250;
const MAX_BACKOFF_MS = 3000;

/** "replaced" and "kicked" do not reconnect automatically; two tabs would otherwise replace each other indefinitely. */
export type ConnectionState = "closed" | "connecting" | "open" | "lost" | "replaced" | "kicked";

interface Listener {
  onMessage(message: ServerMessage): void;
  /** Called when a connection attempt fails. The WebSocket API does not expose the cause. */
  onUnreachable(): void;
}

/** The connection to /ws/poker. It matches responses to requests by `requestId`, and reconnects with backoff. */
export class PokerSocket {
  readonly connectionState = signal<ConnectionState>("closed");
  private socket?: WebSocket;
  private readonly pendingRequests = new Map<
    string,
    { resolve(ack: Ack): void; reject(error: Error): void }
  >();
  private failureCount = 0;
  private retryTimer?: ReturnType<typeof setTimeout>;
  private responseTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly listener: Listener) {
    const checkConnection = () => this.checkConnection();
    setInterval(checkConnection, PING_INTERVAL_MS);
    addEventListener("online", checkConnection);
    addEventListener("offline", checkConnection);
    addEventListener("pageshow", checkConnection);
    document.addEventListener("visibilitychange", () => document.hidden || checkConnection());
  }

  open(): void {
    this.closeSocket("connecting");
    this.openSocket();
  }

  close(): void {
    this.closeSocket("closed");
  }

  /** Resolves with the ack, or rejects with RequestError or NoResponseError. */
  sendRequest(type: RequestType, fields: RequestFields = {}): Promise<Ack> {
    if (this.connectionState.peek() !== "open") return Promise.reject(new NoResponseError());
    const requestId = generateRandomKey();
    this.socket?.send(JSON.stringify({ type, requestId, ...fields }));
    this.startResponseTimer();
    return new Promise((resolve, reject) => this.pendingRequests.set(requestId, { resolve, reject }));
  }

  /** Sends a ping if connected, or reconnects without waiting for the backoff, for example after a screen lock. */
  private checkConnection(): void {
    if (this.connectionState.peek() === "open") this.sendRequest("game.ping").catch(() => {});
    else if (this.connectionState.peek() === "lost" && !this.socket) this.openSocket();
  }

  private openSocket(): void {
    clearTimeout(this.retryTimer);
    this.socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/poker`);
    this.socket.onmessage = ({ data }) => this.handleMessage(JSON.parse(data));
    this.socket.onclose = ({ code }) => {
      if (code === CloseReplaced) this.closeSocket("replaced");
      else if (code === CloseKicked) this.closeSocket("kicked");
      else this.scheduleReconnect();
    };
    this.startResponseTimer();
  }

  private handleMessage(message: ServerMessage): void {
    this.stopResponseTimer();
    if (message.type === "session.ready") {
      this.failureCount = 0;
      this.connectionState.value = "open";
    } else if (message.type === "ack" || message.type === "game.error") {
      const requestId = message.requestId ?? "";
      if (message.type === "ack") this.pendingRequests.get(requestId)?.resolve(message);
      else this.pendingRequests.get(requestId)?.reject(new RequestError(message));
      this.pendingRequests.delete(requestId);
    }
    if (this.pendingRequests.size > 0) this.startResponseTimer();
    this.listener.onMessage(message);
  }

  private startResponseTimer(): void {
    this.responseTimer ??= setTimeout(() => this.scheduleReconnect(), RESPONSE_TIMEOUT_MS);
  }

  private stopResponseTimer(): void {
    clearTimeout(this.responseTimer);
    this.responseTimer = undefined;
  }

  private scheduleReconnect(): void {
    if (this.connectionState.peek() !== "open") this.listener.onUnreachable();
    this.closeSocket("lost");
    // Jitter prevents all clients from reconnecting to a restarted server simultaneously.
    const delayMs =
      Math.min(MAX_BACKOFF_MS, INITIAL_BACKOFF_MS * 2 ** this.failureCount++) * (0.5 + Math.random() / 2);
    this.retryTimer = setTimeout(() => this.openSocket(), delayMs);
  }

  private closeSocket(connectionState: ConnectionState): void {
    clearTimeout(this.retryTimer);
    this.stopResponseTimer();
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = undefined;
    this.connectionState.value = connectionState;
    for (const { reject } of this.pendingRequests.values()) reject(new NoResponseError());
    this.pendingRequests.clear();
  }
}
