import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { buildPublicUrl } from "../public-url";
import type { Room } from "../room";
import { t } from "./invite.strings";
import { SharedLink } from "./SharedLink";

const LINK_KINDS = ["play", "watch", "tv"] as const;

export function Invite({ room }: { room: Room }) {
  const { roomCode, settings } = room.snapshot.value;
  const [selectedKind, setSelectedKind] = useState<(typeof LINK_KINDS)[number]>("play");
  const kind = settings.spectators ? selectedKind : "play";
  const query = { play: `?room=${roomCode}`, watch: `?watch=${roomCode}`, tv: `?watch=${roomCode}&tv` }[kind];
  return (
    <>
      {settings.spectators && (
        <div class="dialog-choices">
          {LINK_KINDS.map((option) => (
            <Button key={option} small aria-pressed={option === kind} onClick={() => setSelectedKind(option)}>
              {t(`kind.${option}`)}
            </Button>
          ))}
        </div>
      )}
      <SharedLink url={buildPublicUrl(query)}>
        {kind === "play"
          ? t.rich("scanToJoin", { roomCode, b: (children) => <b class="invite-code">{children}</b> })
          : t(`caption.${kind}`)}
      </SharedLink>
    </>
  );
}
