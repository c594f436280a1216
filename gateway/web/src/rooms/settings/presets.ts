import type { Settings } from "../../wire/rooms";

export const PRESET_NAMES = ["simple", "friendly", "cash", "tournament"] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

/** Every preset sets all of these. A buy-in limit of 0 follows `startStack`. */
const SIMPLE_RULES = {
  rebuys: false,
  blindLevelMs: 0,
  minBuyIn: 0,
  maxBuyIn: 0,
  joinApproval: false,
  ante: 0,
  bigBlindAnte: false,
  straddle: false,
  runItTwice: false,
  bombPotEvery: 0,
  timeBankMs: 0,
  rabbitHunt: false,
};

/** Returns the settings that the preset `name` replaces. Its amounts are derived from the stakes, which it keeps. */
export function buildPreset(name: PresetName, { bigBlind, startStack }: Settings): Partial<Settings> {
  const overrides: Record<PresetName, Partial<Settings>> = {
    simple: {},
    friendly: { rebuys: true, rabbitHunt: true, timeBankMs: 60_000 },
    cash: {
      rebuys: true,
      minBuyIn: Math.min(startStack, 20 * bigBlind),
      maxBuyIn: Math.max(startStack, 200 * bigBlind),
      joinApproval: true,
      ante: Math.ceil(bigBlind / 10),
      straddle: true,
      runItTwice: true,
      bombPotEvery: 10,
      timeBankMs: 60_000,
      rabbitHunt: true,
    },
    tournament: { blindLevelMs: 600_000, timeBankMs: 30_000 },
  };
  return { ...SIMPLE_RULES, ...overrides[name] };
}

/** Returns the fields of `next` that differ from `base`. */
export const diffSettings = (base: Settings, next: Partial<Settings>): Partial<Settings> =>
  Object.fromEntries(Object.entries(next).filter(([name, value]) => base[name as keyof Settings] !== value));

/** Returns the preset that `settings` match, if any. */
export const findPreset = (settings: Settings) =>
  PRESET_NAMES.find((name) => Object.keys(diffSettings(settings, buildPreset(name, settings))).length === 0);
