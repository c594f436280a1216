import { PlayerName } from "../table/PlayerName";
import { formatChips } from "../ui/format";
import type { CommandSender, TournamentState } from "./api";
import { CommandButton } from "./CommandButton";
import { t } from "./shared.strings";

/** The ICM split of the remaining prizes, while one is possible, with the user's vote. */
export function SplitOffer({
  state: { tournament, me },
  sendCommand,
}: {
  state: TournamentState;
  sendCommand: CommandSender;
}) {
  if (!tournament.split) return null;
  const ownShare = tournament.split.find(({ userId }) => userId === me?.userId);
  return (
    <section class="stack tight">
      <h3>{t("splitTitle")}</h3>
      <p class="muted small">{t("splitText")}</p>
      <table class="data tournament-list" aria-label={t("splitTitle")}>
        <tbody>
          {tournament.split.map((share) => (
            <tr key={share.userId} aria-current={share === ownShare || undefined}>
              <th scope="row" class="grow">
                <PlayerName name={share.displayName} />
              </th>
              <td class="number good small">{share.agreed && t("agreed")}</td>
              <td class="number">{formatChips(share.amount)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {ownShare && (
        <CommandButton onSend={() => sendCommand("split", { enabled: !ownShare.agreed })}>
          {t(ownShare.agreed ? "withdrawFromSplit" : "agreeToSplit")}
        </CommandButton>
      )}
    </section>
  );
}
