// Computes the positions of the table's elements. Each Layout is defined at the minimum size at which no elements
// overlap. In a larger container, elements scale by the smaller of the two axis ratios and the gaps absorb the
// remainder.

export interface Point {
  x: number;
  y: number;
}

/** The centre points of a seat and of its bet. */
export interface SeatPosition {
  seat: Point;
  bet: Point;
}

interface Layout {
  width: number;
  height: number;
  hero: SeatPosition;
  top: SeatPosition;
  /** The left side's positions from bottom to top, indexed by their count. The right side mirrors them. */
  left: SeatPosition[][];
  pot: Point;
  board: Point;
  pots: Point;
}

const createPosition = (x: number, y: number, betX: number, betY: number): SeatPosition => ({
  seat: { x, y },
  bet: { x: betX, y: betY },
});

const lowerLeft = createPosition(46, 396, 124, 384);
const middleLeft = createPosition(46, 196, 124, 190);
const upperLeft = createPosition(46, 106, 124, 140);

const TALL_LAYOUT: Layout = {
  width: 360,
  height: 540,
  hero: createPosition(180, 483, 180, 414),
  top: createPosition(180, 46, 180, 106),
  left: [
    [],
    [createPosition(46, 150, 124, 160)],
    [lowerLeft, createPosition(46, 140, 124, 156)],
    [lowerLeft, middleLeft, upperLeft],
    [lowerLeft, middleLeft, upperLeft, createPosition(135, 46, 142, 104)],
  ],
  pot: { x: 180, y: 224 },
  board: { x: 180, y: 276 },
  pots: { x: 180, y: 331 },
};

const WIDE_LAYOUT: Layout = {
  width: 640,
  height: 384,
  hero: createPosition(320, 328, 320, 260),
  top: createPosition(320, 46, 320, 102),
  left: [
    [],
    [createPosition(76, 112, 156, 138)],
    [createPosition(84, 280, 168, 266), createPosition(110, 72, 190, 118)],
    [
      createPosition(140, 322, 204, 266),
      createPosition(48, 184, 126, 186),
      createPosition(150, 54, 200, 114),
    ],
    [
      createPosition(176, 336, 208, 274),
      createPosition(50, 250, 124, 244),
      createPosition(66, 108, 146, 140),
      createPosition(226, 46, 232, 106),
    ],
  ],
  pot: { x: 320, y: 127 },
  board: { x: 320, y: 174 },
  pots: { x: 320, y: 228 },
};

/** The font size in pixels at scale 1. Elements are sized in em, so it scales all of them. */
const FONT_SIZE = 12;
const MAX_SCALE = 1.5;
/** The maximum ratio of the gaps' scale to the elements' scale. In a larger container the table is centred. */
const MAX_STRETCH = 1.18;

export interface Geometry {
  shape: "tall" | "wide";
  width: number;
  height: number;
  fontSize: number;
  /** Clockwise, starting with the hero's position. */
  positions: SeatPosition[];
  pot: Point;
  board: Point;
  pots: Point;
}

/** Computes pixel positions for `seatCount` seats (at most 9) in a container of `boxWidth` by `boxHeight`. */
export function computeGeometry(boxWidth: number, boxHeight: number, seatCount: number): Geometry {
  const computeScale = (layout: Layout) =>
    Math.min(boxWidth / layout.width, boxHeight / layout.height, MAX_SCALE);
  const layout = computeScale(TALL_LAYOUT) > computeScale(WIDE_LAYOUT) ? TALL_LAYOUT : WIDE_LAYOUT;
  const scale = computeScale(layout);
  const width = Math.min(boxWidth, layout.width * scale * MAX_STRETCH);
  const height = Math.min(boxHeight, layout.height * scale * MAX_STRETCH);

  const scalePoint = ({ x, y }: Point): Point => ({
    x: (x * width) / layout.width,
    y: (y * height) / layout.height,
  });
  const mirrorPoint = ({ x, y }: Point): Point => ({ x: layout.width - x, y });
  const left = layout.left[Math.floor((seatCount - 1) / 2)] ?? [];
  const right = left.map(({ seat, bet }) => ({ seat: mirrorPoint(seat), bet: mirrorPoint(bet) })).reverse();
  const positions = [layout.hero, ...left, ...(seatCount % 2 === 0 ? [layout.top] : []), ...right];

  return {
    shape: layout === TALL_LAYOUT ? "tall" : "wide",
    width,
    height,
    fontSize: FONT_SIZE * scale,
    positions: positions.map(({ seat, bet }) => ({ seat: scalePoint(seat), bet: scalePoint(bet) })),
    pot: scalePoint(layout.pot),
    board: scalePoint(layout.board),
    pots: scalePoint(layout.pots),
  };
}

/** Returns the style that centres an element on `point`. `--dx` and `--dy` are the offset to `animationPoint`. */
export function buildPositionStyle(point: Point, animationPoint: Point = point) {
  return {
    left: `${point.x}px`,
    top: `${point.y}px`,
    "--dx": `${animationPoint.x - point.x}px`,
    "--dy": `${animationPoint.y - point.y}px`,
  };
}
