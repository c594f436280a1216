import { createLazyComponent } from "../create-lazy-component";

/** Keeps the hand list and the replayer out of the table's first load. */
export const PastHands = createLazyComponent(async () => (await import("./PastHands")).PastHands);
