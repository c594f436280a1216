// Heads-up no-limit hold'em, with the arena's classic structure.
import phe from "phe";

const START_STACK = 10_000;
const SMALL_BLIND = 50;
const BIG_BLIND = 100;
const STREETS = [
  ["preflop", 0],
  ["flop", 3],
  ["turn", 4],
  ["river", 5],
] as const;
const DECK = [..."23456789TJQKA"].flatMap((rank) => [..."shdc"].map((suit) => rank + suit));
const CARD_CODES = new Map(DECK.map((card) => [card, phe.cardCode(card[0]!, card[1]!)]));

type Seat = 0 | 1;
type PerSeat<T> = [T, T];
const SEATS: PerSeat<Seat> = [0, 1];
const getOpponent = (seat: Seat) => (1 - seat) as Seat;

export interface Decision {
  action?: string;
  to?: number;
}

export interface Player {
  name: string;
  decide(me: object, enemy: object, game: object): Decision;
  observeHand(finishedHand: object): void;
}

interface BettingLimits {
  toCall: number;
  currentBet: number;
  minRaiseTo: number;
  maxRaiseTo: number;
}

/** Returns a deck whose first nine cards are random. */
function shuffleDeck(random: () => number) {
  const deck = DECK.slice();
  for (let i = 0; i < 9; i++) {
    const j = i + Math.floor(random() * (52 - i));
    [deck[i], deck[j]] = [deck[j]!, deck[i]!];
  }
  return deck;
}

/** Converts any decision to a legal action, and the seat's total on this street after it. */
function normalizeDecision(
  { action, to = 0 }: Decision,
  streetBet: number,
  isEnemyAllIn: boolean,
  limits: BettingLimits,
): [string, number] {
  const canCheck = limits.toCall === 0;
  const checkOrFold: [string, number] = [canCheck ? "check" : "fold", streetBet];
  const checkOrCall: [string, number] = canCheck
    ? checkOrFold
    : ["call", Math.min(limits.currentBet, limits.maxRaiseTo)];
  if (action === "call") return checkOrCall;
  if (action === "allIn") to = limits.maxRaiseTo;
  else if (action !== "raise" || !Number.isFinite(to) || to <= 0) return checkOrFold;
  to = Math.min(Math.max(Math.floor(to), limits.minRaiseTo), limits.maxRaiseTo);
  if (isEnemyAllIn || to <= limits.currentBet) return checkOrCall;
  return [limits.currentBet > 0 ? "raise" : "bet", to];
}

/** Returns null for a split pot. */
function findShowdownWinner(holeCards: PerSeat<string[]>, board: string[]) {
  const [first, second] = holeCards.map((hole) =>
    phe.evaluateCardCodes([...hole, ...board].map((card) => CARD_CODES.get(card)!)),
  );
  return first === second ? null : first! < second! ? 0 : 1;
}

function playHand(
  handNumber: number,
  maxHands: number,
  stacks: PerSeat<number>,
  players: PerSeat<Player>,
  random: () => number,
) {
  const deck = shuffleDeck(random);
  const holeCards: PerSeat<string[]> = [deck.slice(0, 2), deck.slice(2, 4)];
  const button = ((handNumber - 1) % 2) as Seat;
  const bets: PerSeat<number> = [0, 0];
  const committed: PerSeat<number> = [0, 0];
  const lastActions: PerSeat<string | null> = [null, null];
  const actions: object[] = [];
  let board: string[] = [];
  let foldedSeat: Seat | null = null;

  function postBet(seat: Seat, to: number) {
    const chips = Math.min(to - bets[seat], stacks[seat]);
    stacks[seat] -= chips;
    bets[seat] += chips;
    committed[seat] += chips;
  }

  function playBettingRound(street: string, seat: Seat) {
    let minIncrement = BIG_BLIND;
    for (let turnCount = 0; foldedSeat === null; turnCount++, seat = getOpponent(seat)) {
      const opponent = getOpponent(seat);
      const currentBet = Math.max(bets[0], bets[1]);
      const toCall = currentBet - bets[seat];
      if (stacks[seat] === 0 && bets[opponent] < currentBet) continue; // the blind put this seat all in
      if (stacks[seat] === 0 || (toCall === 0 && (turnCount >= 2 || stacks[opponent] === 0))) return;

      const maxRaiseTo = bets[seat] + stacks[seat];
      const me = {
        seat,
        cards: holeCards[seat],
        stack: stacks[seat],
        streetBet: bets[seat],
        committed: committed[seat],
        isButton: seat === button,
      };
      const enemy = {
        seat: opponent,
        name: players[opponent].name,
        stack: stacks[opponent],
        streetBet: bets[opponent],
        committed: committed[opponent],
        isButton: opponent === button,
        allIn: stacks[opponent] === 0,
        lastAction: lastActions[opponent],
      };
      const game = {
        handNumber,
        maxHands,
        street,
        board,
        pot: committed[0] + committed[1],
        toCall,
        currentBet,
        minRaiseTo: Math.min(currentBet + minIncrement, maxRaiseTo),
        maxRaiseTo,
        smallBlind: SMALL_BLIND,
        bigBlind: BIG_BLIND,
        button,
        actions,
      };
      const [action, to] = normalizeDecision(
        players[seat].decide(me, enemy, game),
        me.streetBet,
        enemy.allIn,
        game,
      );
      if (action === "fold") foldedSeat = seat;
      minIncrement = Math.max(minIncrement, to - currentBet); // a short all-in leaves it unchanged
      postBet(seat, to);
      lastActions[seat] = action;
      actions.push({ seat, street, action, to, allIn: stacks[seat] === 0 });
    }
  }

  postBet(button, SMALL_BLIND);
  postBet(getOpponent(button), BIG_BLIND);
  for (const [street, boardSize] of STREETS) {
    board = deck.slice(4, 4 + boardSize);
    playBettingRound(street, boardSize === 0 ? button : getOpponent(button));
    if (foldedSeat !== null) break;
    bets.fill(0);
  }

  const isShowdown = foldedSeat === null;
  const winner = foldedSeat === null ? findShowdownWinner(holeCards, board) : getOpponent(foldedSeat);
  // Uncalled chips are returned, so the pot is even and a split has no odd chip.
  const matchedChips = Math.min(committed[0], committed[1]);
  const net = SEATS.map((seat) => (winner === null ? 0 : seat === winner ? matchedChips : -matchedChips));
  for (const seat of SEATS) stacks[seat] += committed[seat] + net[seat]!;
  return {
    n: handNumber,
    button,
    winner,
    pot: 2 * matchedChips,
    board,
    net,
    endedBy: isShowdown ? "showdown" : "fold",
    actions,
    reveals: isShowdown ? holeCards.map((cards, seat) => ({ seat, cards })) : null,
  };
}

/** Plays until maxHands or a bust, and returns the number of hands. */
export function playMatch(players: PerSeat<Player>, maxHands: number, random: () => number) {
  const stacks: PerSeat<number> = [START_STACK, START_STACK];
  let handCount = 0;
  while (handCount < maxHands && stacks[0] > 0 && stacks[1] > 0) {
    const hand = playHand(++handCount, maxHands, stacks, players, random);
    for (const player of players) player.observeHand(hand);
  }
  return handCount;
}
