// Names for the parts of HandStatistics, which the generated module inlines.
import type { HandStatistics } from "../../wire/hands";

export type PlayerStatistics = HandStatistics["players"][number];
export type Frequency = PlayerStatistics["vpip"];
export type ChartSeries = HandStatistics["chart"]["series"][number];
export type ChartSample = ChartSeries["samples"][number];
export type BigPot = HandStatistics["biggestPots"][number];
