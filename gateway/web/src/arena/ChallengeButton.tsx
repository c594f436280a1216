import { useState } from "preact/hooks";
import { AccountOnly } from "../dash/AccountOnly";
import { callApi } from "../shell/api";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Select } from "../ui/fields";
import { Await, Empty } from "../ui/states";
import { useLoad } from "../ui/useLoad";
import type { ArenaInfo, Challenge, Player, PlayerList } from "../wire/arena";
import { callAgentApi } from "./agent";
import { buildMatchPath } from "./links";
import { StructureSelect } from "./StructureSelect";
import { t } from "./strings";

/** Starts a challenge against `opponent`, then navigates to the match page. */
export function ChallengeButton({ opponent }: { opponent: Player }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button tone="primary" icon="trophy" onClick={() => setOpen(true)}>
        {t("challenge.open")}
      </Button>
      {isOpen && (
        <Dialog title={t("challenge.title")} onClose={() => setOpen(false)}>
          <AccountOnly reason={t("challenge.signInReason")}>
            <ChallengeForm opponent={opponent} />
          </AccountOnly>
        </Dialog>
      )}
    </>
  );
}

function ChallengeForm({ opponent }: { opponent: Player }) {
  const choices = useLoad("choices", () =>
    Promise.all([callApi<PlayerList>("GET", "/api/players"), callApi<ArenaInfo>("GET", "/api/arena")]),
  );
  async function submitChallenge(getField: (name: string) => string) {
    const body = { opponentPlayerId: opponent.urlId, structureId: getField("structure") };
    const { match } = await callAgentApi<Challenge>(getField("player"), "challenge", body);
    location.assign(buildMatchPath(match.urlId));
  }
  return (
    <Await value={choices}>
      {([{ players }, { structures }]) => {
        const eligiblePlayers = players.filter((player) => player.isActive && player.codeVersion > 0);
        return eligiblePlayers.length === 0 ? (
          <Empty title={t("challenge.noPlayer")}>
            {t.rich("challenge.publishFirst", { a: (children) => <a href="/arena/">{children}</a> })}
          </Empty>
        ) : (
          <Form submit={t("challenge.submit")} onSubmit={submitChallenge}>
            <Select
              label={t("challenge.player")}
              name="player"
              options={eligiblePlayers.map((player) => [player.urlId, player.name])}
            />
            <StructureSelect structures={structures} />
          </Form>
        );
      }}
    </Await>
  );
}
