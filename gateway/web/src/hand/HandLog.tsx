import { useLayoutEffect, useRef } from "preact/hooks";
import { InlineCards } from "../table/Card";
import { Empty } from "../ui/states";
import { useSize } from "../ui/useSize";
import type { LogLine } from "./describe";
import { t } from "./strings";
import "./log.css";

/** A log that scrolls to each new line, unless the user has scrolled up. */
export function HandLog({ lines, label = t("log") }: { lines: LogLine[]; label?: string }) {
  const containerRef = useRef<HTMLElement>(null);
  const isAutoScrolling = useRef(true);
  const { width, height } = useSize(containerRef);
  useLayoutEffect(() => {
    // In a dialog the log has no height until the dialog has opened.
    queueMicrotask(
      () => isAutoScrolling.current && containerRef.current?.scrollTo(0, containerRef.current.scrollHeight),
    );
  }, [lines, width, height]);

  return (
    <section
      ref={containerRef}
      class="log"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        // An orientation change also fires a scroll event, before `height` is updated.
        if (clientHeight === height) isAutoScrolling.current = scrollHeight - scrollTop - clientHeight < 40;
      }}
    >
      {lines.length === 0 ? (
        <Empty title={t("emptyLogTitle")}>{t("emptyLogText")}</Empty>
      ) : (
        <ol class="plain">
          {lines.map(({ text, cards, kind }, index) => (
            <li key={index} class={kind && `log-${kind}`}>
              {text} {cards && <InlineCards cards={cards} />}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}
