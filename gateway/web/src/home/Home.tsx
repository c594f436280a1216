import { formatHandName } from "../i18n/hand-names";
import { Shell } from "../shell/Shell";
import { Table } from "../table/Table";
import type { TableView } from "../table/view";
import { TOURNAMENTS_PATH } from "../tournaments/links";
import { RecentTournaments } from "../tournaments/RecentTournaments";
import { Icon, type IconName } from "../ui/Icon";
import { t } from "./strings";
import "./home.css";

const SECTION_LINKS: { href: string; icon: IconName; title: string; text: string; action: string }[] = [
  {
    href: "/texas-holdem/",
    icon: "invite",
    title: t("rooms.title"),
    text: t("rooms.text"),
    action: t("rooms.action"),
  },
  {
    href: TOURNAMENTS_PATH,
    icon: "flag",
    title: t("tournaments.title"),
    text: t("tournaments.text"),
    action: t("tournaments.action"),
  },
  {
    href: "/arena/",
    icon: "trophy",
    title: t("arena.title"),
    text: t("arena.text"),
    action: t("arena.action"),
  },
  {
    href: "/lab/",
    icon: "code",
    title: t("lab.title"),
    text: t("lab.text"),
    action: t("lab.action"),
  },
];

/** A static example hand, rendered by the Table component. */
const SAMPLE_TABLE_VIEW: TableView = {
  handKey: "picture",
  seats: [
    {
      id: 0,
      name: t("sample.you"),
      stack: 640,
      cards: ["As", "Ks"],
      tag: { text: formatHandName(["As", "Ks", "Qs", "7s", "2s"]) },
    },
    { id: 1, name: "Baseline", isBot: true, stack: 385, dimmed: true, tag: { text: t("sample.fold") } },
    {
      id: 2,
      name: t("sample.friend"),
      stack: 410,
      cards: [null, null],
      bet: 120,
      tag: { text: t("sample.bet"), tone: "strong" },
    },
    {
      id: 3,
      name: "Monte Carlo",
      isBot: true,
      stack: 265,
      cards: [null, null],
      bet: 120,
      tag: { text: t("sample.call") },
    },
  ],
  buttonSeat: 3,
  actorSeat: 0,
  board: ["Qs", "Th", "7s", "2s"],
  pot: 420,
};

export function Home() {
  return (
    <Shell>
      <div class="hero-banner">
        <div class="stack">
          <h1>{t.rich("headline", { em: (children) => <em>{children}</em> })}</h1>
          <p class="muted">{t("intro")}</p>
          <div class="row">
            <a class="button primary" href="/texas-holdem/">
              {t("start")} <Icon name="arrow" />
            </a>
            <a class="button" href="/texas-holdem/#join">
              {t("join")}
            </a>
          </div>
        </div>
        <div class="hero-picture" aria-hidden="true">
          <Table view={SAMPLE_TABLE_VIEW} />
        </div>
      </div>
      <RecentTournaments />
      <div class="columns doors">
        {SECTION_LINKS.map(({ href, icon, title, text, action }) => (
          <a key={href} class="door panel" href={href}>
            <h2>
              <Icon name={icon} /> {title}
            </h2>
            <p class="muted">{text}</p>
            <span class="row">
              {action} <Icon name="arrow" />
            </span>
          </a>
        ))}
      </div>
    </Shell>
  );
}
