import { useRef, useState } from "preact/hooks";
import { formatChips } from "../ui/format";
import { useSize } from "../ui/useSize";
import "./chart.css";

interface ChartProps {
  label: string;
  /** The y values, evenly spaced on the x axis. Must not be empty. */
  values: number[];
  /** Thinner lines behind `values`, each of the same length. */
  comparisonLines?: { values: number[]; color: string }[];
  /** Drawn as a dashed line. The area above it has the gain colour, and the area below it the loss colour. */
  baseline: number;
  /** Returns the caption for `index`: the hovered point, or else `cursor`, or else the last point. */
  formatCaption: (index: number) => string;
  cursor?: number;
  height?: number;
  onSelect?: (index: number) => void;
}

const MARGIN = 7;

/** A line chart. `onSelect` is pointer-only, so the caller must provide a keyboard alternative. */
export function Chart({
  label,
  values,
  comparisonLines = [],
  baseline,
  formatCaption,
  cursor,
  height = 160,
  onSelect,
}: ChartProps) {
  const containerRef = useRef<HTMLElement>(null);
  const { width } = useSize(containerRef);
  const [hoveredIndex, setHoveredIndex] = useState<number>();

  const lastIndex = values.length - 1;
  const allValues = [baseline, ...values, ...comparisonLines.flatMap((line) => line.values)];
  const [low, high] = [Math.min(...allValues), Math.max(...allValues)];
  const left = 12 + 8 * Math.max(formatChips(Math.round(low)).length, formatChips(Math.round(high)).length);
  const step = (width - left - MARGIN) / (lastIndex || 1);
  const computeX = (index: number) => left + index * step;
  const computeY = (value: number) =>
    height - MARGIN - ((value - low) / (high - low || 1)) * (height - 2 * MARGIN);
  const formatPoints = (lineValues: number[]) =>
    lineValues.map((value, index) => `${computeX(index)},${computeY(value)}`).join(" ");
  const line = formatPoints(values);
  const area = `${computeX(0)},${computeY(baseline)} ${line} ${computeX(lastIndex)},${computeY(baseline)}`;
  const axisTicks = [
    baseline,
    ...[low, high].filter((value) => Math.abs(computeY(value) - computeY(baseline)) > 14),
  ];
  const activeIndex = Math.min(hoveredIndex ?? cursor ?? lastIndex, lastIndex);

  const findPointerIndex = (event: MouseEvent) => {
    const offset = event.clientX - (containerRef.current?.getBoundingClientRect().left ?? 0);
    return Math.max(0, Math.min(lastIndex, Math.round((offset - left) / step)));
  };

  return (
    <figure class="chart" ref={containerRef}>
      <figcaption class="small muted clip">{formatCaption(activeIndex)}</figcaption>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the caller provides equivalent keyboard controls */}
      <svg
        height={height}
        role="img"
        aria-label={label}
        class={onSelect && "pickable"}
        onPointerMove={(event) => setHoveredIndex(findPointerIndex(event))}
        onPointerLeave={() => setHoveredIndex(undefined)}
        onClick={(event) => onSelect?.(findPointerIndex(event))}
      >
        {width > 0 && (
          <>
            {axisTicks.map((value) => (
              <g key={value}>
                <line
                  class={value === baseline ? "baseline" : "rule"}
                  x1={left}
                  x2={width}
                  y1={computeY(value)}
                  y2={computeY(value)}
                />
                <text x={left - 6} y={computeY(value)}>
                  {formatChips(Math.round(value))}
                </text>
              </g>
            ))}
            <polygon
              class="gain"
              points={area}
              style={{ clipPath: `inset(0 0 ${computeY(low) - computeY(baseline)}px 0)` }}
            />
            <polygon
              class="loss"
              points={area}
              style={{ clipPath: `inset(${computeY(baseline) - computeY(high)}px 0 0 0)` }}
            />
            {comparisonLines.map(({ values, color }, index) => (
              <polyline
                key={index}
                class="comparison"
                points={formatPoints(values)}
                style={{ stroke: color }}
              />
            ))}
            <polyline points={line} />
            <line class="rule" x1={computeX(activeIndex)} x2={computeX(activeIndex)} y1={0} y2={height} />
            <circle cx={computeX(activeIndex)} cy={computeY(values[activeIndex] ?? baseline)} r={4} />
          </>
        )}
      </svg>
    </figure>
  );
}
