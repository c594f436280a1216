import { Icon } from "../ui/Icon";
import { buildLobbyPath } from "./links";
import { recentTournaments } from "./recent";
import { t } from "./recent.strings";

export function RecentTournaments() {
  if (recentTournaments.value.length === 0) return null;
  return (
    <section class="stack tight">
      <h2 class="eyebrow">{t("title")}</h2>
      <div class="row">
        {recentTournaments.value.map(({ code, name }) => (
          <a key={code} class="button" style={{ maxWidth: "100%" }} href={buildLobbyPath(code)}>
            <Icon name="trophy" /> <bdi class="clip">{name}</bdi> <span class="muted">{code}</span>
          </a>
        ))}
      </div>
    </section>
  );
}
