import type { ComponentChildren } from "preact";
import { renderBdi } from "../i18n/tags";
import type { Player, Profile } from "../wire/arena";
import { t } from "./strings";

export function PlayerAvatar({ player, size = 36 }: { player: { styleSeed: number }; size?: number }) {
  return (
    <img
      class="portrait"
      src={`/api/arena/avatars/${player.styleSeed}.svg`}
      width={size}
      height={size}
      alt=""
    />
  );
}

export const formatTier = ({ rankTier, rankDivision }: Profile): string =>
  (t.find(`tier.${rankTier}`) ?? rankTier) + (rankTier === "champion" ? "" : ` ${rankDivision}`);

export function TierBadge({ player }: { player: Profile }) {
  return <span class={`badge tier tier-${player.rankTier}`}>{formatTier(player)}</span>;
}

/** Formats wins, losses and nonzero draws: "12–3–1". */
export const formatRecord = ({ wins, losses, draws }: Pick<Profile, "wins" | "losses" | "draws">): string =>
  [wins, losses, ...(draws ? [draws] : [])].join("–");

export function Author({ name }: { name: string }) {
  return <>{t.rich("author", { name, bdi: renderBdi })}</>;
}

export function OwnerLabel({ player }: { player: { isBot: boolean; ownerDisplayName: string } }) {
  return player.isBot ? t("trainingBotLabel") : <Author name={player.ownerDisplayName} />;
}

/** A list row with the player's avatar, name and Elo rating. */
export function PlayerRow({ player, children }: { player: Player; children: ComponentChildren }) {
  return (
    <>
      <PlayerAvatar player={player} />
      <span class="line-main">
        <bdi class="clip">{player.name}</bdi>
        <span class="small muted clip">{children}</span>
      </span>
      <span class="line-end">
        <b>{player.elo}</b>
        <span class="small muted">Elo</span>
      </span>
    </>
  );
}
