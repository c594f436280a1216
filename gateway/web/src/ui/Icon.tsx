const PATHS = {
  arrow: "M5 12h14m-6-6 6 6-6 6",
  back: "m15 6-6 6 6 6",
  bot: "M5 9h14v10H5zM12 9V5m-1 0h2M9 13v2m6-2v2M2 13v2m20-2v2",
  chart: "m3 17 6-6 4 4 8-8m-5 0h5v5",
  check: "m5 13 4 4L19 7",
  close: "m6 6 12 12M18 6 6 18",
  code: "m8 7-5 5 5 5m8-10 5 5-5 5m-2.5-12-3 14",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  exit: "M10 4H5v16h5m0-8h11m-4-4 4 4-4 4",
  first: "m17 6-6 6 6 6M7 6v12",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  forward: "m9 6 6 6-6 6",
  globe: "M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0H3m9-9c-5 5-5 13 0 18 5-5 5-13 0-18",
  history: "M4 12a8 8 0 1 0 2.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4l3 2",
  invite: "M13 8a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0M3 20a6.5 5.5 0 0 1 13 0m3-12v6m-3-3h6",
  key: "M11 15a4 4 0 1 1-8 0 4 4 0 0 1 8 0m-1.2-2.8L19 3m-3 3 3 3",
  last: "m7 6 6 6-6 6m10-12v12",
  ledger: "M5 20v-8m7 8V4m7 16V9",
  log: "M6 3h12v18H6zm3.5 5h5m-5 4h5m-5 4h3",
  menu: "M4 7h16M4 12h16M4 17h16",
  pause: "M9 5v14m6-14v14",
  play: "M8 5v14l11-7z",
  plus: "M12 5v14M5 12h14",
  rest: "M4 9h13v6a5 5 0 0 1-5 5H9a5 5 0 0 1-5-5zm13 1h1a3 3 0 0 1 0 6h-1M8 3v3m5-3v3",
  search: "M17 10.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0m-2 4.5 5 5",
  settings: "M4 7h8m4 0h4M4 17h4m4 0h8M12 7a2 2 0 1 0 4 0 2 2 0 0 0-4 0M8 17a2 2 0 1 0 4 0 2 2 0 0 0-4 0",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zm0 2H4v2a3 3 0 0 0 3 3m10-5h3v2a3 3 0 0 1-3 3m-5 4v5m-4 0h8",
  user: "M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0M5 21a7 6 0 0 1 14 0",
} as const;

export type IconName = keyof typeof PATHS;

/** A decorative icon, hidden from screen readers. The caller must provide adjacent text or a label. */
export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
