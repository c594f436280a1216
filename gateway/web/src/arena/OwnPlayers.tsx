import { useState } from "preact/hooks";
import { FormDialog } from "../dash/forms";
import { callApi } from "../shell/api";
import { user } from "../shell/session";
import { Button } from "../ui/Button";
import { Field } from "../ui/fields";
import { Await } from "../ui/states";
import { useLoad } from "../ui/useLoad";
import type { CreatedPlayer, Player, PlayerList } from "../wire/arena";
import { formatRecord, PlayerRow } from "./badges";
import { KeyDialog } from "./KeyDialog";
import { buildPlayerPath } from "./links";
import { MAX_NAME_LENGTH, PublicToggle } from "./Settings";
import { t } from "./strings";

function formatPlayerSummary(player: Player): string {
  if (player.codeVersion === 0) return t("noStrategy");
  const labels = [
    `v${player.codeVersion}`,
    formatRecord(player),
    !player.isPublic && t("own.private"),
    !player.isActive && t("own.inactive"),
  ];
  return labels.filter(Boolean).join(" · ");
}

export function OwnPlayers() {
  const ownPlayers = useLoad(user.value?.id ?? "", () => callApi<PlayerList>("GET", "/api/players"));
  const [isCreating, setCreating] = useState(false);
  const [isPublic, setPublic] = useState(true);
  const [created, setCreated] = useState<CreatedPlayer>();

  async function createPlayer(getField: (name: string) => string) {
    setCreated(
      await callApi<CreatedPlayer>("POST", "/api/players", { body: { name: getField("name"), isPublic } }),
    );
    setCreating(false);
    ownPlayers.reload();
  }

  return (
    <>
      <Await value={ownPlayers}>
        {({ players }) => (
          <>
            {players.length === 0 ? (
              <p class="muted">{t("own.empty")}</p>
            ) : (
              <div class="rows">
                {players.map((player) => (
                  <a key={player.urlId} class="line" href={buildPlayerPath(player.urlId)}>
                    <PlayerRow player={player}>{formatPlayerSummary(player)}</PlayerRow>
                  </a>
                ))}
              </div>
            )}
            <Button
              tone={players.length === 0 ? "primary" : undefined}
              icon="plus"
              onClick={() => setCreating(true)}
            >
              {t("own.new")}
            </Button>
          </>
        )}
      </Await>
      {isCreating && (
        <FormDialog
          title={t("own.new")}
          onClose={() => setCreating(false)}
          submit={t("own.create")}
          onSubmit={createPlayer}
        >
          <Field
            label={t("name")}
            name="name"
            maxLength={MAX_NAME_LENGTH}
            autocomplete="off"
            required
            autofocus
          />
          <PublicToggle checked={isPublic} onChange={setPublic} />
        </FormDialog>
      )}
      {created && (
        <KeyDialog player={created.player} secret={created} onClose={() => setCreated(undefined)} />
      )}
    </>
  );
}
