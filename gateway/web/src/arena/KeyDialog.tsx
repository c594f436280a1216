import { Snippet } from "../dash/components";
import { Dialog } from "../ui/Dialog";
import type { NewKey, Player } from "../wire/arena";
import { buildEditorPath } from "./links";
import { t } from "./strings";

const buildPrompt = (player: Player, { key, guideUrl }: NewKey) =>
  t("key.promptText", { name: JSON.stringify(player.name), guideUrl, key });

function buildMcpConfiguration({ key, guideUrl }: NewKey): string {
  const felt = { type: "http", url: new URL("/mcp", guideUrl), headers: { Authorization: `Bearer ${key}` } };
  return JSON.stringify({ mcpServers: { felt } }, null, 2);
}

/** Displays a new player key. The server returns each key only once. */
export function KeyDialog({
  player,
  secret,
  onClose,
}: {
  player: Player;
  secret: NewKey;
  onClose: () => void;
}) {
  return (
    <Dialog title={t("key.title")} onClose={onClose} persistent>
      <p class="muted">{t("key.shownOnce")}</p>
      <Snippet
        label={t("key.prompt")}
        text={buildPrompt(player, secret)}
        copy={t("key.copyPrompt")}
        primary
      />
      <Snippet label={t("key.label")} text={secret.key} copy={t("key.copy")} />
      <Snippet label={t("key.mcp")} text={buildMcpConfiguration(secret)} copy={t("key.copyMcp")} />
      <a href={buildEditorPath(player.urlId)} target="_blank" rel="noopener">
        {t("key.openEditor")}
      </a>
    </Dialog>
  );
}
