// The entry point of the chunk that `loader.tsx` imports on demand.
export { Alarm } from "./Alarm";
export { Banner, Mark } from "./Mark";
export { Sheet } from "./Sheet";
export { FairnessSession } from "./session";

import "./fairness.css";
