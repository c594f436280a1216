import { signal } from "@preact/signals";
import type { TableView } from "../../table/view";
import { formatError } from "../../ui/errors";
import { showToast } from "../../ui/messages";
import type { Ack, RequestType } from "../../wire/rooms";
import type { RequestFields, ServerMessage } from "../net/messages";

interface Selection {
  cards: string[];
  huntsRabbit: boolean;
}

/** The server's latest hand, which may be ahead of the displayed one. */
interface HandState extends Selection {
  handId: string;
  hasEnded: boolean;
}

const EMPTY_SELECTION: Selection = { cards: [], huntsRabbit: false };

/**
 * Sends `game.showCards` and `game.rabbitHunt`. The server accepts them only from the end of a hand until the next
 * deal, so an earlier selection is stored and sent when the hand ends. A selection applies to one hand only.
 */
export class Disclosure {
  private readonly hand = signal<HandState>({ ...EMPTY_SELECTION, handId: "", hasEnded: false });
  private readonly rabbitAck = signal<Ack | undefined>(undefined);

  constructor(private readonly sendRequest: (type: RequestType, fields: RequestFields) => Promise<Ack>) {}

  /** Requires messages in arrival order, without the playback delay. */
  handleMessage(message: ServerMessage): void {
    if (message.type === "game.event" && message.eventType === "handEnded") {
      if (message.payload.void) this.updateHand(EMPTY_SELECTION);
      this.trackHand(message.handId, true);
    } else if (message.type === "game.snapshot.public") {
      // After a reconnect, only a snapshot reports that the hand has ended.
      this.trackHand(message.handId, message.pot === 0);
    }
  }

  isCurrentHand(handId: string): boolean {
    return this.hand.value.handId === handId;
  }

  /** Whether the selection for `handId` has been sent, and so cannot be cancelled. */
  isSent(handId: string): boolean {
    return this.isCurrentHand(handId) && this.hand.value.hasEnded;
  }

  getSelection(handId: string): Selection {
    return this.isCurrentHand(handId) ? this.hand.value : EMPTY_SELECTION;
  }

  toggleCard(handId: string, card: string): void {
    if (!this.isCurrentHand(handId)) return;
    const { cards, hasEnded } = this.hand.value;
    if (cards.includes(card)) {
      if (!hasEnded) this.updateHand({ cards: cards.filter((selected) => selected !== card) });
      return;
    }
    this.updateHand({ cards: [...cards, card] });
    if (hasEnded) this.sendSelection({ ...EMPTY_SELECTION, cards: [card] });
  }

  toggleRabbitHunt(handId: string): void {
    if (!this.isCurrentHand(handId)) return;
    const { huntsRabbit, hasEnded } = this.hand.value;
    this.updateHand({ huntsRabbit: hasEnded || !huntsRabbit });
    if (hasEnded) this.sendSelection({ ...EMPTY_SELECTION, huntsRabbit: true });
  }

  /** Adds the undealt cards to `view`, once it displays the end of their hand. */
  addRabbitCards(view: TableView): TableView {
    const ack = this.rabbitAck.value;
    return ack?.handId === view.handKey && view.pot === 0 ? { ...view, rabbitCards: ack.cards } : view;
  }

  private updateHand(change: Partial<HandState>): void {
    this.hand.value = { ...this.hand.value, ...change };
  }

  private trackHand(handId: string, hasEnded: boolean): void {
    if (!this.isCurrentHand(handId)) this.updateHand({ ...EMPTY_SELECTION, handId, hasEnded });
    if (!hasEnded || this.hand.value.hasEnded) return;
    this.updateHand({ hasEnded });
    this.sendSelection(this.hand.value);
  }

  private sendSelection({ cards, huntsRabbit }: Selection): void {
    const { handId } = this.hand.value;
    // Deselecting re-enables the button, so that the player can retry.
    const createErrorHandler = (change: Partial<Selection>) => (error: unknown) => {
      if (this.isCurrentHand(handId)) this.updateHand(change);
      showToast(formatError(error));
    };
    if (cards.length > 0)
      this.sendRequest("game.showCards", { handId, cards }).catch(createErrorHandler({ cards: [] }));
    if (huntsRabbit) {
      this.sendRequest("game.rabbitHunt", { handId }).then(
        (ack) => {
          this.rabbitAck.value = ack;
        },
        createErrorHandler({ huntsRabbit: false }),
      );
    }
  }
}
