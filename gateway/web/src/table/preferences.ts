import { createPersistentSignal } from "../ui/storage";

/** Whether all cards use blue diamonds and green clubs. */
export const fourColours = createPersistentSignal("fourColours", false);
