import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Suit } from "../table/Card";
import { Button } from "../ui/Button";
import { LanguageMenu } from "./LanguageMenu";
import { accountDialog, recheckSession, user } from "./session";
import { t } from "./strings";

const SECTIONS = [
  ["/texas-holdem/", t("play")],
  ["/tournaments/", t("tournaments")],
  ["/arena/", t("arena")],
  ["/lab/", t("lab")],
] as const;

export function Logo() {
  return (
    <a class="logo" href="/" aria-label={t("home")}>
      <Suit suit="s" />
      <span>Felt</span>
    </a>
  );
}

function AccountButton() {
  // Shell replaces the room screen when the socket is closed, which may mean that the session has expired.
  useEffect(recheckSession, []);
  const currentUser = user.value;
  if (currentUser === undefined) return null;
  const openAccountDialog = () => {
    accountDialog.value = currentUser ? "account" : "signIn";
  };
  return (
    <Button small class="account" icon={currentUser ? "user" : undefined} onClick={openAccountDialog}>
      <bdi class="clip">{currentUser ? currentUser.displayName : t("signIn")}</bdi>
    </Button>
  );
}

/** The layout of every page except the room screen: navigation, account button, content and footer. */
export function Shell({ children }: { children: ComponentChildren }) {
  return (
    <div class="shell">
      <header class="masthead">
        <a class="skip button primary" href="#content">
          {t("skip")}
        </a>
        <Logo />
        <nav class="sections" aria-label={t("sections")}>
          {SECTIONS.map(([href, name]) => (
            <a key={href} href={href} aria-current={location.pathname.startsWith(href) ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <AccountButton />
      </header>
      <main id="content" class="content stack">
        {children}
      </main>
      <footer class="colophon row spread small muted">
        <LanguageMenu />
        <span>{t("playChips")}</span>
        <span class="row">
          <a href="/operator/">{t("operator")}</a>
          <a href="/licences.txt">{t("licences")}</a>
        </span>
      </footer>
    </div>
  );
}
