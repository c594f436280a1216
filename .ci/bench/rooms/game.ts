// One table's rules, without I/O. It uses the inner classes of poker-ts, because the
// library's facade copies every seat and card on each call and cannot deal from a seed.
import { createHash, randomBytes } from "node:crypto";
import type cardModule from "poker-ts/dist/lib/card.js";
import { Action } from "poker-ts/dist/lib/dealer.js";
import deckModule from "poker-ts/dist/lib/deck.js";
import handModule from "poker-ts/dist/lib/hand.js";
import tableModule from "poker-ts/dist/lib/table.js";

type Card = cardModule.default;

export interface Settings {
  maxSeats: number;
  startStack: number;
  smallBlind: number;
  bigBlind: number;
  actionTimeoutMs: number;
}

interface Seat {
  seatId: number;
  stack: number;
  committed: number;
  status: "out" | "active" | "folded" | "allin";
}

/** An EventListener is called once the game's state reflects the event. */
type EventListener = (eventType: string, payload: object) => void;

const STREETS_BY_BOARD_SIZE: Record<number, string> = { 3: "flop", 4: "turn", 5: "river" };
const HAND_NAMES =
  "High Card,Pair,Two Pair,Three of a Kind,Straight,Flush,Full House,Four of a Kind,Straight Flush,Royal Flush".split(
    ",",
  );
const CARD_NAMES = [..."23456789TJQKA"].map((rank) => [..."cdhs"].map((suit) => rank + suit));
const ORDERED_DECK = Array.from(new deckModule.default(() => {}));

const formatCard = (card: Card) => CARD_NAMES[card.rank]![card.suit]!;

export class Game {
  readonly seats: Seat[];
  turnId = 0;
  actorSeatId: number | null = null;
  isHandOpen = false;
  deckSeed = "";
  deckSeedHash = "";
  street = "preflop";
  community: string[] = [];
  pot = 0;
  currentBet = 0;
  buttonSeatId = 0;
  holeCards: (string[] | null)[] = [];
  callAmount = 0;
  raiseBounds: { min: number; max: number } | null = null;
  legalActions: string[] = [];

  private readonly settings: Settings;
  private readonly emitEvent: EventListener;
  private readonly table: tableModule.default;
  private handNumber = 0;
  /** Each seat's chips in the pot, over all streets. */
  private contributions: number[] = [];
  /** Action.BET, Action.RAISE, or 0 if the actor can do neither. */
  private aggressiveAction = 0;

  /** Seats 0 to playerCount - 1 are occupied. */
  constructor(settings: Settings, playerCount: number, emitEvent: EventListener) {
    this.settings = settings;
    this.emitEvent = emitEvent;
    this.table = new tableModule.default(
      { blinds: { small: settings.smallBlind, big: settings.bigBlind } },
      settings.maxSeats,
    );
    const deck = Reflect.get(this.table, "_deck") as Card[] & { shuffle: () => void };
    deck.shuffle = () => this.shuffleDeck(deck);
    this.seats = Array.from({ length: playerCount }, (_, seatId) => ({
      seatId,
      stack: settings.startStack,
      committed: 0,
      status: "out",
    }));
    for (const seat of this.seats) this.table.sitDown(seat.seatId, seat.stack);
  }

  private shuffleDeck(deck: Card[]) {
    const bytes = createHash("shake256", { outputLength: 52 * 4 })
      .update(this.deckSeed)
      .digest();
    for (let i = 0; i < 52; i++) {
      const j = bytes.readUInt32LE(i * 4) % (i + 1);
      deck[i] = deck[j]!;
      deck[j] = ORDERED_DECK[i]!;
    }
  }

  canDeal() {
    return this.seats.filter((seat) => seat.stack > 0).length >= 2;
  }

  startHand() {
    const { table, settings } = this;
    this.deckSeed = randomBytes(32).toString("hex");
    this.deckSeedHash = `sha256:${createHash("sha256").update(this.deckSeed).digest("hex")}`;
    table.startHand();
    this.isHandOpen = true;
    this.street = "preflop";
    this.community = [];
    this.pot = 0;
    this.currentBet = settings.bigBlind;
    this.buttonSeatId = table.button();
    this.holeCards = table.holeCards().map((cards) => cards?.map(formatCard) ?? null);
    this.contributions = new Array(settings.maxSeats).fill(0);
    for (const seat of this.seats) {
      seat.committed = 0;
      seat.status = seat.stack > 0 ? "active" : "out";
      if (seat.stack > 0) this.recordBet(seat);
    }
    this.emitEvent("handStarted", {
      handNumber: ++this.handNumber,
      buttonSeatId: this.buttonSeatId,
      smallBlind: settings.smallBlind,
      bigBlind: settings.bigBlind,
      deckSeedHash: this.deckSeedHash,
    });
    this.advanceToNextTurn();
  }

  /** Copies the chips that poker-ts has just taken from seat. */
  private recordBet(seat: Seat) {
    const chips = seat.stack - this.table.seats()[seat.seatId]!.stack();
    seat.stack -= chips;
    seat.committed += chips;
    this.contributions[seat.seatId]! += chips;
    this.pot += chips;
    if (seat.committed > this.currentBet) this.currentBet = seat.committed;
    if (seat.stack === 0) seat.status = "allin";
  }

  private getActor() {
    return this.seats[this.actorSeatId!]!;
  }

  private openTurn() {
    this.actorSeatId = this.table.playerToAct();
    this.turnId++;
    const seat = this.getActor();
    const { action, chipRange } = this.table.legalActions();
    this.aggressiveAction = action & (Action.BET | Action.RAISE);
    this.callAmount = Math.min(this.currentBet - seat.committed, seat.stack);
    this.raiseBounds = this.aggressiveAction ? { min: chipRange!.min, max: chipRange!.max } : null;
    this.legalActions = ["fold", this.callAmount ? "call" : "check"];
    if (this.aggressiveAction) this.legalActions.push("raise");
    this.legalActions.push("allin");
  }

  /** Returns the error code that rejects the current actor's action, or null. */
  validateAction(action: string, amount: number) {
    if (action === "raise") {
      const seat = this.getActor();
      if (!Number.isSafeInteger(amount)) return "INVALID_ACTION";
      if (amount > seat.stack + seat.committed) return "INSUFFICIENT_STACK";
      return this.raiseBounds && amount >= this.raiseBounds.min ? null : "INVALID_ACTION";
    }
    return action === "call" || this.legalActions.includes(action) ? null : "INVALID_ACTION";
  }

  /** Applies an action that validateAction accepted. reason is set for an automatic action. */
  applyAction(action: string, amount: number, reason?: string) {
    const { table } = this;
    const seat = this.getActor();
    if (action === "fold") {
      table.actionTaken(Action.FOLD);
      seat.status = "folded";
      amount = 0;
    } else {
      if (action === "raise") table.actionTaken(this.aggressiveAction, amount);
      else if (action === "allin" && this.raiseBounds)
        table.actionTaken(this.aggressiveAction, this.raiseBounds.max);
      else table.actionTaken(this.callAmount ? Action.CALL : Action.CHECK);
      if (action === "call" && !this.callAmount) action = "check";
      this.recordBet(seat);
      amount = action === "check" ? 0 : seat.committed;
    }
    if (reason) this.emitEvent("autoAction", { seatId: seat.seatId, action, amount, reason });
    else this.emitEvent("actionApplied", { seatId: seat.seatId, action, amount });
    this.advanceToNextTurn();
  }

  private advanceToNextTurn() {
    const { table } = this;
    while (!table.bettingRoundInProgress()) {
      table.endBettingRound();
      this.currentBet = 0;
      for (const seat of this.seats) seat.committed = 0;
      const board = table.communityCards().cards();
      while (this.community.length < board.length) {
        this.community = board.slice(0, Math.max(3, this.community.length + 1)).map(formatCard);
        this.street = STREETS_BY_BOARD_SIZE[this.community.length]!;
        this.emitEvent("streetAdvanced", { street: this.street, community: this.community });
      }
      if (table.bettingRoundsCompleted()) return this.settleHand();
    }
    this.openTurn();
  }

  private listLiveSeats() {
    return this.seats.filter((seat) => seat.status === "active" || seat.status === "allin");
  }

  computeSidePots() {
    if (this.pot === 0) return [];
    const liveSeats = this.listLiveSeats();
    const caps = liveSeats
      .filter((seat) => seat.status === "allin")
      .map((seat) => this.contributions[seat.seatId]!);
    if (caps.length === 0)
      return [{ amount: this.pot, eligibleSeatIds: liveSeats.map((seat) => seat.seatId) }];
    const pots = [];
    let floor = 0;
    for (const cap of [...caps.sort((a, b) => a - b), Infinity]) {
      const amount = this.contributions.reduce(
        (sum, chips) => sum + Math.max(0, Math.min(chips, cap) - floor),
        0,
      );
      const eligibleSeats = liveSeats.filter(
        (seat) => seat.status === "active" || this.contributions[seat.seatId]! > floor,
      );
      if (amount > 0) pots.push({ amount, eligibleSeatIds: eligibleSeats.map((seat) => seat.seatId) });
      floor = cap;
    }
    return pots;
  }

  private settleHand() {
    const { table } = this;
    const liveSeats = this.listLiveSeats();
    this.actorSeatId = null;
    if (liveSeats.length > 1) {
      const holeCards = table.holeCards();
      const board = table.communityCards();
      this.street = "showdown";
      this.emitEvent("showdown", {
        reveals: liveSeats.map(({ seatId }) => ({
          seatId,
          cards: this.holeCards[seatId],
          handName: HAND_NAMES[handModule.default.create(holeCards[seatId]!, board).ranking()],
        })),
      });
    }
    const potAmounts = table.pots().map((pot) => pot.size());
    table.showdown();
    const { maxSeats } = this.settings;
    const getDistanceFromButton = (seatId: number) => (seatId - this.buttonSeatId - 1 + maxSeats) % maxSeats;
    const potsDistributed = potAmounts.map((amount, potIndex) => {
      const seatIds = table.winners()[potIndex]?.map(([seatId]) => seatId) ?? [liveSeats[0]!.seatId];
      seatIds.sort((a, b) => getDistanceFromButton(a) - getDistanceFromButton(b));
      const share = Math.floor(amount / seatIds.length);
      const oddChips = amount % seatIds.length;
      return {
        amount,
        winners: seatIds.map((seatId, index) => ({ seatId, amount: share + (index < oddChips ? 1 : 0) })),
      };
    });
    for (const seat of this.seats) seat.stack = table.seats()[seat.seatId]?.stack() ?? 0;
    this.pot = 0;
    this.isHandOpen = false;
    this.emitEvent("settlement", {
      potsDistributed,
      finalStacks: this.seats.map(({ seatId, stack }) => ({ seatId, stack })),
    });
    this.emitEvent("handEnded", {});
  }
}
