// Layout components shared by the arena, lab and operator pages.

import type { ComponentChildren } from "preact";
import { useEffect, useId } from "preact/hooks";
import { locale } from "../i18n/locale";
import { Button } from "../ui/Button";
import { CopyButton } from "../ui/CopyButton";
import { joinClasses } from "../ui/classes";
import { Icon } from "../ui/Icon";
import { Await, Empty } from "../ui/states";
import type { LoadResult } from "../ui/useLoad";
import { formatRelativeTime } from "./format";
import { t } from "./strings";
import "./dash.css";

interface PageHeadProps {
  /** The document title, and the heading unless `heading` is set. */
  title: string;
  heading?: ComponentChildren;
  back?: [href: string, label: string];
  avatar?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function PageHead({ title, heading, back, avatar, actions, children }: PageHeadProps) {
  useEffect(() => {
    document.title = `${title} · Felt`;
  }, [title]);
  return (
    <div class={joinClasses("page-head", back && "inner")}>
      {back && (
        <div class="page-trail">
          <a class="page-back" href={back[0]}>
            <Icon name="back" />
            <bdi class="clip">{back[1]}</bdi>
          </a>
        </div>
      )}
      <div class="page-title">
        {avatar}
        <div class="stack tight">
          <h1>{heading ?? <bdi>{title}</bdi>}</h1>
          {children && <div class="muted">{children}</div>}
        </div>
      </div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

export function NotFound({ back }: { back: [string, string] }) {
  return (
    <>
      <PageHead title={t("notFound")} back={back} />
      <Empty title={t("noPage")} />
    </>
  );
}

interface PanelProps {
  title: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

export function Panel({ title, actions, children }: PanelProps) {
  const id = useId();
  return (
    <section class="panel stack" aria-labelledby={id}>
      <div class="row spread">
        <h2 id={id}>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}

interface SegmentedControlProps<T> {
  label: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** A row of mutually exclusive toggle buttons. */
export function SegmentedControl<T extends string>({
  label,
  options,
  value,
  onChange,
}: SegmentedControlProps<T>) {
  return (
    <fieldset class="choice" aria-label={label}>
      {options.map(([option, text]) => (
        <button key={option} type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

export function Stats({ children }: { children: ComponentChildren }) {
  return <dl class="stats">{children}</dl>;
}

interface StatProps {
  label: string;
  note?: string;
  tone?: string;
  children: ComponentChildren;
}

export function Stat({ label, note, tone, children }: StatProps) {
  return (
    <div>
      <dt class="eyebrow">{label}</dt>
      <dd class={joinClasses("stat-value", tone)}>{children}</dd>
      {note && <dd class="muted small">{note}</dd>}
    </div>
  );
}

/** Preformatted `text` with a copy button. */
export function Snippet({
  label,
  text,
  copy,
  primary,
}: Record<"label" | "text" | "copy", string> & { primary?: boolean }) {
  return (
    <figure class="stack tight snippet" aria-label={label}>
      <figcaption class="row spread">
        <h3>{label}</h3>
        <CopyButton text={text} label={copy} primary={primary} />
      </figcaption>
      <pre>{text}</pre>
    </figure>
  );
}

export function RelativeTime({ time }: { time: string | number }) {
  const date = new Date(time);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString(locale)}>
      {formatRelativeTime(time)}
    </time>
  );
}

/** A status label with a dot in the colour of `tone`. */
export function Status({ tone, children }: { tone?: "good" | "warn" | "bad"; children: ComponentChildren }) {
  return <span class={joinClasses("status", tone)}>{children}</span>;
}

/** Warns that polling has failed and the displayed data is stale. Renders nothing without `reason`. */
export function StaleNotice({ reason }: { reason?: string }) {
  return reason ? (
    <p class="stale" role="status">
      <span class="spinner" /> {reason} {t("retrying")}
    </p>
  ) : null;
}

export function MoreButton({ onClick }: { onClick: () => void }) {
  return (
    <Button tone="quiet" small onClick={onClick}>
      {t("showMore")}
    </Button>
  );
}

/** The page heading with the loading or error state of `value`. */
export function PendingPage({
  value,
  ...head
}: {
  title: string;
  back: [string, string];
  value: LoadResult<unknown>;
}) {
  return (
    <>
      <PageHead {...head} />
      <Await value={value}>{() => null}</Await>
    </>
  );
}

/** Two names on one line, each truncated if necessary. */
export function Versus({ names }: { names: [string, string] }) {
  return (
    <span class="versus">
      <bdi class="clip">{names[0]}</bdi> <span class="muted">{t("versus")}</span>{" "}
      <bdi class="clip">{names[1]}</bdi>
    </span>
  );
}
