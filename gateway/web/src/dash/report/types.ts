import type { Evaluation } from "../../wire/arena-match";

export type Report = NonNullable<Evaluation["report"]>;
export type Winnings = Report["total"];
export type Frequency = Report["frequencies"][number];
export type WorstHand = Report["worstHands"][number];
