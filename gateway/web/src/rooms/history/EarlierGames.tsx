import { useState } from "preact/hooks";
import { locale } from "../../i18n/locale";
import { user } from "../../shell/session";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Ledger } from "../dialogs/Ledger";
import { PastHands } from "./LazyPastHands";
import { findRecentGame, type RecentGame, recentGames } from "./recent";
import { t } from "./strings";

const MAX_LISTED_GAMES = 5;

const dateFormat = new Intl.DateTimeFormat(locale, { weekday: "short", day: "numeric", month: "short" });

type Game = Pick<RecentGame, "roomId" | "roomCode">;

/** Lists the user's most recent games in this browser, on the join screen. */
export function RecentGames() {
  const userId = user.value?.id ?? "";
  const games = recentGames.value.filter((game) => game.userId === userId).slice(0, MAX_LISTED_GAMES);
  if (games.length === 0) return null;
  return (
    <section class="earlier stack tight">
      <h2 class="eyebrow">{t("earlierGames")}</h2>
      <EarlierGames games={games} userId={userId} />
    </section>
  );
}

/** One button for each of `games`, which opens its standings and hands. */
export function EarlierGames({ games, userId }: { games: Game[]; userId: string }) {
  const [selected, setSelected] = useState<Game>();
  const standings = selected && findRecentGame(selected.roomId, userId)?.standings;
  return (
    <>
      {games.map((game) => {
        const playedAt = findRecentGame(game.roomId, userId)?.playedAt;
        return (
          <Button key={game.roomId} icon="history" onClick={() => setSelected(game)}>
            {game.roomCode} {playedAt && <span class="muted">{dateFormat.format(playedAt)}</span>}
          </Button>
        );
      })}
      {selected && (
        <Dialog title={t("gameAt", { roomCode: selected.roomCode })} onClose={() => setSelected(undefined)}>
          <PastHands roomId={selected.roomId} userId={userId}>
            {standings && <Ledger rows={standings} userId={userId} caption={t("finalStandings")} ranked />}
          </PastHands>
        </Dialog>
      )}
    </>
  );
}
